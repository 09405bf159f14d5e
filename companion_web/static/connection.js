// Whole snapshots come from the host by long polling, and every other request goes to it from here.

import { t } from "./labels.js";

export const RETRY_MS = 1000;
const POLL_MS = 8000; // The host answers a poll in half of this, so a longer silence means that it hangs.
const CALL_MS = 30_000;

const [, firstPart, tableToken] = location.pathname.split("/");
export const isTableScreen = firstPart === "table";

// crypto.randomUUID is missing over plain HTTP.
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

// Storage can be switched off, and then a value lasts as long as the page.
const unstored = new Map();
export function remembered(key, value) {
  try {
    if (value !== undefined) {
      localStorage.setItem(key, value);
      unstored.delete(key);
    }
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    if (value !== undefined) unstored.set(key, value);
    return unstored.get(key);
  }
}

export const token = isTableScreen ? tableToken : remembered("token") || remembered("token", randomId());
const code = !isTableScreen && firstPart.length === 4 ? firstPart.toUpperCase() : "";
export const link = { view: null, online: true, code, language: "en" };
const headers = { Authorization: `Bearer ${token}` };
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The host answers in English unless it is asked for another language.
export function inMyLanguage(url) {
  if (link.language === "en" || /[?&]lang=/.test(url)) return url;
  return `${url}${url.includes("?") ? "&" : "?"}lang=${link.language}`;
}

export async function fetchWithin(ms, url, options, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), ms);
  try {
    const response = await fetch(inMyLanguage(url), { ...options, headers, signal: stop.signal });
    return { response, body: response.status === 204 ? null : await response.json() };
  } finally {
    clearTimeout(timer);
  }
}

export async function follow(onChange) {
  let seen = "";
  let poll;
  let woke;
  // iOS drops a sleeping page's connection without a word.
  function wake() {
    if (document.hidden) return;
    woke = true;
    poll.abort();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("languagechosen", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  for (;;) {
    const before = { ...link };
    let mustRest;
    [poll, woke] = [new AbortController(), false];
    try {
      const { response, body } = await fetchWithin(POLL_MS, `/api/view?seen=${seen}`, {}, poll);
      if (response.status >= 500) throw new Error(body.message);
      link.online = true;
      if (body && response.status !== 429) link.view = response.ok ? body : { stranger: true };
      seen = response.headers.get("X-Version") ?? seen;
      mustRest = !response.ok;
    } catch {
      seen = "";
      link.online &&= woke;
      mustRest = !woke;
    }
    // The callback runs apart from this loop, so nothing that it throws or waits for can end the polling.
    if (link.view !== before.view || link.online !== before.online) queueMicrotask(onChange);
    if (mustRest) await sleep(RETRY_MS);
  }
}

const unreachable = () => ({ ok: false, message: t("link.unreachable") });

export const call = (method, url, body) =>
  fetchWithin(CALL_MS, url, { method, body }).then((result) => result.body, unreachable);

// fetch() cannot report how much of a file has gone.
export function upload(file, largest, onProgress) {
  if (file.size > largest)
    return { ok: false, message: t("photos.too_big", { file: file.name, megabytes: largest / 1e6 }) };
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", inMyLanguage(`/api/photos?name=${encodeURIComponent(file.name)}`));
    request.setRequestHeader("Authorization", headers.Authorization);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () =>
      resolve(request.response ?? { ok: false, message: `${file.name}: ${unreachable().message}` });
    request.send(file);
  });
}
