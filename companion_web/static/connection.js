// Whole snapshots come from the host by long polling, and moves go to it by POST.

const RETRY_MS = 1000;
const UNREACHABLE = { ok: false, message: "Can't reach the host. Check your Wi-Fi and try again." };
const MOVE_TRIES = 15;
const POLL_MS = 30_000; // The host answers a poll sooner, so this only ends a dead connection.

const [, firstPart, tableToken] = location.pathname.split("/");
export const isTableScreen = firstPart === "table";

// crypto.randomUUID is missing over plain HTTP.
const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

// Storage can be switched off, and then a value lasts as long as the page.
export function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return value;
  }
}

export const token = isTableScreen ? tableToken : remembered("token") || remembered("token", randomId());
const code = !isTableScreen && firstPart.length === 4 ? firstPart.toUpperCase() : "";
export const link = { view: null, online: true, code };
const headers = { Authorization: `Bearer ${token}` };
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function fetchWithin(ms, url, options, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), ms);
  try {
    const response = await fetch(url, { ...options, headers, signal: stop.signal });
    return { response, body: response.status === 204 ? null : await response.json() };
  } finally {
    clearTimeout(timer);
  }
}

export async function follow(onChange) {
  let seen = "";
  let poll;
  // iOS drops a sleeping page's connection without a word.
  const wake = () => document.hidden || poll.abort();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  for (;;) {
    const wasOffline = !link.online;
    poll = new AbortController();
    try {
      const { response, body } = await fetchWithin(POLL_MS, `/api/view?seen=${seen}`, {}, poll);
      if (response.status >= 500) throw new Error(body.message);
      link.online = true;
      if (body && response.status !== 429) link.view = response.ok ? body : { stranger: true };
      seen = response.headers.get("X-Version") ?? seen;
      if (!response.ok) await sleep(RETRY_MS);
    } catch (error) {
      seen = "";
      link.online = error.name === "AbortError";
      if (!link.online) await sleep(RETRY_MS);
    }
    // The callback runs apart from this loop, so nothing that it throws or waits for can end the polling.
    const reconnected = wasOffline && link.online;
    queueMicrotask(() => onChange({ reconnected }));
  }
}

// Every try carries the same id, so the host makes the move once however many arrive.
export async function post(move, seat) {
  const body = JSON.stringify({ id: randomId(), prompt: link.view?.prompt, seat, code: link.code, move });
  for (let tries = 0; tries < MOVE_TRIES; tries++) {
    try {
      return (await fetchWithin(5000, "/api/move", { method: "POST", body })).body;
    } catch {
      await sleep(RETRY_MS);
    }
  }
  return UNREACHABLE;
}

export const call = (method, url, body) =>
  fetchWithin(POLL_MS, url, { method, body }).then(
    (result) => result.body,
    () => UNREACHABLE,
  );

// fetch() cannot report how much of a file has gone.
export function upload(file, largest, onProgress) {
  if (file.size > largest) return { ok: false, message: `${file.name} is over ${largest / 1e6} MB.` };
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/photos?name=${encodeURIComponent(file.name)}`);
    request.setRequestHeader("Authorization", headers.Authorization);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () =>
      resolve(request.response ?? { ok: false, message: `${file.name}: ${UNREACHABLE.message}` });
    request.send(file);
  });
}
