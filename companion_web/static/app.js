// The page chooses a screen, and draws it again whenever the host sends a new view.

import { follow, isTableScreen, link } from "./connection.js";
import { ignoreSecondTaps } from "./double-taps.js";
import { keepWordsWhole } from "./fitting.js";
import { Join } from "./join.js";
import { Outage } from "./outage.js";
import { resumeSending } from "./outbox.js";
import { page } from "./page.js";
import { retryFailedPictures } from "./pictures.js";
import { makeRedraw } from "./recovery.js";
import { Screen } from "./screen.js";
import { watchTextSize } from "./text-size.js";
import { html } from "./ui.js";
import { Warning } from "./warning.js";

const gameNames = () => link.view?.choices?.game ?? [];

function App({ failed }) {
  const { view } = link;
  let screen = html`<${Screen} />`;
  if (failed || !view || !gameNames().every((name) => page.games[name])) {
    screen = html`<main class="door"><h1>Party Host</h1><p>One moment…</p></main>`;
  } else if (view.stranger && isTableScreen) {
    screen = html`<main class="door"><h1>This link is not for this party</h1>
      <p>Open the “Table screen” link that the host printed.</p></main>`;
  } else if (view.stranger) {
    screen = html`<${Join} />`;
  }
  return html`${screen}<${Outage} /><${Warning} />`;
}

// A game's page is the module and the stylesheet of its name. If either fails to arrive, start.js reloads.
const requested = new Set();
async function loadGame(name) {
  if (requested.has(name)) return;
  requested.add(name);
  const href = `/static/games/${name}/style.css`;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  try {
    page.games[name] = await import(`./games/${name}/index.js`);
  } catch (error) {
    console.error(error);
    dispatchEvent(new Event("importfailed"));
  }
  page.redraw();
}

ignoreSecondTaps();
keepWordsWhole();
watchTextSize();
page.redraw = makeRedraw(App);
page.redraw();
resumeSending();
retryFailedPictures();
follow(() => {
  page.redraw();
  gameNames().forEach(loadGame);
});
