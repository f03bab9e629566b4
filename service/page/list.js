// Draws the list: rows, or a sheet of thumbnails.

import { $, act, button, code, el, fill, span } from "./dom.js";
import { PAGE, isSheet, openFolder, select, toggle } from "./navigation.js";
import { thumbnail } from "./pictures.js";
import { faceOf, hashLabel, isFolder, keyOf, standing, state } from "./state.js";
import { count, counted, lastPartOf, shown } from "./text.js";
import { ancestry, folderCounts } from "./tree.js";

function checkbox(rows, place) {
  const onclick = (event) => {
    event.stopPropagation();
    const from = Math.max(state.row, 0);
    const range = state.page.rows.slice(Math.min(place, from), Math.max(place, from) + 1);
    act(() => {
      toggle(event.shiftKey ? range : rows);
      return select(place);
    });
  };
  const checked = rows.every((row) => state.selected.has(keyOf(row)));
  return el("input", { type: "checkbox", ariaLabel: "Select", checked, onclick, tabIndex: -1 });
}

function folderItem(row, place) {
  const onclick = () => act(() => openFolder(row.path));
  return el("li", { className: "folder", ariaCurrent: place === state.row, onclick },
    el("i", { className: "folder-icon" }), code(lastPartOf(row.path)), folderCounts(row));
}

function fileItems(row, place) {
  const face = faceOf(row);
  const members = row.group?.members ?? [];
  const onclick = () => act(() => select(place));
  const heading = members.length > 1 && members[0] === row &&
    el("li", { className: "heading", onclick }, checkbox(members, place),
      el("b", { className: "label" }, shown(row.group.label)), span("faint", count(members.length)));
  const isInItsFolder = state.listing === "folder" && face === row;
  const name = face.name === null ? hashLabel(row) : isInItsFolder ? lastPartOf(face.name) : face.name;
  const className = members.length > 1 ? "member" : face.name === null ? "nameless" : "";
  return [heading, el("li", { className, ariaCurrent: place === state.row, onclick },
    checkbox([row], place), isSheet() && thumbnail(row), code(name), standing(face))];
}

function drawCrumbs() {
  const crumb = (path) => button(code(path === "" ? "Game" : lastPartOf(path)), () => openFolder(path));
  fill("crumbs", state.listing === "folder" && ancestry(state.folder).map(crumb));
}

function drawPager() {
  const { total, offset, rows, groups, targets } = state.page;
  const range = `${count(offset + 1)}–${count(offset + (groups ?? rows).length)} of `;
  const whole = groups ? `${counted(total, "group")}, ${counted(targets, "name")}` : count(total);
  $("range").textContent = total === 0 ? "" : range + whole;
  $("previous").disabled = offset === 0;
  $("next").disabled = offset + PAGE >= total;
}

function drawTools() {
  const { listing, page, selected } = state;
  $("show").hidden = $("sheet").hidden = state.tab !== "files";
  $("sheet").ariaPressed = state.isSheet;
  $("floor-label").hidden = listing !== "queue";
  $("list").hidden = $("list").length < 3 || (listing !== "queue" && listing !== "search");
  $("under-floor").textContent = page.under_floor > 0 ? `${count(page.under_floor)} more are under it` : "";
  $("selection").hidden = selected.size === 0;
  $("selection-text").textContent = `${count(selected.size)} selected`;
}

export function drawList(scrollsToRow = false) {
  $("panes").className = `${state.listing} ${isSheet() ? "sheet" : ""}`;
  fill("results", state.page.rows.map((row, place) => (isFolder(row) ? folderItem : fileItems)(row, place)));
  if (scrollsToRow) $("results").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  drawCrumbs();
  drawPager();
  drawTools();
}
