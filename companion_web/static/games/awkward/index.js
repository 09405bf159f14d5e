// This draws Awkward Family Photos on a phone and on the table screen.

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
import { LastAnswers, LastResult, Scoring, Threats } from "./results.js";
import { Marks, Reveal } from "./reveal.js";
import { Description } from "./wordless.js";
import { Skipped, UnsentChange, Writers, Writing } from "./writing.js";

export { Replay } from "./replay.js";

export const title = "Awkward Family Photos";
export const tagline = "Write something funny. Guess who wrote what.";
export const goal = 5;
export const awards = {
  favorite: "Most favorites",
  crowd: "Voted funniest",
  mind_reader: "Mind reader",
  table_reader: "Read the table",
  mystery: "Master of disguise",
  laugh: "Biggest laugh",
};
export const takesNewPhotos = true;
export const glance = "Board";
export const Glance = () =>
  html`<${Board} /><${Threats} /><${LastAnswers} /><${SaveRound} round=${lastRound()} />`;
export const settings = {
  menu: {
    label: "Questions",
    choices: { classic: "Classic", kids: "Kids", cheeky: "Cheeky", ours: "Our own" },
  },
  filter: { label: "Family filter", choices: { with_kids: "With kids' questions", on: "On", off: "Off" } },
};

export const isThePunchline = () => ["reading", "reveal", "chips"].includes(game().phase);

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
  <li>See a photo, hear a question.</li>
  <li>Secretly type something funny.</li>
  <li>The roller picks a favorite, and guesses who wrote what.</li>
  <li>Five chips, or three in a row, wins!</li>
</ol>`;

const TooFewPlayers = () => html`<div class="paper stack">
  <h2>We need three seats</h2><p>Have someone join, or let a robot sit in.</p>
  <${Offer} type="add_bot" look="primary">Add a robot<//>
  <${Offer} type="last_round" fields=${{ on: true }}>Finish on most chips<//>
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
export const Phone = () => html`<div class="awkward-phone"><${PhoneStage} /></div>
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

export function Table() {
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
