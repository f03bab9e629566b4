// The bar of the server's searches: what is at work, and the buttons that steer it.

import { get, post } from "./api.js";
import { $, act, button, code, complain, el, fill, isBusy, onClick, say, span } from "./dom.js";
import { state } from "./state.js";
import { catchUp } from "./tabs.js";
import { counted, shown } from "./text.js";
import { rememberRun } from "./verdicts.js";

const DOINGS = {
  opening: "Reading the game and searching",
  deeper: "Searching deeper",
  "follow-up": "Following up",
  pattern: "Trying a pattern",
};

let work = null; // The server's last word on its searches.

function describeWork({ paused, current, other_writer }) {
  if (paused) return "Paused";
  if (current) return [DOINGS[current.kind], current.progress ?? current.note].filter(Boolean).join(": ");
  return other_writer ? `Another program is writing: ${other_writer}` : "Not searching";
}

function tellOfEnd({ kind, subject, run, found, share_done, exhausted, error }) {
  if (error) return say(`The search failed: ${error}`, "rejected");
  const names = counted(found, "name");
  // Undo takes back what the person asked for last, and never a follow-up that began by itself.
  if (run !== null && (kind === "deeper" || subject)) rememberRun(run, "the search");
  if (kind === "pattern" && run !== null) {
    say(`The search found ${names}${share_done < 1 ? ` in ${Math.floor(100 * share_done)}% of its pattern` : ""}`);
  } else if (kind !== "follow-up") {
    say(`The search found ${names}${exhausted ? ", and has nothing left to try. A hint or a list may help" : ""}`);
  } else if (found > 0 || subject) {
    say(`${subject ? `The hint ${shown(subject)}` : "Following up"} led to ${names}`);
  }
}

function drawWork(latest) {
  const before = work;
  work = latest;
  const { paused, current, ended } = work;
  $("run-text").textContent = $("run-text").title = shown(describeWork(work));
  $("run-share").hidden = !current || paused;
  if (current?.share_done > 0) $("run-share").value = current.share_done;
  else $("run-share").removeAttribute("value");
  $("pause").textContent = paused ? "Go on" : "Pause";
  $("pause").disabled = $("stop").disabled = !current;
  if (before && ended && ended.number !== before.ended?.number) tellOfEnd(ended);
}

let drawnRevision = null;

async function poll() {
  if (document.hidden && work) return;
  drawWork(await get("work"));
  const isBehind = work.revision !== drawnRevision || state.overview.stale || state.target?.indexing;
  if (isBusy() || !(isBehind || (work.current && state.tab === "progress"))) return;
  drawnRevision = work.revision;
  act(catchUp);
}

// Each poll waits for the one before, so that a slow server is not asked ever more.
export async function keepPolling() {
  if (state.overview) await poll().catch(complain);
  setTimeout(keepPolling, 1000);
}

export const loadWork = async () => drawWork(await get("work"));
const steer = async (action, seconds) => drawWork(await post("work", { action, seconds }));
export const searchDeeper = () => steer("deeper", Number($("deeper-time").value));
export const pauseOrGoOn = () => steer(work?.paused ? "resume" : "pause");
export const stop = () => steer("stop");

export async function giveHints(words) {
  say(`Trying ${words.join(", ")} as ${words.length > 1 ? "hints" : "a hint"}`);
  drawWork(await post("hint", { words }));
}

// Several places may suggest one pattern.
function drawSuggestions({ suggestions }) {
  const choice = (pattern) => {
    const places = suggestions.filter((one) => one.pattern === pattern);
    const targets = counted(places.reduce((sum, one) => sum + one.targets, 0), "target");
    const where = places.length > 1 ? counted(places.length, "place") : shown(places[0].place);
    return el("li", {}, button([code(pattern), span("faint", `${targets} in ${where}`)], () => {
      $("pattern").value = pattern;
      $("pattern").focus();
    }));
  };
  fill("suggestions", [...new Set(suggestions.map((one) => one.pattern))].slice(0, 12).map(choice));
}

// Suggestions take a scan of the names, so they come after the dialog has opened.
export function openFinder() {
  $("finder").showModal();
  $("pattern").select();
  get("suggestions", { limit: 1000 }).then(drawSuggestions, complain);
}

async function startPattern() {
  await post("run", { pattern: $("pattern").value, now: true });
  say("");
  await loadWork();
}

export function startWork() {
  onClick({ deeper: searchDeeper, pause: pauseOrGoOn, stop, "open-finder": openFinder });
  $("finder").firstElementChild.onsubmit = ({ submitter }) => {
    if (submitter.value === "start") act(startPattern);
  };
  $("hint-form").onsubmit = (event) => {
    event.preventDefault();
    const words = $("hint").value.split(/[\s,]+/).filter(Boolean);
    $("hint").value = "";
    $("hint").blur();
    if (words.length > 0) act(() => giveHints(words));
  };
}
