// These parts say what is going on: whose turn it is, what the last one did, and whom it hurt.

import { t } from "../../labels.js";
import { game, offer, seat, view } from "../../party.js";
import { holder, preferences } from "../../preferences.js";
import { Chip, Cue, classes, faceOf, html, Picture, unlessCued } from "../../ui.js";
import { Card, Copy, cardName, kind } from "./cards.js";
import { currentTaps } from "./taps.js";

const Name = ({ of }) => html`<bdi>${seat(of).name}</bdi>`;

function instruction({ chosen, giving }) {
  const { phase, held } = game();
  if (phase === "swap") {
    return giving === undefined && offer("swap") ? t("feud.step.which_puzzle") : t("feud.step.swap");
  }
  if (offer("keep")) return t("feud.step.space");
  if (held) return offer("discard") ? t("feud.step.exchange_or_discard") : t("feud.step.exchange");
  if (!chosen) return offer("draw") ? t("feud.step.draw") : t("feud.step.lit");
  const lit = { take: t("feud.step.steal"), bring: t("feud.step.bring") };
  return lit[kind(chosen)] ?? t("feud.step.where");
}

function TimeLeft() {
  const { turns_left } = game();
  return turns_left > 0 && html` <small>${t("feud.turn.left", { count: turns_left })}</small>`;
}

// The recap is of the turn in play from when a card is picked up until the turn has been told.
const isCurrent = (recap) => recap?.seat === view().match.mover && game().phase !== "turn";
export const freshRecap = () => (isCurrent(game().last_turn) ? game().last_turn : null);

function Doing({ me }) {
  const { mover } = view().match;
  const { how, victim } = freshRecap() ?? {};
  if (!victim && mover === me) return t("feud.turn.yours");
  if (!victim) return t("feud.turn.theirs", { name: html`<${Name} of=${mover} />` });
  const names = { name: html`<${Name} of=${mover} />`, victim: html`<${Name} of=${victim} />` };
  return how === "stolen" ? t("feud.turn.robbed", names) : t("feud.turn.swapped", names);
}

// A hand points down at the lit cards, or an hourglass says to wait for this player.
const Rebus = ({ of }) =>
  html`<span class="rebus"><${Picture} of=${faceOf(of)} /><${Picture} of=${view().game_moves[of] ? "👇" : "⏳"} /></span>`;

export function Status({ taps }) {
  const { mover } = view().match;
  if (!mover) return null;
  const who = mover === holder() ? t("feud.turn.go") : html`<${Name} of=${mover} />:`;
  const words = view().game_moves[mover]
    ? html`${who} ${instruction(taps)}`
    : html`<${Doing} me=${view().me.seat} />`;
  return html`<p class="status">${preferences().pictures && html`<${Rebus} of=${mover} />`}<span class=${unlessCued()}>${words}<${TimeLeft} /></span></p>`;
}

export function Headline() {
  const { mover, last_round, lesson } = view().match;
  if (!mover) return html`<div class="headline"><h2>${t("feud.title")}</h2></div>`;
  return html`<div class=${classes("headline", lesson && "short")}>
    <h2 key=${mover} class="color-${seat(mover).color % 8}"><${Chip} of=${mover} /><span><${Doing} /></span></h2>
    <p>${last_round && html`<b>${t("screen.last_round")} </b>`}${view().game_moves[mover] && instruction(currentTaps())}<${TimeLeft} /></p>
  </div>`;
}

export function Held({ onAsk }) {
  const { held } = game();
  return (
    held && html`<div class="held" data-spot="held"><${Card} key=${held} card=${held} onAsk=${onAsk} /></div>`
  );
}

// The card in hand is shown large. Once it is down, the turn stays on show until the next card comes up.
export function Spotlight() {
  const { held, last_turn: turn } = game();
  const { event } = view().host;
  if (!held && event?.type === "new_action") {
    return html`<div class="spotlight"><p>${t("feud.table.action_card")}</p>
      <div class="held"><${Copy} key=${event.id} card=${event.variant} /></div></div>`;
  }
  const shown = (card, words, look) =>
    html`<figure class=${look}><${Copy} card=${card} /><figcaption>${words}</figcaption></figure>`;
  let cards = html`<p class="hint">${t("feud.rules.collect")}</p>`;
  if (held) cards = html`<${Held} />`;
  else if (turn) {
    const fate =
      { swapped: t("feud.fate.swapped"), moved: t("feud.fate.moved") }[turn.how] ?? t("feud.fate.kept");
    cards = html`<div class="recap-cards" key=${turn.seat + turn.card}>
      ${turn.kept && shown(turn.card, fate)}${turn.out && shown(turn.out, t("feud.fate.discarded"), "out")}
    </div>`;
  }
  return html`<div class="spotlight">
    ${turn && html`<p>${t(`feud.gain.${turn.how}`, { name: html`<${Name} of=${turn.seat} />` })}</p>`}${cards}
  </div>`;
}

const newsWords = ({ what, by, card }) =>
  t(`feud.news.${what}`, { name: html`<b><${Name} of=${by} /></b>`, card: cardName(card) });

const NEWS_CUES = { robbed: "🧲", swapped: "🔄", discarded: "🗑️", picked_up: "✋" };
const isBlow = ({ what }) => what === "robbed" || what === "swapped";

// A phone has room for two items, and a loss matters more than a piece that went by.
export function News({ of }) {
  const all = game().news[of] ?? [];
  const shown = [...all.filter(isBlow), ...all.filter((item) => !isBlow(item))].slice(0, 2);
  return html`<div class="news" aria-live="polite">
    ${shown.map(
      (item) => html`<div key=${item.what + item.by + item.card} class=${item.what}>
        <${Copy} card=${item.card} /><p><${Cue} of=${faceOf(item.by) + NEWS_CUES[item.what]} /> ${newsWords(item)}</p>
      </div>`,
    )}
  </div>`;
}
