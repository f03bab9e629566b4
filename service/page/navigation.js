// Loads the list, and moves about in it and in the game's folders.

import { get } from "./api.js";
import { chooseRival, showNothing, showTarget } from "./detail.js";
import { $ } from "./dom.js";
import { drawList } from "./list.js";
import { currentRow, faceOf, isFolder, keyOf, listPlace, state } from "./state.js";
import { parentOf, samePath } from "./text.js";
import { drawTree } from "./tree.js";

export const PAGE = 100;
export const byNumber = new Intl.Collator("en", { numeric: true }).compare;

export const statusFilter = () => ($("show").value === "named" ? "known,recovered" : $("show").value);

function wantedListing() {
  if (state.tab === "review") return "queue";
  if (state.tab === "pictures") return "pictures";
  const fitsFolders = ["", "named", "unnamed"].includes($("show").value);
  return $("search").value === "" && fitsFolders ? "folder" : "search";
}

// A folder may have gone, since its files have names now.
async function fetchFolder(range) {
  try {
    const page = await get("folder", { path: state.folder, show: $("show").value, ...range });
    state.folder = page.path;
    return { ...page, rows: [...page.folders, ...page.results] };
  } catch (error) {
    if (error.status !== 404 || state.folder === "") throw error;
    state.folder = parentOf(state.folder);
    return fetchFolder({ ...range, offset: 0 });
  }
}

async function fetchQueue(range) {
  const page = await get("queue", { floor: $("floor").value, archive: $("list").value, ...range });
  for (const group of page.groups) {
    if (group.grid) group.members.sort((a, b) => byNumber(a.name, b.name));
    for (const member of group.members) member.group = group;
  }
  return { ...page, rows: page.groups.flatMap((group) => group.members) };
}

async function fetchPage(listing, offset) {
  const range = { offset: Math.max(offset, 0), limit: PAGE };
  if (listing === "folder") return fetchFolder(range);
  if (listing === "queue") return fetchQueue(range);
  const page = await (listing === "pictures"
    ? get("pictures", range)
    : get("search", { q: $("search").value, status: statusFilter(), archive: $("list").value, ...range }));
  return { ...page, rows: page.results };
}

// `place` is the row to choose, or a test for it.
export async function load(offset = 0, place = 0) {
  const listing = wantedListing();
  const page = await fetchPage(listing, offset);
  if (page.rows.length === 0 && offset > 0) return load(offset - PAGE, Infinity);
  Object.assign(state, { listing, page });
  await select(place instanceof Function ? page.rows.findIndex(place) : place);
  await drawTree(true);
}

// Follows a search's finds. The target on show stays, so that no key acts on one that was not seen.
export async function refresh() {
  if (state.page.rows.length === 0 && state.target === null) return load();
  if (state.listing === "folder" || state.listing === "pictures") {
    const before = currentRow();
    const page = await fetchPage(state.listing, state.page.offset);
    const isSame = JSON.stringify(page.rows) === JSON.stringify(state.page.rows) && page.total === state.page.total;
    state.page = page;
    state.row = state.page.rows.findIndex((row) =>
      isFolder(before) ? row.path === before.path : !isFolder(row) && row.target === state.target?.target);
    if (!isSame) drawList();
    await drawTree();
    if (!isSame && state.target === null) await select(listPlace());
  }
  if (state.target) await showTarget(state.target.target, state.target.names[state.rival]?.name ?? "");
}

export async function select(wanted) {
  const { rows } = state.page;
  const place = Math.max(0, Math.min(wanted, rows.length - 1));
  const row = rows[place];
  state.row = state.leftRow = place;
  if (row && !isFolder(row)) await showTarget(row.target, faceOf(row).name);
  else showNothing();
  drawList(true);
  $("detail").scrollTop = 0;
}

// Shows a target that a link leads to, which need not be in the list.
export async function goToTarget(id) {
  if (state.tab === "progress" || state.tab === "history") await openList("files");
  state.row = state.page.rows.findIndex((row) => row.target === id);
  await showTarget(id, null);
  drawList(true);
  $("detail").scrollTop = 0;
}

export function step(by) {
  const { total, offset, rows } = state.page;
  const row = state.row < 0 ? state.leftRow : state.row + by;
  if (row >= 0 && row < rows.length) return select(row);
  if (row < 0 && offset > 0) return load(offset - PAGE, Infinity);
  if (row >= 0 && offset + PAGE < total) return load(offset + PAGE);
}

export const isSheet = () => state.listing === "pictures" || (state.isSheet && state.listing !== "queue");

// Up or down, which in a sheet of thumbnails passes a whole line of them.
export function stepLine(by) {
  const columns = getComputedStyle($("results")).gridTemplateColumns.split(" ").length;
  return step(isSheet() ? by * columns : by);
}

export function stepAcross(by) {
  if (isSheet()) return step(by);
  if (state.listing === "folder" && state.rival <= 0 && by < 0) return leaveFolder();
  return isFolder(currentRow()) ? by > 0 && enterFolder() : chooseRival(state.rival + by);
}

export function stepGroup(by) {
  const group = currentRow()?.group;
  if (!group) return step(by);
  const firstRowOf = ({ members }) => state.page.rows.indexOf(members[0]);
  const first = firstRowOf(group);
  const before = state.page.rows[first - 1]?.group;
  return step((by > 0 ? first + group.members.length : before ? firstRowOf(before) : -1) - state.row);
}

export function turnPage(by) {
  const offset = state.page.offset + by * PAGE;
  if (offset >= 0 && offset < state.page.total) return load(offset);
}

export function openFolder(path, place = 0) {
  state.folder = path;
  $("search").value = "";
  if (wantedListing() !== "folder") $("show").value = "";
  return load(0, place);
}

export const enterFolder = () => isFolder(currentRow()) && openFolder(currentRow().path);

export function leaveFolder() {
  const left = state.folder;
  if (state.listing !== "folder" || left === "") return;
  return openFolder(parentOf(left), (row) => isFolder(row) && samePath(row.path, left));
}

export function drawTabs() {
  for (const tab of $("tabs").children) tab.ariaPressed = tab.dataset.tab === state.tab;
  $("report").hidden = state.tab !== "progress" && state.tab !== "history";
  $("panes").hidden = !$("report").hidden;
}

export function openList(tab) {
  state.tab = tab;
  state.selected.clear();
  if (tab !== "files") $("search").value = "";
  drawTabs();
  return load();
}

// Selects them all, unless all are selected.
export function toggle(rows) {
  const files = rows.filter((row) => row && !isFolder(row));
  const all = files.every((row) => state.selected.has(keyOf(row)));
  for (const row of files) {
    if (all) state.selected.delete(keyOf(row));
    else state.selected.set(keyOf(row), { name: faceOf(row).name, target: row.target });
  }
}

export async function toggleAndMove(rows, move) {
  toggle(rows);
  await (move(1) ?? drawList());
}

export function clearSelection() {
  state.selected.clear();
  return select(listPlace());
}
