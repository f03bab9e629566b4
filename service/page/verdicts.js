// Accepts and rejects names, and takes this page's changes back.

import { post } from "./api.js";
import { $, say } from "./dom.js";
import { currentRow, faceOf, isFolder, listPlace, state } from "./state.js";
import { reload } from "./tabs.js";
import { counted, shown } from "./text.js";

function drawUndoButtons() {
  $("undo").disabled = state.undoable.length === 0;
  $("redo").disabled = state.redoable.length === 0;
}

export function rememberRun(run, what) {
  state.undoable.push({ run, what, row: listPlace() });
  state.redoable = [];
  drawUndoButtons();
}

export async function sendVerdict(verdict, given, family = false) {
  if (given.length === 0) return say("None of these has a name to judge.");
  const { names, demoted, run } = await post(verdict, { names: given, family, follow_up: true });
  const what = names.length === 1 ? shown(given[0]) : counted(names.length, "name");
  const lost = demoted > 0 ? `; ${counted(demoted, "other name")} lost support` : "";
  say(`${verdict === "accept" ? "Accepted" : "Rejected"} ${what}${lost}`);
  if (run !== null) rememberRun(run, `the verdict on ${what}`);
  for (const [key, { name }] of state.selected) {
    if (given.includes(name)) state.selected.delete(key);
  }
  // The rows that leave the queue must not push the next one out of sight.
  const leaves = (row) => state.listing === "queue" && !isFolder(row) && given.includes(faceOf(row).name);
  await reload(listPlace() - state.page.rows.slice(0, listPlace()).filter(leaves).length);
}

export function judge(verdict, family, place = state.rival) {
  const name = state.target?.names[place];
  return name && sendVerdict(verdict, [name.name], family);
}

const namesOf = (rows) => rows.map(({ name }) => name).filter((name) => name !== null);

export const judgeSelected = (verdict) =>
  state.selected.size > 0 ? sendVerdict(verdict, namesOf([...state.selected.values()])) : judge(verdict, false);

export const judgeGroup = (verdict) =>
  currentRow()?.group ? sendVerdict(verdict, namesOf(currentRow().group.members)) : judge(verdict, true);

// `action` is "undo" or "redo".
export async function switchRun(action, change) {
  await post(action, { run: change.run });
  const others = (changes) => changes.filter(({ run }) => run !== change.run);
  state.undoable = others(state.undoable);
  state.redoable = others(state.redoable);
  (action === "undo" ? state.redoable : state.undoable).push(change);
  drawUndoButtons();
  say(`${action === "undo" ? "Took back" : "Brought back"} ${change.what}`);
  await reload(change.row);
}

export const undo = () => state.undoable.length > 0
  ? switchRun("undo", state.undoable.at(-1))
  : say("This page has nothing to undo. History has the earlier changes.");

export const redo = () => state.redoable.length > 0
  ? switchRun("redo", state.redoable.at(-1))
  : say("This page has nothing to redo. History has the earlier changes.");
