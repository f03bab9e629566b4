// The Progress tab: names against time, and the rules that were found.

import { code, el, fill, note } from "./dom.js";
import { state } from "./state.js";
import { count, duration, shown } from "./text.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [900, 260, 70, 30, 12, 28];

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat());
  return element;
}

function chart({ curve, seconds, targets }) {
  const end = Math.max(seconds, curve.at(-1)?.seconds ?? 0, 1);
  const x = (time) => LEFT + ((WIDTH - LEFT - RIGHT) * time) / end;
  const y = (names) => HEIGHT - BOTTOM - ((HEIGHT - BOTTOM - TOP) * names) / Math.max(targets, 1);
  const line = `M${x(0)} ${y(0)}${curve.map((step) => `H${x(step.seconds)}V${y(step.names)}`).join("")}H${x(end)}`;
  const marks = [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(share * targets)}H${x(end)}` }),
    svg("text", { x: LEFT - 8, y: y(share * targets) + 4, "text-anchor": "end" }, count(Math.round(share * targets))),
    svg("text", { x: x(share * end), y: HEIGHT - 8, "text-anchor": "middle" }, duration(share * end)),
  ]);
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Names against time" },
    marks, svg("path", { class: "area", d: `${line}V${y(0)}Z` }), svg("path", { class: "line", d: line }));
}

export function table(heads, rows) {
  const cells = (tag, row) => el("tr", {}, row.map((cell) => el(tag, {}, cell)));
  return el("table", {}, cells("th", heads), rows.map((row) => cells("td", row)));
}

export async function drawProgress() {
  const { targets, known, recovered, with_leads, rules, rule_count } = state.overview;
  const figure = (className, n, what) => el("p", {}, el("b", { className }, count(n)), what);
  fill("report",
    el("div", { className: "figures" },
      figure("known", known, "known: a file, a list or you gave the name"),
      figure("recovered", recovered, "recovered by a search"),
      figure("candidate", with_leads, "have only candidates"),
      figure("unnamed", targets - known - recovered - with_leads, "have no name to offer")),
    el("h2", {}, "Names against time"),
    note("The time is that of all runs, laid end to end."),
    chart(state.overview),
    el("h2", {}, "Rules that were found"),
    note(rules.length > 0
      ? "Each says how the game turns what its files mention into names."
      : "None yet. They come from what the game's files mention."),
    rules.length > 0 && table(["Names", "Rule", "For example"],
      rules.map(({ names, rule, example }) => [count(names), shown(rule), code(example)])),
    rule_count > rules.length && note(`And ${count(rule_count - rules.length)} more.`));
}
