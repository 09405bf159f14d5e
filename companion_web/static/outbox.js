// Moves go to the host one at a time, in the order of the taps, and wait here for as long as it is away.

import { fetchWithin, link, RETRY_MS, randomId, sleep } from "./connection.js";
import { t } from "./labels.js";
import { page, report, warn } from "./page.js";

const REPLY_MS = 5000;
const MOMENT_MS = 8000;

const waiting = [];
export const outbox = { waiting, isStuck: false };

// These name no prompt, so a late "yes" could answer some other question.
const isOfTheMoment = ({ type, down }) =>
  ["reply", "wait", "hurry", "react"].includes(type) || (type === "hold" && down);

// Moves outlive a reload, except typed words: an answer has its draft, and a borrower's is never stored.
function save() {
  const kept = waiting.filter(({ envelope }) => !("text" in envelope.move));
  try {
    sessionStorage.setItem("outbox", JSON.stringify(kept.map(({ envelope, at }) => ({ envelope, at }))));
  } catch {
    // With storage switched off, they last as long as the page.
  }
}

export function resumeSending() {
  let saved = [];
  try {
    saved = JSON.parse(sessionStorage.getItem("outbox")) ?? [];
  } catch {
    // Nothing could be saved.
  }
  for (const entry of saved) {
    enqueue(entry).then((reply) => reply.ok || reply.declined || report(reply.message));
  }
}

// Resolves to the host's reply. Its `declined` means that a warning was answered with Cancel.
export function post(move, seat) {
  const last = waiting[waiting.length - 1];
  const envelope = { id: randomId(), prompt: link.view?.prompt, seat, code: link.code, move, accepts: "" };
  const gist = (one) => JSON.stringify([one.prompt, one.seat, one.code, one.move]);
  if (last && gist(last.envelope) === gist(envelope)) return last.reply; // A double tap is one move.
  return enqueue({ envelope, at: Date.now() });
}

let sending = Promise.resolve();
function enqueue(entry) {
  waiting.push(entry);
  entry.reply = sending.then(async () => {
    const reply = await deliver(entry);
    waiting.shift();
    outbox.isStuck &&= waiting.length > 0;
    save();
    page.redraw();
    const isOld = !reply.ok && Date.now() - entry.at > REPLY_MS && !entry.envelope.accepts;
    return isOld ? { ...reply, message: t("link.earlier_tap", { why: reply.message }) } : reply;
  });
  sending = entry.reply;
  save();
  page.redraw();
  return entry.reply;
}

async function deliver(entry) {
  for (;;) {
    if (isOfTheMoment(entry.envelope.move) && Date.now() - entry.at > MOMENT_MS)
      return { ok: false, message: t("link.too_late") };
    // Every try carries the same id, so the host makes the move once however many arrive.
    const reply = await tryOnce(entry.envelope);
    if (!reply || reply.reason === "too_fast") {
      await sleep(RETRY_MS);
      continue;
    }
    if (reply.reason !== "would_lose") return reply;
    if (!(await warn(reply.message, reply.label))) return { ...reply, declined: true };
    entry.envelope = { ...entry.envelope, id: randomId(), accepts: reply.message };
    save();
  }
}

async function tryOnce(envelope) {
  const options = { method: "POST", body: JSON.stringify(envelope) };
  const result = await fetchWithin(REPLY_MS, "/api/move", options).catch(() => null);
  if (outbox.isStuck !== !result) {
    outbox.isStuck = !result;
    page.redraw();
  }
  return result?.body;
}
