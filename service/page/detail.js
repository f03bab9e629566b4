// The right-hand pane: a target with its contents, its links and its names, or else a folder.

import { get } from "./api.js";
import { $, act, bar, button, changeDetector, code, el, fill, note, section, span } from "./dom.js";
import { drawGroup } from "./group.js";
import { followTarget } from "./naming.js";
import { enterFolder, goToTarget, select } from "./navigation.js";
import { showPreview } from "./preview.js";
import { currentRow, faceOf, hashLabel, isFolder, listPlace, standing, state } from "./state.js";
import { downloadShown, openTakeOut } from "./take_out.js";
import { confidence, count, counted, lastPartOf, parentOf, shown } from "./text.js";
import { judge } from "./verdicts.js";

// Marks the part of a name that sets it apart from all its rivals.
function contrasted(name, all) {
  const [own, others] = [[...shown(name)], all.map((other) => [...shown(other)])];
  const shared = (place) => others.every((other) => other.at(place) === own.at(place));
  let [head, tail] = [0, 0];
  while (head < own.length && shared(head)) ++head;
  while (head + tail < own.length && shared(-1 - tail)) ++tail;
  const part = (from, to) => own.slice(from, to).join("");
  const end = own.length - tail;
  if (head + tail === 0 || head === end) return code(name);
  return el("code", {}, part(0, head), el("mark", {}, part(head, end)), part(end));
}

function verdictButtons(name, place, family) {
  const verdictButton = (verdict, label, className) =>
    button(family ? `${label} family` : label, () => judge(verdict, family, place),
      { className, disabled: !family && name.status === className });
  return el("div", { className: "actions" },
    verdictButton("accept", "Accept", "known"), verdictButton("reject", "Reject", "rejected"));
}

function familyOf(name, place) {
  if (name.family_size < 2) return [];
  const members = name.family_members.slice(0, 8).map((m) => [code(m.name), standing(m)]);
  const more = name.family_size - members.length;
  if (more > 0) members.push([span("faint", `and ${count(more)} more`)]);
  const [title, list] = section(`Family of ${count(name.family_size)}`, members);
  return [title, el("p", {}, "They share ", el("mark", {}, code(name.family))), list,
    verdictButtons(name, place, true)];
}

function evidenceFor(name, place) {
  const { before, after } = name.sorted_neighbours;
  const origin = [name.strategy, name.source, name.run && `run ${name.run}`].filter(Boolean);
  return [
    el("div", { className: `standing ${name.status}` },
      name.status, bar(name.confidence), confidence(name.confidence)),
    verdictButtons(name, place, false),
    el("h3", {}, "Why"),
    name.reason && el("p", {}, shown(name.reason)),
    note(origin.map(shown).join(" · ")),
    familyOf(name, place),
    section("Names that sort beside it", [...before, ...after].map((neighbour) => [code(neighbour)])),
  ];
}

function card(name, place, names) {
  const choose = (event) => event.target.tagName === "BUTTON" || act(() => chooseRival(place));
  return el("article", { className: "rival", onclick: choose },
    contrasted(name.name, names.map((other) => other.name)),
    name.status === "typed"
      ? [el("p", { className: "known" }, "You typed this name, and it hashes to this target."),
        verdictButtons(name, place, false)]
      : evidenceFor(name, place));
}

function markRival() {
  [...$("rivals").children].forEach((rival, i) => (rival.ariaCurrent = i === state.rival));
}

export function chooseRival(place) {
  state.rival = Math.max(0, Math.min(place, $("rivals").children.length - 1));
  markRival();
  $("rivals").children[state.rival]?.scrollIntoView({ block: "nearest" });
}

// Where it is too long for its line, the folder is cut and the file's own name is kept.
export function targetLink(member, text = member.name ?? member.hash) {
  const parts = [parentOf(text), lastPartOf(text)].filter(Boolean).map((part) => el("code", {}, shown(part)));
  return button(parts, () => goToTarget(member.target), { className: "link path", title: shown(member.name ?? text) });
}

// The first few links, and the others when they are asked for.
function linkSection(title, { links, more }, describe) {
  const items = links.map((link) => [describe(link)]);
  if (more) items.push([span("faint", "and more")]);
  const rest = items.splice(5);
  return [section(title, items), rest.length > 0 &&
    el("details", {}, el("summary", { className: "faint" }, `${more ? "Many" : rest.length} more`), section("", rest)[1])];
}

