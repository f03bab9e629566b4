// The keyboard, and the dialog that lists its keys.

import { $, act, el, fill, isBusy } from "./dom.js";
import {
  clearSelection, enterFolder, leaveFolder, select, step, stepAcross, stepGroup, stepLine, toggleAndMove, turnPage,
} from "./navigation.js";
import { playOrPause } from "./preview.js";
import { currentRow, listPlace, state } from "./state.js";
import { openTab } from "./tabs.js";
import { download, openTakeOut } from "./take_out.js";
import { judgeGroup, judgeSelected, redo, undo } from "./verdicts.js";
import { openFinder, pauseOrGoOn, searchDeeper, stop } from "./work.js";

export function toggleSheet() {
  state.isSheet = !state.isSheet;
  return select(listPlace());
}

const tabKeys = Object.fromEntries([...$("tabs").children].map((tab, i) => [i + 1, () => openTab(tab.dataset.tab)]));

// Each group has a line in the help. Those of the list do nothing while it is out of sight.
const LIST_KEYS = [
  ["Move; j and k do too", { ArrowDown: () => stepLine(1), ArrowUp: () => stepLine(-1) },
    { j: () => step(1), k: () => step(-1) }],
  ["Choose among rival names or thumbnails; h and l do too",
    { ArrowLeft: () => stepAcross(-1), ArrowRight: () => stepAcross(1) },
    { h: () => stepAcross(-1), l: () => stepAcross(1) }],
  ["Open a folder, or go up", { Enter: enterFolder, Backspace: leaveFolder }],
  ["Next or previous page", { PageDown: () => turnPage(1), PageUp: () => turnPage(-1) }],
  ["Next or previous group", { n: () => stepGroup(1), p: () => stepGroup(-1) }],
  ["Select a file, or its group or page; clear", {
    x: () => toggleAndMove([currentRow()], step),
    X: () => toggleAndMove(currentRow()?.group?.members ?? state.page.rows, stepGroup),
    Escape: clearSelection,
  }],
  ["Accept or reject the selection, or the name", { a: () => judgeSelected("accept"), r: () => judgeSelected("reject") }],
  ["The same for its group or family", { A: () => judgeGroup("accept"), R: () => judgeGroup("reject") }],
  ["Thumbnails or rows", { v: toggleSheet }],
  ["Play or pause a sound", { " ": playOrPause }],
  ["Download the selection, the folder or the file", { d: download }],
];
const PAGE_KEYS = [
  ["Tabs", tabKeys],
  ["Undo, redo", { u: undo, U: redo }],
  ["Search deeper; pause or go on; stop", { D: searchDeeper, P: pauseOrGoOn, S: stop }],
  ["Try a pattern", { s: openFinder }],
  ["Take out the list or the files", { e: openTakeOut }],
];
// These act at once, so that the letters typed next go where they are meant to.
const FOCUS_KEYS = [
  ["Search; type a name; give a hint. Esc leaves the box",
    { "/": () => $("search").select(), t: () => $("typed").select(), w: () => $("hint").select() }],
  ["Add a list", { L: () => $("add-list").click() }],
  ["This help", { "?": () => $("help").showModal() }],
];

const actionOf = (groups, key) =>
  groups.flatMap(([, ...keys]) => keys).find((keys) => Object.hasOwn(keys, key))?.[key];

function onKeyInBox(event) {
  const leaves = event.target === $("search") ? ["Enter", "Escape", "ArrowDown"] : ["Escape"];
  if (leaves.includes(event.key)) event.target.blur();
  else if (event.target === $("typed") && event.key === "ArrowDown") act(() => step(1));
  else if (event.target === $("typed") && event.key === "ArrowUp") act(() => step(-1));
  else return;
  event.preventDefault();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=checkbox])")) return onKeyInBox(event);
  if (event.target.matches("button") && ["Enter", " "].includes(event.key)) return;
  if (event.target.matches("select, audio") && !/^\S$/.test(event.key)) return;
  // Caps Lock must not judge a family or stop a search, nor a held key judge a whole list.
  const key = event.getModifierState("CapsLock") && event.key.length === 1
    ? event.key[event.shiftKey ? "toUpperCase" : "toLowerCase"]() : event.key;
  const focus = actionOf(FOCUS_KEYS, key);
  const listAction = $("panes").hidden ? undefined : actionOf(LIST_KEYS, key);
  const action = listAction ?? actionOf(PAGE_KEYS, key);
  if (!focus && !action) return;
  event.preventDefault();
  if (focus) return focus();
  // After a click on a button, Enter is to open the folder that the arrows have reached.
  if (listAction) event.target.blur();
  if (!event.repeat || (/^(Arrow|Page|[jkhlnpx]$)/.test(key) && !isBusy())) act(action);
}

export function startKeys() {
  const names = { ArrowDown: "↓", ArrowUp: "↑", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", " ": "Space" };
  fill("keys", [...LIST_KEYS, ...FOCUS_KEYS, ...PAGE_KEYS].map(([meaning, keys]) => [
    el("dt", {}, Object.keys(keys).map((key) => el("kbd", {}, names[key] ?? key))), el("dd", {}, meaning)]));
  $("open-help").onclick = () => $("help").showModal();
  document.onkeydown = onKey;
}
