// The page chooses a screen, and draws it again whenever the host sends a new view.

import { follow, isTableScreen, link } from "./connection.js";
import { ignoreSecondTaps } from "./double-taps.js";
import { keepWordsWhole } from "./fitting.js";
import { hasArrived, loadGame, styleFor } from "./games.js";
import { Join } from "./join.js";
import { loadLabels, t } from "./labels.js";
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
  styleFor(view?.match?.name);
  let screen = html`<${Screen} />`;
  if (failed || !view || !gameNames().every(hasArrived)) {
    screen = html`<main class="door"><h1>Party Host</h1><p>${t("join.wait")}</p></main>`;
  } else if (view.stranger && isTableScreen) {
    screen = html`<main class="door"><h1>${t("join.wrong_link")}</h1>
      <p>${t("join.right_link")}</p></main>`;
  } else if (view.stranger) {
    screen = html`<${Join} />`;
  }
  return html`${screen}<${Outage} /><${Warning} />`;
}

ignoreSecondTaps();
keepWordsWhole();
watchTextSize();
// Chrome 88 has no await outside a function.
loadLabels().then(() => {
  page.redraw = makeRedraw(App);
  page.redraw();
  resumeSending();
  retryFailedPictures();
  follow(() => {
    page.redraw();
    gameNames().forEach(loadGame);
  });
});