function contextOf({ mentioned_by, mentions, rows, indexing }) {
  const referrer = ({ member, file, mention }) => el("div", {},
    member ? targetLink(member) : code(file ?? ""),
    el("div", { className: "faint" }, mention === null ? "in the archive's table" : ["as ", code(mention)]));
  const mentioned = ({ member, mention }) => (member ? targetLink(member, mention ?? undefined) : code(mention));
  const neighbour = (row) => [targetLink(row), span("faint", row.distance > 0 ? `+${row.distance}` : `${row.distance}`)];
  return [
    linkSection("Mentioned by", mentioned_by, referrer),
    indexing && note("Looking for more files that mention it…"),
    linkSection("It mentions", mentions, mentioned),
    section("Neighbours in the archive", rows.map(neighbour)),
  ];
}

function headingOf(target) {
  const facts = [target.id ?? target.hash, target.scheme, target.description.replace(/^id \d+(; |$)/, "")];
  return [
    state.row < 0 && button("← Back to the list", () => select(listPlace()), { className: "link" }),
    el("h2", {}, code(target.name ?? hashLabel(target)), span(target.status, target.status),
      target.entries.length > 0 && button("Download", downloadShown)),
    note(facts.filter(Boolean).join(" · ")),
  ];
}

const hasChanged = changeDetector();

// Chooses the rival that has this name, or with null the first.
export async function showTarget(id, name) {
  const target = await get("details", { id });
  const row = currentRow();
  const typed = row?.target === id && faceOf(row);
  if (typed.status === "typed" && !target.names.some((one) => one.name === typed.name)) target.names.unshift(typed);
  const isAnother = state.target?.target !== id;
  state.target = target;
  if (isAnother) followTarget();
  state.rival = name === null ? 0 : target.names.findIndex((one) => one.name === name);
  $("detail").dataset.status = target.names[0]?.status ?? "unnamed";
  drawGroup();
  $("typed").placeholder = target.name === null
    ? "Know its name? Type it, with or without its folder" : "Try another name";
  if (hasChanged([target, state.row < 0])) {
    fill("heading", headingOf(target));
    fill("context", contextOf(target));
    fill("rivals", target.names.map(card));
  }
  markRival();
  showPreview(target);
}

function folderSummary({ path, named, unnamed, subfolders }) {
  const files = named + unnamed;
  return [
    el("h2", {}, code(path)),
    path.startsWith("_unknown") && note("These files have no name yet. Open one: you may know it."),
    el("div", { className: "standing known" }, `${count(named)} of ${counted(files, "file")} named`, bar(named / files)),
    subfolders > 0 && note(`It has ${counted(subfolders, "folder")}.`),
    el("div", { className: "actions" },
      button("Open", enterFolder), button("Download as a zip file", downloadShown), button("Extract…", () => openTakeOut(true))),
  ];
}

// The page opens at the root, so a new user reads this first.
const firstSteps = () => el("div", { className: "steps" }, section("How to go on", [
  ["Open a folder, and choose a file to see it. Those with no name yet are in _unknown."],
  ["Look through the unnamed pictures. If you know one, type its name, and the search goes on from it."],
  ["Give a word from the game as a hint, add a list of names that you have, or search deeper."],
  ["Take out the list of names, or the files themselves, at any time."],
]));

const EMPTY = {
  folder: "There are no such files here.",
  search: "Nothing matches.",
  queue: "No candidates are waiting.",
  pictures: "No picture is without a name.",
};

// For a row that is a folder, and for an empty list.
export function showNothing() {
  const row = currentRow();
  state.target = null;
  hasChanged(null);
  $("typed").placeholder = "Type a whole name, to see whether a file has it";
  $("detail").dataset.status = "nothing";
  for (const id of ["group", "context", "rivals"]) fill(id);
  showPreview(null);
  if (state.listing === "folder" && state.folder === "") fill("context", firstSteps());
  if (isFolder(row)) fill("heading", folderSummary(row));
  else fill("heading", el("p", { className: "empty" }, EMPTY[state.listing]));
}
