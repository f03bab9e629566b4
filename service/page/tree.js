// The tree of folders. It is open along the path to the current one.

import { get } from "./api.js";
import { $, button, changeDetector, el, fill, span } from "./dom.js";
import { openFolder } from "./navigation.js";
import { state } from "./state.js";
import { count, lastPartOf, parentOf, samePath, shown } from "./text.js";

// A folder may have thousands of others, and the list can page through them all.
const MOST_BRANCHES = 60;

// "a/b/" gives "", "a/" and "a/b/".
export const ancestry = (path) => (path === "" ? [""] : [...ancestry(parentOf(path)), path]);

export function folderCounts({ named, unnamed }) {
  const title = `${count(named)} named, ${count(unnamed)} unnamed`;
  return el("span", { className: "counts", title },
    named > 0 && span("known", count(named)), unnamed > 0 && span("candidate", `${count(unnamed)}?`));
}

// `levels` holds the answers for this folder and the open ones below it, or none if it is closed.
function branch(folder, levels) {
  const [own, next] = levels;
  const isNext = (other) => next && samePath(other.path, next.path);
  const children = own ? [...own.folders] : [];
  if (next && !children.some(isNext)) children.push(next);
  const more = own ? own.subfolders - children.length : 0;
  const label = el("code", {}, folder.path === "" ? "Game" : shown(lastPartOf(folder.path)));
  return el("li", {},
    button([label, folderCounts(folder)], () => openFolder(folder.path), {
      className: folder.subfolders === 0 ? "leaf" : own ? "open" : "closed",
      ariaCurrent: Boolean(own && !next), tabIndex: -1,
    }),
    own && el("ul", {}, children.map((child) => branch(child, isNext(child) ? levels.slice(1) : [])),
      more > 0 && el("li", { className: "faint" }, `${count(more)} more`)));
}

const hasChanged = changeDetector();

export async function drawTree(scrollsToFolder = false) {
  if (state.listing !== "folder") return;
  const level = (path) => get("folder", { path, show: "folders", limit: MOST_BRANCHES });
  const levels = await Promise.all(ancestry(state.folder).map(level));
  const legend = el("p", { className: "counts" }, span("known", "named"), span("candidate", "unnamed?"));
  if (hasChanged(levels)) fill("tree", legend, el("ul", {}, branch(levels[0], levels)));
  if (scrollsToFolder) $("tree").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
}
