// The roller rolls the die for a question, and may swap the question or the photo.

import { useWhispered } from "../../guide.js";
import { t } from "../../labels.js";
import { game, offer, offers, seat, send, sendOffer, view } from "../../party.js";
import { html, Offer, SeatName, Sheet, useState } from "../../ui.js";
import { lengthOf, named, telling } from "./moment.js";
import { Cue, Ear } from "./wordless.js";

export const Die = ({ number }) => html`<span class="die"><b>${number}</b></span>`;

export const Question = () =>
  game().question &&
  html`<h2 class="question ${lengthOf(game().question)}" key=${game().number}>
    <${Die} number=${game().number} /><span>${game().question}</span>
    <${Ear} text=${game().question} label=${t("awkward.roll.hear")} />
  </h2>`;

export function Roll() {
  const { roller } = game();
  const rolled = telling("die_roll");
  const roll = offer("roll", { number: null });
  useWhispered(roll && !rolled && roller === view().me.seat && t("awkward.how.roll"));
  if (rolled) {
    return html`<div class="rolled" key=${rolled.id}><${Die} number=${rolled.number} />
      ${rolled.variant === "used" && html`<p class="status">${t("awkward.roll.used", { number: rolled.question })}</p>`}
    </div>`;
  }
  if (!roll)
    return html`<p class="status rolling">${t("awkward.roll.rolling", { ...named(roller), name: html`<${SeatName} of=${roller} />` })}</p>`;
  return html`<button type="button" class="primary big roll" onClick=${() => send(roll.move, roll.seat)}>
    <${Cue} of="🎲" /><span class="die" aria-hidden="true" />
    <span class="fit">${roller === view().me.seat ? t("awkward.roll.button") : t("awkward.roll.for", { name: seat(roller).name })}</span>
  </button>`;
}

export function OpeningRoll({ rounds, seat: first }) {
  return html`<div class="paper stack"><h2>${t("awkward.roll.first")}</h2><ul class="opening-roll">
    ${Object.entries(rounds[0]).map(
      ([id, number]) => html`<li key=${id} class=${id === first ? "highest" : ""}>
        <${Die} number=${number} /><${SeatName} of=${id} />
      </li>`,
    )}
  </ul></div>`;
}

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

export const Swaps = () => html`<div class="row swaps">
  <${Picker} button=${t("awkward.roll.real_die")} title=${t("awkward.roll.what")} type="roll" look="numbers" label=${String} />
  <${Offer} type="new_question" fields=${{ number: null }} look="small">${t("awkward.roll.new_question")}<//>
  <${Picker} button=${t("awkward.roll.pick_question")} title=${t("awkward.roll.menu")} type="new_question" look="stack menu"
    label=${(number) => game().menu[number - 1]} />
  <${Offer} type="new_photo" look="small">${t("awkward.roll.new_photo")}<//>
</div>`;
