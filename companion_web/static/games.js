// The shell knows a game's page only through this file. What a page must give is in ../game-page.d.ts.

import { t } from "./labels.js";
import { page, view } from "./party.js";

/** @type {Map<string, Required<GamePage>>} */
const pages = new Map();
/** @type {Map<string, HTMLLinkElement>} */
const stylesheets = new Map();

/** @type {(given: GamePage) => Required<GamePage>} */
const withDefaults = (given) => ({
  Table: given.Phone,
  Glance: null,
  Headline: null,
  Replay: null,
  goal: null,
  photo: () => null,
  takesNewPhotos: false,
  isThePunchline: () => false,
  isWatching: () => false,
  ...given,
});

// If the module or its stylesheet fails to arrive, start.js reloads.
export async function loadGame(name) {
  if (stylesheets.has(name)) return;
  const href = `/static/games/${name}/style.css`;
  stylesheets.set(name, Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  document.head.append(stylesheets.get(name));
  try {
    pages.set(name, withDefaults((await import(`./games/${name}/index.js`)).default));
  } catch (error) {
    console.error(error);
    dispatchEvent(new Event("importfailed"));
  }
  page.redraw();
}

// Only one game's stylesheet is on at a time, so that a new game need not avoid the others' class names.
export function styleFor(game) {
  for (const [name, stylesheet] of stylesheets) {
    const media = name === game ? "all" : "not all";
    if (stylesheet.media !== media) stylesheet.media = media;
  }
}

export const hasArrived = (name) => pages.has(name);
export const inPlay = () => pages.get(view().match?.name);
export const titleOf = (name) => t(`${name}.title`);
export const taglineOf = (name) => t(`${name}.tagline`);
