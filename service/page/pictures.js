// Fetches pictures, which the server has measured, and draws them and their thumbnails.

import { request } from "./api.js";
import { decodeBlocks } from "./blocks.js";
import { el } from "./dom.js";
import { unwrapped } from "./text.js";

const THUMBNAIL_SIDE = 192;
const MOST_THUMBNAILS = 500;
// A browser has six connections to a server, and clicks need some of them.
const PARALLEL_FETCHES = 2;

function imageOf(format, bytes, width, height) {
  if (format === "rgba") return new ImageData(new Uint8ClampedArray(bytes), width, height);
  if (format.startsWith("bc")) return decodeBlocks(format, bytes, width, height);
  return new Blob([bytes], { type: `image/${format}` });
}

// With a `side`, the canvas is no larger than that.
export async function loadPicture(query) {
  const response = await request("picture", query);
  const [format, width, height] = response.headers.get("X-Picture").split(" ");
  const image = imageOf(format, await response.arrayBuffer(), Number(width), Number(height));
  const bitmap = await createImageBitmap(image).catch(() => {
    throw new Error("the picture is damaged");
  });
  const scale = Math.min(1, (query.side ?? Infinity) / Math.max(bitmap.width, bitmap.height));
  const canvas = el("canvas", { width: Math.ceil(scale * bitmap.width), height: Math.ceil(scale * bitmap.height) });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return { canvas, format };
}

const thumbnails = new Map(); // By target, the oldest first.
const waiting = [];
let fetching = 0;

async function fetchThumbnails() {
  ++fetching;
  await null; // The list is drawn by then, so a frame that is not in the page has been paged past.
  for (let id; (id = waiting.shift()) !== undefined;) {
    const frame = thumbnails.get(id);
    if (!frame?.isConnected) {
      thumbnails.delete(id);
      continue;
    }
    await loadPicture({ id, side: THUMBNAIL_SIDE }).then(
      ({ canvas }) => frame.replaceChildren(canvas),
      (error) => Object.assign(frame, { className: "thumbnail", title: error.message }));
  }
  --fetching;
}

// A frame that fills in time. It shows the extension of a member that is no picture.
export function thumbnail({ target, name, clues }) {
  if (thumbnails.has(target)) return thumbnails.get(target);
  const extension = (name === null ? clues?.extension : /\.(\w+)$/.exec(unwrapped(name))?.[1]) ?? "";
  const mayBePicture = /^(png|jpe?g|tga|dds|)$/i.test(extension);
  const frame = el("div", { className: mayBePicture ? "thumbnail picture" : "thumbnail" }, extension);
  if (!mayBePicture) return frame;
  if (thumbnails.size >= MOST_THUMBNAILS) thumbnails.delete(thumbnails.keys().next().value);
  thumbnails.set(target, frame);
  waiting.push(target);
  if (fetching < PARALLEL_FETCHES) fetchThumbnails();
  return frame;
}
