// This draws Awkward Family Photos on a phone and on the table screen.

import { game, is, offer, offers, seat, send, sendOffer, view } from "../../party.js";
import { html, Offer, Photo, SeatName, Sheet, useState } from "../../ui.js";
import { Answers, LastAnswers } from "./answers.js";
import { Board } from "./board.js";
import { Skipped, Writers, Writing } from "./writing.js";

export const title = "Awkward Family Photos";
export const tagline = "Write something funny. Guess who wrote what.";
export const goal = 5;
export const awards = {
  favorite: "Crowd favorite",
  mind_reader: "Mind reader",
  mystery: "Master of disguise",
};
export const takesNewPhotos = true;
export const glance = "Board";
export const Glance = () => html`<${Board} /><${LastAnswers} />`;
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
  reading: "answers",
  favorite: "answers",
  guess: "answers",
  reveal: "answers",
};
const stage = () => STAGES[game().phase] ?? "board";

const Question = () =>
  game().question &&
  html`<h2 class="question" key=${game().number}><span class="die">${game().number}</span>${game().question}</h2>`;

const Rules = () => html`<ol class="paper steps">
  <li>See a photo, hear a question.</li>
  <li>Secretly type something funny.</li>
  <li>The roller picks a favorite, and guesses who wrote what.</li>
  <li>Five chips, or three in a row, wins!</li>
</ol>`;

function Picker({ button, title, type, label, look }) {
  const [open, setOpen] = useState(false);
  const choices = offers(type).filter(({ move }) => move.number);
  if (!choices.length) return null;
  return html`<button type="button" class="small" onClick=${() => setOpen(true)}>${button}</button>
    ${
      open &&
      html`<${Sheet} title=${title} onClose=${() => setOpen(false)}><div class=${look}>
        ${choices.map(
          (
            choice,
          ) => html`<button type="button" onClick=${() => sendOffer(choice).then(() => setOpen(false))}>
            ${label(choice.move.number)}
          </button>`,
        )}
      </div><//>`
    }`;
}

const Swaps = () => html`<div class="row swaps">
  <${Picker} button="Use a real die" title="What did you roll?" type="roll" look="numbers" label=${String} />
  <${Offer} type="new_question" fields=${{ number: null }} look="small">Different question<//>
  <${Picker} button="Pick a question" title="The menu" type="new_question" look="stack menu"
    label=${(number) => game().menu[number - 1]} />
  <${Offer} type="new_photo" look="small">Different photo<//>
</div>`;

function Roll() {
  const roll = offer("roll", { number: null });
  const mine = game().roller === view().me.seat;
  if (!roll)
    return html`<p class="status"><${SeatName} of=${game().roller} /> ${is(game().roller)} rolling</p>`;
  return html`<button type="button" class="primary big roll" onClick=${() => send(roll.move, roll.seat)}>
    <span class="die" aria-hidden="true">20</span>${mine ? "Roll!" : `Roll for ${seat(game().roller).name}`}
  </button>`;
}

const TooFewPlayers = () => html`<div class="paper stack">
  <h2>We need three seats</h2><p>Have someone join, or let a robot sit in.</p>
  <${Offer} type="add_bot" look="primary">Add a robot<//>
  <${Offer} type="last_round" fields=${{ on: true }}>Finish on most chips<//>
</div>`;

const PhaseNotice = () =>
  ({ opening: html`<${Rules} />`, short: html`<${TooFewPlayers} />` })[game().phase] ?? null;

export function Phone() {
  const { phase, card } = game();
  if (stage() === "board") return html`<${PhaseNotice} /><${Board} />`;
  if (stage() === "answers") {
    return html`<div class="recap"><${Photo} card=${card} /><${Question} /></div><${Skipped} /><${Answers} />`;
  }
  return html`<div class="phase-${phase}"><${Photo} card=${card} /></div><${Question} />
    ${phase === "roll" ? html`<${Roll} />` : html`<${Writing} />`}<${Swaps} />`;
}

export function Table() {
  const { phase, card } = game();
  return html`<div class="awkward stage-${stage()}">
    <div class="at-photo">${card && html`<${Photo} card=${card} />`}<${PhaseNotice} /></div>
    <div class="at-play" tabindex="0">
      ${stage() !== "board" && html`<${Question} />`}
      ${phase === "roll" && html`<${Roll} />`}
      ${phase === "write" && html`<${Writers} />`}
      ${stage() === "answers" ? html`<${Answers} onTable />` : html`<${Swaps} />`}
    </div>
    <div class="at-board"><${Board} /></div>
  </div>`;
}
