// Requests to the server, and the token that they carry.

import { $, el } from "./dom.js";

export function keepToken(text) {
  sessionStorage.setItem("token", text.trim().replace(/^.*#token=/, ""));
}

export function takeTokenFromAddress() {
  if (!location.hash.startsWith("#token=")) return;
  keepToken(decodeURIComponent(location.hash));
  history.replaceState(null, "", location.pathname);
}

// Gives the response. With a `body`, which is a file or else an object, it is a POST.
export async function request(route, query = {}, body = undefined) {
  const response = await fetch(`api/v1/${route}?${new URLSearchParams(query)}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.ok) return response;
  if (response.status === 401 && !$("token-dialog").open) $("token-dialog").showModal();
  throw Object.assign(new Error((await response.json()).error), { status: response.status });
}

export const get = async (route, query) => (await request(route, query)).json();
export const post = async (route, body, query) => (await request(route, query, body)).json();

// Lets the browser save a response as a file.
export async function save(response, name) {
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
