// Names are untrusted. They reach the page as text nodes alone, and never as markup.

const PAGE = 100;
const $ = (id) => document.getElementById(id);

const state = {
  view: "review", // Or the status that the search is narrowed to.
  // The queue is paged by groups. Its results are their members, each with its `group`.
  page: { total: 0, offset: 0, results: [] },
  selected: new Set(), // Names.
  undoable: [], // The runs that this page has made.
  searching: false,
  grid: { label: null, named: [] }, // The names that the current grid already has.
  row: 0,
  target: null,
  rival: 0,
};

// Requests

function keepToken(text) {
  sessionStorage.setItem("token", text.trim().replace(/^.*#token=/, ""));
}

function takeTokenFromAddress() {
  if (!location.hash.startsWith("#token=")) return;
  keepToken(decodeURIComponent(location.hash));
  history.replaceState(null, "", location.pathname);
}

async function api(path, body) {
  const response = await fetch(`api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server does not answer.");
  });
  const answer = await response.json();
  if (response.status === 401 && !$("token-dialog").open) $("token-dialog").showModal();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Actions run one after another, so that a key never acts on a name that is not yet on screen.
let queue = Promise.resolve();
let waiting = 0;
function act(action) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(action)
    .catch((error) => say(error.message, "rejected"))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

// Text

const count = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
const escaped = (code) =>
  code < 256 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`;

// Rounded down, so that no doubt is shown as certainty.
function confidence(value) {
  const thousandths = Math.floor(value * 1000 + 1e-9);
  return thousandths === 0 && value > 0 ? "<0.001" : (thousandths / 1000).toFixed(3);
}

// Spells out what would be invisible, and the bytes of a name that is not UTF-8.
function shown(text) {
  const hex = /^\$HEX\[(.*)\]$/.exec(text)?.[1];
  const byte = (digits) => String.fromCharCode(parseInt(digits, 16));
  return (hex?.replace(/../g, byte) ?? text).replace(
    hex ? /[^ -~]/gu : /[\p{Cc}\p{Cf}]/gu,
    (c) => escaped(c.codePointAt(0)),
  );
}

function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const span = (className, text) => el("span", { className }, text);
const code = (name) => el("code", {}, shown(name));

// Marks the part of a name that sets it apart from all its rivals.
function contrasted(name, all) {
  const [own, others] = [[...shown(name)], all.map((other) => [...shown(other)])];
  const shared = (place) => others.every((other) => other.at(place) === own.at(place));
  let [head, tail] = [0, 0];
  while (head < own.length && shared(head)) ++head;
  while (head + tail < own.length && shared(-1 - tail)) ++tail;
  const part = (from, to) => own.slice(from, to).join("");
  const end = own.length - tail;
  if (head + tail === 0) return code(name);
  return el("code", {}, part(0, head), el("mark", {}, part(head, end)), part(end));
}

function say(text, className = "") {
  Object.assign($("message"), { textContent: text, className });
}

// Drawing

function standing(name) {
  const scored = name.status === "candidate" || name.status === "recovered";
  return span(name.status, scored ? confidence(name.confidence) : name.status);
}

const bestLead = (hit) => hit.rivals.find((rival) => rival.status === "candidate");

const faceOf = (hit) => (hit.name === null ? (bestLead(hit) ?? hit) : hit);
const namesIn = (hits) => hits.map((hit) => faceOf(hit).name).filter((name) => name !== null);
const currentGroup = () => state.page.results[state.row]?.group;
const label = (tag, group) => el(tag, { className: "label" }, shown(group.label));

function checkbox(names, onclick) {
  const checked = names.length > 0 && names.every((name) => state.selected.has(name));
  return el("input", { type: "checkbox", ariaLabel: "Select", checked, disabled: !names.length, onclick });
}

function drawList() {
  const { total, offset, results, groups } = state.page;
  const item = (hit, row) => {
    const face = faceOf(hit);
    const members = hit.group?.members ?? [];
    const tick = (hits) => (event) => {
      event.stopPropagation();
      const range = results.slice(Math.min(row, state.row), Math.max(row, state.row) + 1);
      act(() => {
        toggle(namesIn(event.shiftKey ? range : hits));
        return select(row);
      });
    };
    const onclick = () => act(() => select(row));
    const heading = members.length > 1 && members[0] === hit &&
      el("li", { className: "heading", onclick }, checkbox(namesIn(members), tick(members)),
        label("b", hit.group), span("faint", count(members.length)));
    const className = members.length > 1 ? "member" : "";
    return [heading, el("li", { className, ariaCurrent: row === state.row, onclick },
      checkbox(namesIn([hit]), tick([hit])), code(face.name ?? hit.hash), standing(face))];
  };
  $("results").replaceChildren(...results.flatMap(item).filter(Boolean));
  $("results").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  const range = `${count(offset + 1)}–${count(offset + (groups ?? results).length)} of `;
  $("range").textContent = total === 0 ? "" : range + (groups
    ? `${counted(total, "group")}, ${counted(state.page.targets, "name")}` : count(total));
  $("previous").disabled = offset === 0;
  $("next").disabled = offset + PAGE >= total;
  for (const tab of $("views").children) tab.ariaPressed = tab.dataset.view === state.view;
  $("queue-tools").hidden = !groups;
  $("under-floor").textContent =
    state.page.under_floor > 0 ? `${count(state.page.under_floor)} more are under it` : "";
  $("selection").hidden = state.selected.size === 0;
  $("selection-text").textContent = `${count(state.selected.size)} selected`;
  $("undo").disabled = state.undoable.length === 0;
}

const numbersIn = (name) => shown(name).match(/\d+/g) ?? [];
const byNumber = new Intl.Collator("en", { numeric: true }).compare;

// The last number that varies gives the column, and the others the row. If only one varies, its
// last digit gives the column.
function gridOf(group) {
  const all = [...state.grid.named, ...group.members];
  const numbers = group.members.map((member) => numbersIn(member.name));
  const varying = [...numbers[0].keys()].filter((i) => numbers.some((n) => n[i] !== numbers[0][i]));
  const cells = new Map();
  const [rows, columns] = [new Set(), new Set()];
  for (const one of all) {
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
  const cell = (one) => {
    if (!one?.group) return one && el("span", { className: one.status, title: shown(one.name) }, "✓");
    const row = state.page.results.indexOf(one);
    const onclick = () => act(() => {
      toggle([one.name]);
      return select(row);
    });
    return el("button", {
      className: "candidate", title: shown(one.name), onclick,
      ariaPressed: state.selected.has(one.name), ariaCurrent: row === state.row,
    }, confidence(one.confidence).slice(0, one.confidence < 0.01 ? 6 : 4));
  };
  const heads = [...columns].sort(byNumber);
  const line = (row) => el("tr", {}, el("th", {}, row),
    heads.map((column) => el("td", {}, cell(cells.get(`${row}/${column}`)))));
  return el("div", { className: "cells" }, el("table", {},
    el("tr", {}, el("th"), heads.map((column) => el("th", {}, column))),
    [...rows].sort(byNumber).map(line)));
}

function groupPanel(group) {
  if (!group || group.members.length < 2) return "";
  const button = (text, className, action) =>
    el("button", { className, onclick: () => act(action) }, text);
  const size = count(group.members.length);
  return el(
    "section",
    { className: "group" },
    label("p", group),
    group.grid && gridOf(group),
    el("div", { className: "actions" },
      button(`Accept all ${size}`, "known", () => judgeGroup("accept")),
      button(`Reject all ${size}`, "rejected", () => judgeGroup("reject")),
      button("Search for more…", "", openFinder)),
  );
}

function section(title, items) {
  if (items.length === 0) return [];
  return [el("h3", {}, title), el("ul", {}, items.map((parts) => el("li", {}, parts)))];
}

function actions(name, place, family) {
  const button = (verdict, label, className) => {
    const onclick = () => act(() => judge(verdict, family, place));
    const disabled = !family && name.status === className;
    return el("button", { className, onclick, disabled }, family ? `${label} family` : label);
  };
  const pair = [button("accept", "Accept", "known"), button("reject", "Reject", "rejected")];
  return el("div", { className: "actions" }, pair);
}

function familyOf(name, place) {
  if (name.family_size < 2) return [];
  const members = name.family_members.slice(0, 8).map((m) => [code(m.name), standing(m)]);
  const more = name.family_size - members.length;
  if (more > 0) members.push([span("faint", `and ${count(more)} more`)]);
  const list = section(`Family of ${count(name.family_size)}`, members);
  list.splice(1, 0, el("p", {}, "They share ", el("mark", {}, code(name.family))));
  return [...list, actions(name, place, true)];
}

function card(name, place, names) {
  const fill = el("i");
  fill.style.width = `${100 * name.confidence}%`;
  const { before, after } = name.sorted_neighbours;
  const origin = [name.strategy, name.source, name.run && `run ${name.run}`].filter(Boolean);
  const choose = (event) => {
    if (event.target.tagName !== "BUTTON") act(() => chooseRival(place));
  };
  return el(
    "article",
    { className: "rival", onclick: choose },
    contrasted(name.name, names.map((other) => other.name)),
    el("div", { className: `standing ${name.status}` },
      name.status, el("span", { className: "bar" }, fill), confidence(name.confidence)),
    actions(name, place, false),
    el("h3", {}, "Why"),
    name.reason && el("p", {}, shown(name.reason)),
    el("p", { className: "faint" }, origin.map(shown).join(" · ")),
    familyOf(name, place),
    section("Named neighbours", [...before, ...after].map((neighbour) => [code(neighbour)])),
  );
}

function drawTarget() {
  const { target } = state;
  if (target === null) {
    const text = state.view === "review" ? "No candidates are waiting." : "Nothing matches.";
    return $("detail").replaceChildren(el("p", { className: "empty" }, text));
  }
  const row = ({ distance, name }) => [
    code(name),
    span("faint", `${counted(Math.abs(distance), "row")} ${distance < 0 ? "before" : "after"}`),
  ];
  $("detail").replaceChildren(
    groupPanel(currentGroup()),
    el("h2", {}, code(target.id ?? target.hash), span("faint", target.scheme), span(target.status, target.status)),
    el("p", { className: "faint" }, target.description.replace(/^id \d+(; |$)/, "")),
    el("div", { className: "rivals" }, target.names.map(card)),
    el("div", { className: "table" },
      section("Named neighbours in the archive's table", target.neighbours.map(row))),
  );
}

async function drawCoverage() {
  const { database, targets, known, recovered, with_leads } = await api("coverage");
  const share = (n) => (100 * n) / Math.max(targets, 1);
  const named = known + recovered;
  document.title = `${shown(database)} · unhash`;
  $("database").textContent = shown(database);
  $("coverage-text").textContent =
    `${count(named)} of ${count(targets)} named (${Math.floor(10 * share(named)) / 10}%)`;
  [known, recovered, with_leads].forEach((n, i) => {
    $("coverage").querySelectorAll("i")[i].style.width = `${share(n)}%`;
  });
}

// Of a search that a page has started. Returns whether it is still going.
async function drawSearch() {
  const { search } = await api("run");
  const ended = state.searching && !search?.running;
  state.searching = Boolean(search?.running);
  $("stop").hidden = !state.searching;
  if (ended && search) act(() => finishSearch(search));
  if (!state.searching) return false;
  $("run").hidden = false;
  $("run").title = shown(search.pattern);
  $("run-share").value = search.share_done;
  $("run-text").textContent =
    `Searching: ${Math.floor(100 * search.share_done)}%, ${Math.round(search.seconds)} s`;
  return true;
}

async function drawProgress() {
  if (await drawSearch()) return;
  const { running, writer, run } = await api("progress");
  if (running || !$("run").hidden) await drawCoverage();
  $("run").hidden = !running;
  $("run").title = shown(writer ?? "");
  const open = run !== null && run.outcome === null;
  $("run-share").value = open ? run.share_done : 0;
  $("run-text").textContent = open
    ? `Run ${run.id}: ${Math.round(run.seconds)} s, ${counted(run.found, "name")} found`
    : "A run is writing";
}

// Actions

function chooseRival(place) {
  const cards = [...document.querySelectorAll(".rival")];
  state.rival = Math.max(0, Math.min(place, cards.length - 1));
  cards.forEach((rival, i) => (rival.ariaCurrent = i === state.rival));
  cards[state.rival]?.scrollIntoView({ block: "nearest" });
}

async function loadGrid(group) {
  if (state.grid.label === group.label) return;
  const glob = group.label.replace(/[#*?[\]]+/g, "*");
  const { results } = await api(
    `search?${new URLSearchParams({ q: glob, status: "known,recovered", limit: 1000 })}`);
  const fits = ({ name }) => name.replace(/\d+/g, "#").toLowerCase() === group.label.toLowerCase();
  state.grid = { label: group.label, named: results.filter(fits) };
}

async function select(row) {
  const { results } = state.page;
  const place = Math.max(0, Math.min(row, results.length - 1));
  const hit = results[place];
  state.target = hit ? await api(`target?id=${hit.target}`) : null;
  if (hit?.group?.grid) await loadGrid(hit.group);
  state.row = place;
  drawList();
  drawTarget();
  chooseRival(state.target?.names.findIndex((name) => name.name === hit.name) ?? 0);
  $("detail").scrollTop = 0; // A tall card must not push the group's grid out of sight.
}

async function loadQueue(range) {
  const page = await api(`queue?${new URLSearchParams({ floor: $("floor").value, ...range })}`);
  for (const group of page.groups) {
    if (group.grid) group.members.sort((a, b) => byNumber(a.name, b.name));
    for (const member of group.members) member.group = group;
  }
  return { ...page, results: page.groups.flatMap((group) => group.members) };
}

async function load(offset = 0, row = 0) {
  const range = { offset: Math.max(offset, 0), limit: PAGE, archive: $("list").value };
  const search = { q: $("search").value, status: state.view, ...range };
  state.grid.label = null;
  state.page = await (state.view === "review"
    ? loadQueue(range)
    : api(`search?${new URLSearchParams(search)}`));
  if (state.page.results.length === 0 && offset > 0) return load(offset - PAGE, Infinity);
  await select(row);
}

function step(by) {
  const { total, offset, results } = state.page;
  const row = state.row + by;
  if (row >= 0 && row < results.length) return select(row);
  if (row < 0 && offset > 0) return load(offset - PAGE, Infinity);
  if (row >= 0 && offset + PAGE < total) return load(offset + PAGE);
}

const firstRowOf = (group) => state.page.results.indexOf(group.members[0]);

function stepGroup(by) {
  const group = currentGroup();
  if (!group) return step(by);
  const first = firstRowOf(group);
  const before = state.page.results[first - 1]?.group;
  return step((by > 0 ? first + group.members.length : before ? firstRowOf(before) : -1) - state.row);
}

// Selects them all, unless all are selected.
function toggle(names) {
  const all = names.every((name) => state.selected.has(name));
  for (const name of names) all ? state.selected.delete(name) : state.selected.add(name);
}

async function toggleAndMove(hits, move) {
  toggle(namesIn(hits.filter(Boolean)));
  await (move(1) ?? select(state.row));
}

function clearSelection() {
  state.selected.clear();
  return select(state.row);
}

async function reload(row = state.row) {
  await load(state.page.offset, row);
  await drawCoverage();
}

async function send(verdict, given, family = false) {
  const { names, demoted, run } = await api(verdict, { names: given, family });
  const what = names.length === 1 ? shown(given[0]) : counted(names.length, "name");
  const lost = demoted > 0 ? `; ${counted(demoted, "other name")} lost support` : "";
  say(`${verdict === "accept" ? "Accepted" : "Rejected"} ${what}${lost}`);
  if (run !== null) state.undoable.push({ run, what: `the verdict on ${what}`, row: state.row });
  for (const name of given) state.selected.delete(name);
  // The rows that leave the queue must not push the next one out of sight.
  const above = namesIn(state.page.results.slice(0, state.row)).filter((name) => given.includes(name));
  await reload(state.row - (state.view === "review" ? above.length : 0));
}

function judge(verdict, family, place = state.rival) {
  const name = state.target?.names[place];
  return name && send(verdict, [name.name], family);
}

const judgeSelected = (verdict) =>
  state.selected.size > 0 ? send(verdict, [...state.selected]) : judge(verdict, false);

const judgeGroup = (verdict) =>
  currentGroup() ? send(verdict, namesIn(currentGroup().members)) : judge(verdict, true);

async function undo() {
  const last = state.undoable.at(-1);
  if (!last) return say("This page has nothing to undo.");
  await api("undo", { run: last.run });
  state.undoable.pop();
  say(`Took back ${last.what}`);
  await reload(last.row);
}

async function openFinder() {
  const { suggestions } = await api("suggestions?limit=1000");
  const group = currentGroup();
  // Several places may suggest one pattern.
  const choices = [...new Set(suggestions.map((one) => one.pattern))].slice(0, 12).map((pattern) => {
    const places = suggestions.filter((one) => one.pattern === pattern);
    const targets = counted(places.reduce((sum, one) => sum + one.targets, 0), "target");
    const where = places.length > 1 ? counted(places.length, "place") : shown(places[0].place);
    return { pattern, why: `${targets} in ${where}` };
  });
  if (group) choices.unshift({ pattern: group.pattern, why: "like the chosen name" });
  const choose = ({ pattern }) => ($("pattern").value = pattern);
  $("suggestions").replaceChildren(...choices.map((choice) => el("li", {},
    el("button", { type: "button", onclick: () => choose(choice) },
      code(choice.pattern), span("faint", choice.why)))));
  choose(choices[0] ?? { pattern: "" });
  $("finder").showModal();
}

async function startSearch() {
  await api("run", { pattern: $("pattern").value });
  state.searching = true;
  say("");
  await drawProgress();
}

async function finishSearch({ error, recovered, run, share_done }) {
  if (error) throw new Error(error);
  const part = share_done < 1 ? ` in ${Math.floor(100 * share_done)}% of its pattern` : "";
  say(`The search found ${counted(recovered.length, "name")}${part}`);
  state.undoable.push({ run, what: "the search", row: state.row });
  await reload();
}

function show(view) {
  state.view = view;
  state.selected.clear();
  if (view === "review") $("search").value = "";
  return load();
}

const keys = {
  ArrowDown: () => step(1),
  ArrowUp: () => step(-1),
  ArrowRight: () => chooseRival(state.rival + 1),
  ArrowLeft: () => chooseRival(state.rival - 1),
  j: () => step(1),
  k: () => step(-1),
  l: () => chooseRival(state.rival + 1),
  h: () => chooseRival(state.rival - 1),
  n: () => stepGroup(1),
  p: () => stepGroup(-1),
  x: () => toggleAndMove([state.page.results[state.row]], step),
  X: () => toggleAndMove(currentGroup()?.members ?? state.page.results, stepGroup),
  Escape: clearSelection,
  a: () => judgeSelected("accept"),
  r: () => judgeSelected("reject"),
  A: () => judgeGroup("accept"),
  R: () => judgeGroup("reject"),
  u: undo,
  s: openFinder,
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target === $("search")) {
    if (!["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
    $("search").blur();
  } else if (event.key === "/") {
    $("search").select();
  } else {
    // Caps Lock must not judge a family, nor a held key a whole list.
    const judges = /^[aru]$/i.test(event.key);
    const key = judges && event.getModifierState("CapsLock") && !event.shiftKey
      ? event.key.toLowerCase() : event.key;
    if (!Object.hasOwn(keys, key)) return;
    if (!event.repeat || (!judges && waiting === 0)) act(keys[key]);
  }
  event.preventDefault();
}

// The server reads a list's name as a glob.
async function drawLists() {
  const { lists } = await api("lists");
  const option = (name) => el("option", { value: name.replace(/[*?[]/g, "[$&]") }, shown(name));
  $("list").replaceChildren($("list").firstChild, ...lists.map(option));
  $("list").hidden = lists.length < 2;
}

async function start() {
  takeTokenFromAddress();
  await drawCoverage();
  await drawLists();
  await show("review");
  if (state.page.total + state.page.under_floor === 0) await show("");
  await drawProgress();
}

let typing;
$("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => act(() => show(state.view === "review" ? "" : state.view)), 150);
};
for (const tab of $("views").children) tab.onclick = () => act(() => show(tab.dataset.view));
$("previous").onclick = () => act(() => load(state.page.offset - PAGE));
$("next").onclick = () => act(() => load(state.page.offset + PAGE));
$("list").onchange = () => {
  $("list").blur();
  act(() => show(state.view));
};
$("floor").onchange = () => {
  $("floor").blur();
  act(() => show("review"));
};
$("accept-selected").onclick = () => act(() => judgeSelected("accept"));
$("reject-selected").onclick = () => act(() => judgeSelected("reject"));
$("clear-selected").onclick = () => act(clearSelection);
$("undo").onclick = () => act(undo);
$("open-finder").onclick = () => act(openFinder);
$("stop").onclick = () => act(() => api("stop", {}).then(drawProgress));
$("finder").firstElementChild.onsubmit = ({ submitter }) => {
  if (submitter.value === "start") act(startSearch);
};
$("token-dialog").firstElementChild.onsubmit = () => {
  keepToken($("token").value);
  say("");
  if (state.target === null) act(start);
};
document.onkeydown = onKey;
window.onhashchange = () => act(start);
setInterval(() => drawProgress().catch((error) => say(error.message, "rejected")), 1000);
act(start);
