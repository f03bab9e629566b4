// Makes elements. Names and members are untrusted, so they reach the page as text nodes alone, and
// never as markup.

import { shown } from "./text.js";

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

export const fill = (id, ...children) => $(id).replaceChildren(...present(children));
export const span = (className, text) => el("span", { className }, text);
// A long path breaks after its slashes.
export const code = (name) =>
  el("code", {}, shown(name).split(/(?<=\/)/).map((part) => [part, el("wbr")]));
export const note = (text) => el("p", { className: "faint" }, text);

export function say(text, className = "") {
  for (const id of ["message", "take-out-message"]) Object.assign($(id), { textContent: text, className });
}

export const complain = (error) => say(error.message, "rejected");

// Actions run one after another, so that a key never acts on a name that is not yet on screen.
let queue = Promise.resolve();
let waiting = 0;

export function act(action) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue.then(() => action()).catch(complain).finally(() => (document.body.ariaBusy = --waiting > 0));
}

export const isBusy = () => waiting > 0;

export const button = (content, action, properties = {}) =>
  el("button", { type: "button", onclick: () => act(action), ...properties }, content);

// Gives the buttons that have these ids their actions.
export function onClick(actions) {
  for (const [id, action] of Object.entries(actions)) $(id).onclick = () => act(action);
}

// A titled list, or nothing if it has no items. Each item is a list of parts.
export function section(title, items) {
  if (items.length === 0) return [];
  return [el("h3", {}, title), el("ul", {}, items.map((parts) => el("li", {}, parts)))];
}

// Whether this differs from what it was last called with. Drawing the same again would only lose
// the focus, the place that was scrolled to, or a click that has begun.
export function changeDetector() {
  let last = null;
  return (value) => last !== (last = JSON.stringify(value));
}

export function bar(share) {
  const part = el("i");
  part.style.width = `${100 * share}%`;
  return el("span", { className: "bar" }, part);
}
