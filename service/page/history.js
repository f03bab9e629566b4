// The History tab: the runs, each with its undo or redo, and what the last patch changed.

import { get } from "./api.js";
import { targetLink } from "./detail.js";
import { $, button, el, fill, note, span } from "./dom.js";
import { table } from "./progress.js";
import { count, counted, duration, shown } from "./text.js";
import { switchRun } from "./verdicts.js";

// Opening a game makes three runs of one command.
const STEPS = { archives: "read the archives' tables", files: "read what the files mention" };

function describeRun({ command, read, judged, found, device }) {
  const plain = shown(command).replace(/^(serve: |unhash )/, "");
  const what = plain.startsWith("open ") ? `open: ${STEPS[read] ?? (device ? "search" : "read a list, or a game that had not changed")}` : plain;
  const names = judged.slice(0, 3).map(shown).join(", ") + (judged.length > 3 ? ", …" : "");
  return [`${what} ${names}`.trim(), device && span("faint", ` found ${counted(found, "name")}`)];
}

function switchButton(run) {
  if (run.outcome === null || !run.reversible) return span("faint", run.outcome === null ? "unfinished" : "");
  const [label, action] = run.undone_by === null ? ["Undo", "undo"] : ["Redo", "redo"];
  return button(label, () => switchRun(action, { run: run.id, what: `run ${run.id}` }), { id: `run-${run.id}` });
}

function runRow(run) {
  const started = new Date(run.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [`${run.id}`, el(run.undone_by === null ? "span" : "s", {}, describeRun(run)), started,
    duration(run.seconds), run.named === null ? "" : count(run.named), switchButton(run)];
}

// An undo shows as the run that it struck out, and most verdicts are followed up in vain.
const isWorthARow = (run) => run.subject === null && (run.command !== "serve: follow up" || run.found > 0);

function patchSection(patch) {
  if (!patch) return note("None so far. Open the game again after it has been patched.");
  const row = (change) => [change.kind,
    change.kind === "gone" ? shown(change.label) : targetLink(change, change.label), shown(change.description)];
  return [
    note(`Between runs ${patch.from} and ${patch.to}: ${patch.headline}.`),
    table(["Change", "File", ""], patch.changes.map(row)),
    patch.total > patch.changes.length && note(`And ${count(patch.total - patch.changes.length)} more.`),
  ];
}

export async function drawHistory() {
  const [{ runs }, { patch }] = await Promise.all([get("history", { limit: 200 }), get("patch", { limit: 200 })]);
  const focused = document.activeElement.id;
  const scrolled = $("runs")?.scrollTop ?? 0;
  fill("report",
    el("h2", {}, "What has been done"),
    el("div", { id: "runs" },
      table(["Run", "What", "Started", "Took", "Named after it", ""], runs.filter(isWorthARow).map(runRow))),
    el("h2", {}, "What the last patch changed"),
    el("div", { id: "patch" }, patchSection(patch)));
  $("runs").scrollTop = scrolled;
  if (focused.startsWith("run-")) $(focused)?.focus();
}
