// Numbers and names in words.

export const count = (n) => n.toLocaleString("en");
export const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

// Rounded down, so that no doubt is shown as certainty.
export function confidence(value) {
  const thousandths = Math.floor(value * 1000 + 1e-9);
  return thousandths === 0 && value > 0 ? "<0.001" : (thousandths / 1000).toFixed(3);
}

export function duration(seconds) {
  if (seconds < 100) return `${Number(seconds.toFixed(seconds < 10 ? 1 : 0))} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const escaped = (point) =>
  point < 256 ? `\\x${point.toString(16).padStart(2, "0")}` : `\\u{${point.toString(16)}}`;

// Undoes the API's notation for bytes that are not UTF-8. Each byte becomes one character.
export function unwrapped(text) {
  const byte = (digits) => String.fromCharCode(parseInt(digits, 16));
  return /^\$HEX\[(.*)\]$/.exec(text)?.[1].replace(/../g, byte) ?? text;
}

// Spells out what would be invisible, and the bytes of a name that is not UTF-8.
export function shown(text) {
  const plain = unwrapped(text);
  return plain.replace(plain === text ? /[\p{Cc}\p{Cf}]/gu : /[^ -~]/gu, (c) => escaped(c.codePointAt(0)));
}

// Applies `cut` to a name's own characters, and keeps the API's notation.
function cutName(name, cut) {
  const plain = unwrapped(name);
  const part = cut(plain);
  if (plain === name || /^[ -~]*$/.test(part)) return part;
  return `$HEX[${[...part].map((c) => c.charCodeAt(0).toString(16).padStart(2, "0")).join("")}]`;
}

// Both take the path of a file, or of a folder with its last slash.
const lastPartPattern = /[^/\\]*[/\\]?$/;
export const parentOf = (path) => cutName(path, (plain) => plain.replace(lastPartPattern, ""));
export const lastPartOf = (path) =>
  cutName(path, (plain) => lastPartPattern.exec(plain)[0].replace(/(.)[/\\]$/, "$1"));

export const samePath = (a, b) => {
  const plain = (path) => unwrapped(path).toLowerCase().replaceAll("\\", "/").replace(/^\/+/, "");
  return plain(a) === plain(b);
};
