// This draws Awkward Family Photos on a phone and on the table screen.

import { t } from "../../labels.js";
import { game, picture } from "../../party.js";
import { background } from "../../pictures.js";
import { classes, html, Offer, Photo } from "../../ui.js";
import { Answers, crowding } from "./answers.js";
import { Board } from "./board.js";
import { SaveRound } from "./keepsake.js";
import { lastRound, telling } from "./moment.js";
import { Guessing } from "./play-along.js";
import { OpeningRoll, Question, Roll, Swaps } from "./question.js";
import { Reading } from "./reading.js";
import { Replay } from "./replay.js";
import { LastAnswers, LastResult, Scoring, Threats } from "./results.js";
import { Marks, Reveal } from "./reveal.js";
import { Description } from "./wordless.js";
import { Skipped, UnsentChange, Writers, Writing } from "./writing.js";

const STAGES = {
  roll: "photo",
  write: "photo",
  reading: "reading",
  favorite: "answers",
  guess: "answers",
  reveal: "reveal",
};
const stage = () => STAGES[game().phase] ?? "board";

const Rules = () => html`<ol class="paper steps">
  <li>${t("awkward.rules.see")}</li>
  <li>${t("awkward.rules.write")}</li>
  <li>${t("awkward.rules.guess")}</li>
  <li>${t("awkward.rules.win")}</li>
</ol>`;

const TooFewPlayers = () => html`<div class="paper stack">
  <h2>${t("awkward.short.title")}</h2><p>${t("awkward.short.hint")}</p>
  <${Offer} type="add_bot" look="primary">${t("add_robot")}<//>
  <${Offer} type="last_round" fields=${{ on: true }}>${t("awkward.short.finish")}<//>
</div>`;

function BesideTheBoard({ onTable }) {
  const { phase } = game();
  const opening = telling("opening_roll");
  if (phase === "opening") return opening ? html`<${OpeningRoll} ...${opening} />` : html`<${Rules} />`;
  if (phase === "short") return html`<${TooFewPlayers} />`;
  return phase !== "over" && html`<${Scoring} onTable=${onTable} />`;
}

function PhoneStage() {
  const { phase, card } = game();
  if (stage() === "board") return html`<${BesideTheBoard} /><${Board} /><${Threats} />`;
  if (stage() === "photo") {
    return html`<div class="phase-${phase}"><${Photo} card=${card} /></div><${Description} /><${Question} />
      ${phase === "roll" ? html`<${Roll} />` : html`<${Writing} />`}<${Swaps} />
      ${phase === "roll" && html`<${LastResult} />`}`;
  }
  if (phase === "reading") {
    return html`<div class="phase-reading"><${Question} /><${Photo} card=${card} /><${Reading} /></div><${Skipped} /><${UnsentChange} />`;
  }
  return html`<div class="recap"><${Photo} card=${card} /><${Question} /></div><${Skipped} /><${UnsentChange} />
    ${phase === "reveal" ? html`<${Reveal} /><${Marks} ...${game()} />` : html`<${Guessing} /><${Description} />`}`;
}

// The picture's sheet is outside the stage, so that it stays open while the game goes on.
const Phone = () => html`<div class="awkward-phone"><${PhoneStage} /></div>
  <${SaveRound} round=${game().phase === "roll" && lastRound()} />
  ${game().phase === "roll" && html`<${LastAnswers} />`}`;

function AtPlay() {
  const { phase } = game();
  if (phase === "roll") return html`<${Roll} /><${Swaps} /><${LastResult} /><${Threats} />`;
  if (phase === "write") return html`<${Question} /><${Writers} /><${Swaps} />`;
  if (phase === "reading") return html`<${Reading} />`;
  if (phase === "reveal") return html`<${Reveal} onTable /><${Marks} ...${game()} />`;
  return html`<${Answers} onTable />`;
}

function Table() {
  const { phase, card } = game();
  if (stage() === "board") {
    return html`<div class="awkward stage-board at-${phase}" key="board">
      <div class="at-news"><${BesideTheBoard} onTable /><${Threats} /></div>
      <div class="at-board"><${Board} /></div>
    </div>`;
  }
  return html`<div class=${classes("awkward", `stage-${stage()}`, `at-${phase}`, crowding() && "wordy")} key=${card}>
    <div class="at-photo" style=${{ "--backdrop": background(picture(card, "thumb")) }}>
      <${Photo} card=${card} />
    </div>
    ${stage() !== "photo" && html`<div class="at-question"><${Question} /></div>`}
    <div class="at-play" tabindex="0"><${AtPlay} /></div>
  </div>`;
}

const Glance = () => html`<${Board} /><${Threats} /><${LastAnswers} /><${SaveRound} round=${lastRound()} />`;

/** @type {GamePage} */
export default {
  Phone,
  Table,
  Glance,
  Replay,
  goal: 5,
  photo: () => game().card,
  takesNewPhotos: true,
  isThePunchline: () => ["reading", "reveal", "chips"].includes(game().phase),
};
