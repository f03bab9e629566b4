// The panel of a group of candidates in the review queue.

import { get } from "./api.js";
import { button, complain, el, fill } from "./dom.js";
import { byNumber, select, toggle } from "./navigation.js";
import { currentRow, keyOf, state } from "./state.js";
import { confidence, count, shown } from "./text.js";
import { judgeGroup } from "./verdicts.js";

// Gives a grid the names of its shape that the game has already. That takes a scan of all names, so
// the grid is drawn without them first.
async function addNamedCells(group) {
  group.named = [];
  const glob = group.label.replace(/[#*?[\]]+/g, "*");
  const { results } = await get("search", { q: glob, status: "known,recovered", limit: 1000 });
  group.named = results.filter(
    ({ name }) => name.replace(/\d+/g, "#").toLowerCase() === group.label.toLowerCase());
  if (currentRow()?.group === group) drawGroup();
}

const numbersIn = (name) => shown(name).match(/\d+/g) ?? [];

function gridCell(one) {
  if (!one?.group) return one && el("span", { className: one.status, title: shown(one.name) }, "✓");
  const row = state.page.rows.indexOf(one);
  const choose = () => {
    toggle([one]);
    return select(row);
  };
  return button(confidence(one.confidence).slice(0, one.confidence < 0.01 ? 6 : 4), choose, {
    className: "candidate", title: shown(one.name),
    ariaPressed: state.selected.has(keyOf(one)), ariaCurrent: row === state.row,
  });
}

// The last number that varies gives the column, and the others the row. If only one varies, its
// last digit gives the column.
function gridOf(group) {
  const numbers = group.members.map((member) => numbersIn(member.name));
  const varying = [...numbers[0].keys()].filter((i) => numbers.some((n) => n[i] !== numbers[0][i]));
  const cells = new Map();
  const [rows, columns] = [new Set(), new Set()];
  for (const one of [...group.named, ...group.members]) {
    const own = numbersIn(one.name);
    if (own.some((number, i) => !varying.includes(i) && number !== numbers[0][i])) continue;
    const parts = varying.map((i) => own[i]);
    const [row, column] = parts.length > 1
      ? [parts.slice(0, -1).join(" "), parts.at(-1)]
      : [`${parts[0].slice(0, -1)}#`, parts[0].at(-1)];
    cells.set(`${row}/${column}`, one);
    if (one.group) rows.add(row);
    if (one.group || parts.length === 1 || columns.size < 20) columns.add(column);
  }
  const heads = [...columns].sort(byNumber);
  const line = (row) => el("tr", {}, el("th", {}, row),
    heads.map((column) => el("td", {}, gridCell(cells.get(`${row}/${column}`)))));
  return el("div", { className: "cells" }, el("table", {},
    el("tr", {}, el("th"), heads.map((column) => el("th", {}, column))),
    [...rows].sort(byNumber).map(line)));
}

export function drawGroup() {
  const group = currentRow()?.group;
  if (!group || group.members.length < 2) return fill("group");
  if (group.grid && !group.named) addNamedCells(group).catch(complain);
  const size = count(group.members.length);
  fill("group", el("section", { className: "group" },
    el("div", { className: "actions" },
      el("p", { className: "label" }, shown(group.label)),
      button(`Accept all ${size}`, () => judgeGroup("accept"), { className: "known" }),
      button(`Reject all ${size}`, () => judgeGroup("reject"), { className: "rejected" })),
    group.grid && gridOf(group)));
}
