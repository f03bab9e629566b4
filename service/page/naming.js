// The box in which a person types a name, and sees at once what it fits.

import { get } from "./api.js";
import { targetLink } from "./detail.js";
import { $, act, button, code, complain, el, fill, span } from "./dom.js";
import { state } from "./state.js";
import { sendVerdict } from "./verdicts.js";
import { giveHints } from "./work.js";

function resetNaming() {
  $("typed").value = "";
  fill("fits");
}

// With no target on show, any fit is the one that was meant.
const isMeant = (fit) => state.target === null || fit.member.target === state.target.target;

async function accept(fit) {
  resetNaming();
  await sendVerdict("accept", [fit.name]);
}

function fitItem(fit) {
  const isOwn = fit.member.target === state.target?.target;
  return el("li", {},
    el("div", {}, span("known", "✓ "), code(fit.name),
      isOwn ? " fits this file." : [" fits another file, ", targetLink(fit.member), "."]),
    fit.status === "known"
      ? span("known", "known already")
      : button(isMeant(fit) ? "Accept ⏎" : "Accept", () => accept(fit), { className: "known" }));
}

function missItem(name) {
  const words = name.replace(/\.\w+$/, "").split(/[\s/\\_.-]+/).filter(Boolean);
  return el("li", {}, span("faint", "That fits no file."),
    words.length > 0 && button("Use its words as hints", () => giveHints(words)));
}

async function showFits() {
  const name = $("typed").value.trim();
  const id = state.target?.target ?? "";
  const { fits } = name === "" ? { fits: [] } : await get("fit", { name, id });
  if (name !== $("typed").value.trim() || id !== (state.target?.target ?? "")) return [];
  fill("fits", name !== "" && (fits.length > 0 ? fits.map(fitItem) : missItem(name)));
  return fits;
}

// Another target is on show. A name that is being typed stays, and is tried on that one.
export function followTarget() {
  if (document.activeElement === $("typed")) showFits().catch(complain);
  else resetNaming();
}

export function startNaming() {
  $("typed").oninput = () => showFits().catch(complain);
  $("naming").onsubmit = (event) => {
    event.preventDefault();
    act(async () => {
      const fits = await showFits();
      const fit = fits.find(isMeant);
      if (fit) await accept(fit);
      else if (fits.length > 0) $("fits").querySelector("button.known")?.focus();
    });
  };
}
