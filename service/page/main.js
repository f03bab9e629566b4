// Starts the page, and ties its controls to their actions. It needs no build step: each file is a
// module, and has one job.

import { get, keepToken, takeTokenFromAddress } from "./api.js";
import { $, act, el, fill, onClick, say } from "./dom.js";
import { startKeys, toggleSheet } from "./keys.js";
import { startNaming } from "./naming.js";
import { clearSelection, openList, turnPage } from "./navigation.js";
import { state } from "./state.js";
import { loadOverview, openTab } from "./tabs.js";
import { startTakeOut } from "./take_out.js";
import { shown } from "./text.js";
import { judgeSelected, redo, undo } from "./verdicts.js";
import { keepPolling, loadWork, startWork } from "./work.js";

// The server reads a list's name as a glob.
async function loadLists() {
  const { lists } = await get("lists");
  const option = (name) => el("option", { value: name.replace(/[*?[]/g, "[$&]") }, shown(name));
  fill("list", $("list").firstChild, lists.map(option));
}

async function start() {
  takeTokenFromAddress();
  await loadOverview();
  await Promise.all([loadLists(), loadWork()]);
  await openList("files");
}

let typing;
$("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => act(() => openList("files")), 150);
};
for (const tab of $("tabs").children) tab.onclick = () => act(() => openTab(tab.dataset.tab));
for (const filter of ["show", "floor", "list"]) {
  $(filter).onchange = () => {
    $(filter).blur();
    act(() => openList(state.tab));
  };
}
onClick({
  previous: () => turnPage(-1),
  next: () => turnPage(1),
  sheet: toggleSheet,
  "accept-selected": () => judgeSelected("accept"),
  "reject-selected": () => judgeSelected("reject"),
  "clear-selected": clearSelection,
  undo,
  redo,
});
$("token-dialog").firstElementChild.onsubmit = () => {
  keepToken($("token").value);
  say("");
  act(start);
};
window.onhashchange = () => act(start);

startKeys();
startNaming();
startTakeOut();
startWork();
act(start);
keepPolling();
