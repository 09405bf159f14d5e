// Pixie says a text on this phone alone, quietly, for a phone held to the ear.

import { inMyLanguage, token } from "./connection.js";
import { t } from "./labels.js";
import { dismiss, report } from "./page.js";

const SILENCE = "data:audio/wav;base64,UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQQAAAAAAAAA";
const LONGEST = 500;
const WAIT_MS = 45_000;

// iOS lets an element play unasked once a tap has started it, so one element plays every whisper.
const player = new Audio();
let isUnlocked = false;
let current = null;

function unlock() {
  if (isUnlocked || player.src.startsWith("blob:")) return;
  player.src = SILENCE;
  player.play().then(
    () => {
      isUnlocked = true;
    },
    () => {},
  );
}

// A page that will whisper without being asked calls this first, so that any tap lets it.
export const expectWhispers = () => addEventListener("click", unlock, true);

// The sound is thrown away too, so that whoever holds the phone next cannot play it again.
export function hush() {
  current?.abort();
  current = null;
  if (!player.src.startsWith("blob:")) return;
  URL.revokeObjectURL(player.src);
  player.removeAttribute("src");
  player.load();
}

// It takes the place of any whisper before it, and resolves to whether it was heard to its end.
export async function whisper(text) {
  hush();
  unlock();
  const mine = new AbortController();
  current = mine;
  const sound = await fetchSound(text, mine);
  if (current !== mine || !sound) return false;
  player.src = URL.createObjectURL(sound);
  const wasHeard = await new Promise((resolve) => {
    player.onended = () => resolve(true);
    mine.signal.onabort = () => resolve(false);
    player.play().catch(() => resolve(false));
  });
  if (current === mine) hush();
  return wasHeard;
}

async function fetchSound(text, mine) {
  const timer = setTimeout(() => mine.abort(), WAIT_MS);
  try {
    const response = await fetch(inMyLanguage("/api/whisper"), {
      method: "POST",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify({ text: [...text].slice(0, LONGEST).join("") }),
      signal: mine.signal,
    });
    if (response.ok) {
      dismiss("whisper");
      return await response.blob();
    }
    const { message, reason } = await response.json();
    if (current === mine && reason !== "overtaken") report(message, "whisper");
  } catch {
    if (current === mine) report(t("link.unreachable"), "whisper");
  } finally {
    clearTimeout(timer);
  }
  return null;
}

document.addEventListener("visibilitychange", () => document.hidden && hush());
