// Lists that come in or go out, and the game's files as downloads or on the disk.

import { get, post, request, save } from "./api.js";
import { $, act, complain, el, fill, onClick, say } from "./dom.js";
import { statusFilter } from "./navigation.js";
import { previewedMember } from "./preview.js";
import { currentRow, hashLabel, isFolder, state } from "./state.js";
import { gameName, reload } from "./tabs.js";
import { count, counted, lastPartOf, shown } from "./text.js";
import { rememberRun } from "./verdicts.js";

const LARGEST_UPLOAD = 128 << 20;
const LIST_EXTENSIONS = { cod: "csv", csv: "csv", jsonl: "jsonl" };

async function saveZip(selection) {
  say("Packing…");
  const name = `${selection.folder ? shown(lastPartOf(selection.folder)) : gameName()}.zip`;
  await save(await request("zip", {}, selection), name);
  say(`Downloaded ${name}`);
}

const selectedTargets = () => [...state.selected.values()].map(({ target }) => target);

export const download = () => (state.selected.size > 0 ? saveZip({ targets: selectedTargets() }) : downloadShown());

// The folder or the member on show.
export async function downloadShown() {
  if (isFolder(currentRow())) return saveZip({ folder: currentRow().path });
  if (!state.target) return;
  const { ending } = await get("member", previewedMember());
  const name = shown(lastPartOf(state.target.name ?? hashLabel(state.target))) + ending;
  await save(await request("bytes", previewedMember()), name);
  say(`Downloaded ${name}`);
}

async function downloadList() {
  const format = $("export-format").value;
  const query = { format, scheme: $("export-scheme").value,
    ...Object.fromEntries(new URLSearchParams($("export-what").value)) };
  const name = `${gameName()}-${query.unknown ? "unknown" : format}.${LIST_EXTENSIONS[format] ?? "txt"}`;
  await save(await request("export", query), name);
  say(`Downloaded ${name}`);
}

async function learnList(file) {
  say(`Reading ${file.name}…`);
  const { run, names, known, examples, warnings } = await post("learn", file, { name: file.name });
  rememberRun(run, file.name);
  say([`${file.name} has ${counted(names, "name")}: ${count(known)} newly known, ${count(examples)} kept as examples.`,
    ...warnings.slice(0, 1).map(shown)].join(" "), warnings.length > 0 ? "candidate" : "");
  await reload();
}

async function updateList(file) {
  const response = await request("update", { name: file.name, scheme: $("export-scheme").value }, file);
  await save(response, file.name);
  const warnings = Number(response.headers.get("X-Warnings"));
  say(`Downloaded ${file.name}, with ${counted(Number(response.headers.get("X-New-Names")), "new name")}` +
    (warnings > 0 ? `. "unhash export --update" would give ${counted(warnings, "warning")} on it` : ""));
}

let choices = []; // What the dialog offers to take out, each with its part of the request.

function chosenFiles() {
  const given = (id) => $(id).value.trim() || undefined;
  const { selection } = choices[$("files-what").selectedIndex];
  return { ...selection, status: given("files-status") ?? selection.status, extension: given("files-extension") };
}

function offerChoices() {
  const folder = state.listing === "folder" && (isFolder(currentRow()) ? currentRow().path : state.folder);
  const search = { q: $("search").value || undefined, status: statusFilter() || undefined };
  choices = [
    state.selected.size > 0 &&
      { label: `The ${counted(state.selected.size, "selected file")}`, selection: { targets: selectedTargets() } },
    state.listing === "search" && { label: "What the search box has found", selection: search },
    { label: "The whole game", selection: {} },
    folder && { label: `The folder ${shown(folder)}`, selection: { folder } },
  ].filter(Boolean);
  fill("files-what", choices.map(({ label }) => el("option", {}, label)));
}

let isExtracting = false;

function describeExtraction({ folder, stopped, outcome: { named, unnamed, skipped, reasons } }) {
  const left = skipped > 0 ? `. ${count(skipped)} skipped, such as ${shown(reasons[0])}` : "";
  return `${stopped ? "Stopped. " : ""}Extracted ${counted(named + unnamed, "file")} to ${shown(folder)}${left}`;
}

function followExtraction(extraction) {
  const wasExtracting = isExtracting;
  isExtracting = extraction.running;
  $("extraction-folder").textContent = shown(extraction.folder);
  $("extract").textContent = isExtracting ? "Stop extracting" : "Extract";
  if (isExtracting) {
    say(`Extracting… ${extraction.share_done > 0 ? `${Math.floor(100 * extraction.share_done)}% of the archives` : ""}`);
    setTimeout(() => get("extract").then(followExtraction, complain), 300);
  } else if (wasExtracting) {
    say(extraction.error ?? describeExtraction(extraction), extraction.error ? "rejected" : "");
  }
}

async function extractOrStop() {
  if (isExtracting) return post("extract", { stop: true });
  const started = await post("extract", { ...chosenFiles(), overwrite: $("overwrite").checked });
  isExtracting = true;
  followExtraction(started);
}

export async function openTakeOut(startsAtFolder = false) {
  const { formats, schemes } = await get("formats");
  const option = (name) => el("option", {}, name);
  if ($("export-format").length === 0) fill("export-format", formats.map(option));
  fill("export-scheme", el("option", { value: "" }, "every scheme"), schemes.map(option));
  $("export-scheme").hidden = schemes.length < 2;
  offerChoices();
  if (startsAtFolder) $("files-what").selectedIndex = choices.length - 1;
  say("");
  $("take-out").showModal();
  if (!isExtracting) followExtraction(await get("extract"));
}

function onFile(buttonId, inputId, use) {
  $(buttonId).onclick = () => $(inputId).click();
  $(inputId).onchange = () => {
    const [file] = $(inputId).files;
    $(inputId).value = ""; // Or choosing the same file again would do nothing.
    if (file?.size > LARGEST_UPLOAD) return say(`${file.name} has more than 128 MiB.`, "rejected");
    if (file) act(() => use(file));
  };
}

export function startTakeOut() {
  onClick({
    "open-take-out": openTakeOut,
    "download-list": downloadList,
    "download-zip": () => saveZip(chosenFiles()),
    extract: extractOrStop,
  });
  onFile("add-list", "list-to-learn", learnList);
  onFile("update-list", "list-to-update", updateList);
}
