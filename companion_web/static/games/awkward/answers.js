// The answers are numbered, and gain the roller's favorite and guesses.

import { useWhispered } from "../../guide.js";
import { t } from "../../labels.js";
import { game, offer, offers, seat, send, sendOffer, view } from "../../party.js";
import { classes, html, Icon, IconButton, Offer, SeatName, useEffect, useRef, useState } from "../../ui.js";
import { named } from "./moment.js";
import { Cue, Ear, EarButton, Face, goesByPictures, listens, Named } from "./wordless.js";

function instruction() {
  const { phase, roller, answers } = game();
  const mine = roller === view().me.seat;
  const { name } = seat(roller);
  if (phase === "favorite") return mine ? t("awkward.guess.pick") : t("awkward.guess.picking", named(roller));
  if (answers.some(({ guess }) => !guess))
    return mine ? t("awkward.guess.who") : t("awkward.guess.guessing", named(roller));
  return mine ? t("awkward.guess.happy") : t("awkward.guess.ready", { name });
}

function howTo(asked) {
  if (!goesByPictures() || game().roller !== view().me.seat) return instruction();
  if (game().phase === "favorite") return t("awkward.how.favorite");
  return asked ? t("awkward.how.guess", { number: asked }) : t("awkward.how.lock");
}

export function Verdict({ guess, author }) {
  if (!author)
    return guess
      ? html`<span class="verdict guess" key=${guess}><${Face} of=${guess} /><${SeatName} of=${guess} />?</span>`
      : null;
  const right = guess === author;
  return html`<span class=${classes("verdict", right ? "right" : "wrong")}>
    <${Icon} name=${right ? "check" : "close"} /><span class="unseen">${right ? t("awkward.guess.right") : t("awkward.guess.wrong")}</span>
    ${!right && html`<s>${seat(guess).name}</s>`}<${SeatName} of=${author} />
  </span>`;
}

export const Star = () =>
  html`<span class="star" role="img" aria-label=${t("awkward.guess.favorite")}><${Icon} name="star" /></span>`;

function Answer({ answer, asked, open, onOpen, onMove }) {
  const { number, text } = answer;
  const { favorite, answers } = game();
  const item = useRef();

  const pick = offer("favorite", { answer: number });
  const guesses = offers("guess", { answer: number });
  // Only the guesser's page scrolls, so that "Play along" stays in sight on the others.
  const isMyNext = asked && guesses.length > 0;
  useEffect(() => {
    if (!isMyNext) return;
    item.current.scrollIntoView({ block: "nearest" });
    // The name that was just pressed has gone, and a keyboard would have to start again from the top.
    const hasLostFocus =
      document.activeElement === document.body || document.activeElement.closest(".suspects");
    if (hasLostFocus) item.current.querySelector("button").focus({ preventScroll: true });
  }, [isMyNext]);
  const tap = guesses.length ? () => onOpen(number) : pick && (() => onMove(pick));
  const body = html`<span class="number">${number}</span><bdi class="text">${text}</bdi>
    ${number === favorite && html`<${Star} />`}
    <${Verdict} ...${answer} />`;
  return html`<li ref=${item} class=${classes("answer", asked && "focus", number === favorite && "favorite")}>
    ${tap ? html`<button type="button" class="bare body" onClick=${tap}>${body}</button>` : html`<div class="body">${body}</div>`}
    ${
      listens()
        ? html`<${EarButton} text=${text} label=${t("awkward.guess.hear", { number })} />`
        : tap &&
          html`<${IconButton} icon="speaker" label=${t("awkward.guess.read_again", { number })}
            onClick=${() => send({ type: "read_again", answer: number })} />`
    }
    ${
      open &&
      guesses.length > 0 &&
      html`<div class="row suspects" role="group" aria-label=${t("awkward.guess.who_wrote", { number })}>
        ${guesses.map(
          (guess) => html`<${Named} key=${guess.move.author} of=${guess.move.author}><button type="button"
            class=${classes(answers.some((other) => other.guess === guess.move.author) && "named")}
            onClick=${() => onMove(guess).then(() => onOpen(null))}>
            <${Face} of=${guess.move.author} /><${SeatName} of=${guess.move.author} />
          </button><//>`,
        )}
        ${pick && number !== favorite && html`<${Offer} type="favorite" fields=${pick.move} look="small"><${Cue} of="⭐" />${t("awkward.guess.make_favorite")}<//>`}
      </div>`
    }
  </li>`;
}

// The more lines the answers take, the smaller they are set.
export function crowding() {
  const lines = game().answers.reduce((sum, { text }) => sum + Math.ceil(text.length / 22), 0);
  return classes(lines > 8 && "crowded", lines > 16 && "packed");
}

export function Answers({ onTable, onMove = sendOffer, children }) {
  const [tapped, tap] = useState(null);
  const { phase, answers } = game();
  const asked = phase === "guess" && (tapped ?? answers.find(({ guess }) => !guess)?.number);
  // The table screen is for reading, so its names wait for a click.
  const open = onTable ? phase === "guess" && tapped : asked;
  useWhispered(game().roller === view().me.seat && howTo(asked));

  return html`<p class="status">
      <${Cue} of=${phase === "favorite" ? "⭐" : "🕵"} />${instruction()}<${Ear} text=${howTo(asked)} label=${t("awkward.hear_what_to_do")} />
    </p>${children}
    <ol class=${classes("answers", crowding())}>
      ${answers.map(
        (answer) =>
          html`<${Answer} key=${answer.number} answer=${answer} asked=${answer.number === asked}
          open=${answer.number === open} onOpen=${tap} onMove=${onMove} />`,
      )}
    </ol>
    <${Offer} type="lock" look="primary big lock"><${Cue} of="🔒" />${t("awkward.guess.lock")}<//>`;
}
