// Shows a member's contents: a picture, a sound, text, or else hex.

import { get, request } from "./api.js";
import { $, el, fill, note } from "./dom.js";
import { loadPicture } from "./pictures.js";
import { count, counted, lastPartOf, shown, unwrapped } from "./text.js";

const SOUND_TYPES = { ogg: "audio/ogg", wav: "audio/wav", mp3: "audio/mpeg", flac: "audio/flac" };

// The member on show, as the query that names it. An answer about any other has come too late.
let wanted = null;
let soundAddress = null;

export const previewedMember = () => wanted;

function hexView({ hex, size }) {
  const line = (digits, number) => {
    const bytes = digits.match(/../g);
    const letters = String.fromCharCode(...bytes.map((byte) => parseInt(byte, 16))).replace(/[^ -~]/g, "·");
    return `${(16 * number).toString(16).padStart(4, "0")}  ${bytes.join(" ").padEnd(47)}  ${letters}`;
  };
  const bytes = hex.length / 2;
  return [
    el("pre", { className: "hex" }, (hex.match(/.{1,32}/g) ?? []).map(line).join("\n")),
    note(bytes === size ? counted(size, "byte") : `The first ${count(bytes)} bytes`),
  ];
}

const textView = ({ text, size }) =>
  [el("pre", {}, unwrapped(text)), note(size === null ? "The first 64 KiB" : counted(size, "byte"))];

async function pictureView({ extension }, query) {
  const { canvas, format } = await loadPicture(query);
  // A sprite is shown larger, with its pixels sharp.
  const zoom = Math.min(8, Math.floor(256 / Math.max(canvas.width, canvas.height)));
  if (zoom > 1) Object.assign(canvas.style, { width: `${zoom * canvas.width}px`, imageRendering: "pixelated" });
  const kind = format.startsWith("bc") ? `${extension} ${format}` : extension;
  return [el("div", { className: "picture" }, canvas),
    note(`${kind.toUpperCase()}, ${count(canvas.width)} × ${count(canvas.height)}`)];
}

async function soundView(member, query) {
  const bytes = await (await request("bytes", query)).blob();
  if (query !== wanted) return [];
  URL.revokeObjectURL(soundAddress);
  soundAddress = URL.createObjectURL(new Blob([bytes], { type: SOUND_TYPES[member.extension] }));
  const view = el("div", {});
  const onerror = () => view.replaceChildren(note("This browser cannot play it."), ...hexView(member));
  view.append(el("audio", { controls: true, src: soundAddress, onerror }),
    note(`${member.extension.toUpperCase()}, ${counted(bytes.size, "byte")}`));
  return view;
}

async function viewOf(query) {
  const member = await get("member", query);
  const view = { picture: pictureView, sound: soundView, text: textView, bytes: hexView }[member.kind];
  try {
    return await view(member, query);
  } catch (error) {
    return [note(`Not shown: ${error.message}.`), hexView(member)];
  }
}

// One hash may have several entries, in several archives or languages.
function entryChooser(target, chosen) {
  const option = ({ archive, position, detail }, entry) => el("option", { value: entry, selected: entry === chosen },
    shown([lastPartOf(archive), `entry ${position}`, detail].filter(Boolean).join(", ")));
  const onchange = (event) => showEntry(target, Number(event.target.value));
  return target.entries.length > 1 && el("select", { ariaLabel: "Entry", onchange }, target.entries.map(option));
}

// It is not awaited, so that a large member never holds up the keys.
async function showEntry(target, entry) {
  const query = (wanted = { id: target.target, entry });
  fill("preview");
  $("preview").ariaBusy = true;
  const view = target.entries.length === 0
    ? note("Only the hash of this file is known. Import its archive to see it.")
    : await viewOf(query).catch((error) => note(`Not shown: ${error.message}.`));
  if (query !== wanted) return;
  fill("preview", entryChooser(target, entry), view);
  $("preview").ariaBusy = false;
}

export function showPreview(target) {
  if (target && target.target !== wanted?.id) showEntry(target, 0);
  if (target) return;
  wanted = null;
  fill("preview");
  $("preview").ariaBusy = false;
}

export function playOrPause() {
  const sound = $("preview").querySelector("audio");
  return sound?.paused ? sound.play() : sound?.pause();
}
