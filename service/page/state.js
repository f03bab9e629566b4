// What the page is showing. The other files read it, and redraw what they have changed.

import { span } from "./dom.js";
import { confidence } from "./text.js";

export const state = {
  tab: "files",
  listing: "folder", // What fills the list: a "folder", a "search", the "queue" or the "pictures".
  folder: "",
  isSheet: false,
  // A row is a folder, which has a `path`, or a match. The queue is paged by groups, and its rows
  // are their members, each with its `group`.
  page: { total: 0, offset: 0, rows: [] },
  row: 0, // Or -1, if the target on show is in no row.
  leftRow: 0, // The last that was chosen.
  target: null,
  rival: 0,
  selected: new Map(), // The `name` and `target` of each selected row, by its key.
  overview: null,
  undoable: [], // The runs that this page has made.
  redoable: [],
};

export const currentRow = () => state.page.rows[state.row];
export const listPlace = () => (state.row < 0 ? state.leftRow : state.row);
export const isFolder = (row) => row?.path !== undefined;

// The name that a row stands for: one that was typed, its own, or a candidate that is no mere junk.
export function faceOf(row) {
  if (row.read_as === "new name") return { name: row.query, status: "typed" };
  const isLead = (rival) => rival.status === "candidate" && rival.confidence >= 0.01;
  return (row.name === null && row.rivals.find(isLead)) || row;
}

export const keyOf = (row) => (isFolder(row) ? row.path : `${row.target} ${faceOf(row).name}`);

export function standing({ status, confidence: value }) {
  return span(status, status === "candidate" || status === "recovered" ? confidence(value) : status);
}

// What an unnamed target is called.
export const hashLabel = ({ hash, clues }) =>
  clues?.file_name ?? hash + (clues?.extension ? `.${clues.extension}` : "");
