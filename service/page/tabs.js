// Switches between the tabs, and keeps the open one and the header up to date.

import { get } from "./api.js";
import { $ } from "./dom.js";
import { drawHistory } from "./history.js";
import { drawTabs, load, openList, refresh } from "./navigation.js";
import { drawProgress } from "./progress.js";
import { listPlace, state } from "./state.js";
import { count, shown } from "./text.js";

const REPORTS = { progress: drawProgress, history: drawHistory };

// The database of a dropped game has a hash in its name, which tells a person nothing.
export const gameName = () => shown(state.overview.database).replace(/(-[0-9a-f]{8})?\.db$/, "");

export async function loadOverview() {
  state.overview = await get("overview");
  const { targets, known, recovered, with_leads, unnamed_pictures } = state.overview;
  const share = (n) => (100 * n) / Math.max(targets, 1);
  const named = known + recovered;
  document.title = `${gameName()} · unhash`;
  $("database").textContent = gameName();
  $("picture-count").textContent = unnamed_pictures > 0 ? count(unnamed_pictures) : "";
  $("coverage-text").textContent =
    `${count(named)} of ${count(targets)} named (${Math.floor(10 * share(named)) / 10}%)`;
  [known, recovered, with_leads].forEach((n, i) => {
    $("coverage").querySelectorAll("i")[i].style.width = `${share(n)}%`;
  });
}

export async function openTab(tab) {
  if (!REPORTS[tab]) return openList(tab);
  state.tab = tab;
  await loadOverview();
  await REPORTS[tab]();
  drawTabs();
}

// After a change that the person has made.
export async function reload(row = listPlace()) {
  await loadOverview();
  await (REPORTS[state.tab]?.() ?? load(state.page.offset, row));
}

// After a change that a search or another program has made.
export async function catchUp() {
  await loadOverview();
  await (REPORTS[state.tab] ?? refresh)();
}
