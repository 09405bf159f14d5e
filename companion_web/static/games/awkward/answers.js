// The answers are numbered, and gain the roller's favorite and guesses.

import { useWhispered } from "../../guide.js";
import { game, is, offer, offers, seat, send, sendOffer, view } from "../../party.js";
import { classes, html, Icon, IconButton, Offer, SeatName, useEffect, useRef, useState } from "../../ui.js";
import { Cue, Ear, EarButton, Face, listens, Named } from "./wordless.js";

function instruction() {
  const { phase, roller, answers } = game();
  const mine = roller === view().me.seat;
  const { name } = seat(roller);
  if (phase === "favorite") return mine ? "Pick your favorite" : `${name} ${is(roller)} picking a favorite`;
  if (answers.some(({ guess }) => !guess))
    return mine ? "Who wrote it?" : `${name} ${is(roller)} guessing. Poker face!`;
  return mine ? "Happy with these? Tap one to change it." : `Ready to lock it in, ${name}?`;
}

export function Verdict({ guess, author }) {
  if (!author)
    return guess
      ? html`<span class="verdict guess" key=${guess}><${Face} of=${guess} /><${SeatName} of=${guess} />?</span>`
      : null;
  const right = guess === author;
  return html`<span class=${classes("verdict", right ? "right" : "wrong")}>
    <${Icon} name=${right ? "check" : "close"} /><span class="unseen">${right ? "Right:" : "Wrong:"}</span>
    ${!right && html`<s>${seat(guess).name}</s>`}<${SeatName} of=${author} />
  </span>`;
}

export const Star = () =>
  html`<span class="star" role="img" aria-label="Favorite"><${Icon} name="star" /></span>`;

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
        ? html`<${EarButton} text=${text} label="Hear number ${number}" />`
        : tap &&
          html`<${IconButton} icon="speaker" label="Read number ${number} again"
            onClick=${() => send({ type: "read_again", answer: number })} />`
    }
    ${
      open &&
      guesses.length > 0 &&
      html`<div class="row suspects" role="group" aria-label="Who wrote number ${number}?">
        ${guesses.map(
          (guess) => html`<${Named} key=${guess.move.author} of=${guess.move.author}><button type="button"
            class=${classes(answers.some((other) => other.guess === guess.move.author) && "named")}
            onClick=${() => onMove(guess).then(() => onOpen(null))}>
            <${Face} of=${guess.move.author} /><${SeatName} of=${guess.move.author} />
          </button><//>`,
        )}
        ${pick && number !== favorite && html`<${Offer} type="favorite" fields=${pick.move} look="small"><${Cue} of="⭐" />Make this my favorite<//>`}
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
  useWhispered(game().roller === view().me.seat && instruction());

  return html`<p class="status">
      <${Cue} of=${phase === "favorite" ? "⭐" : "🕵"} />${instruction()}<${Ear} text=${instruction()} label="Hear what to do" />
    </p>${children}
    <ol class=${classes("answers", crowding())}>
      ${answers.map(
        (answer) =>
          html`<${Answer} key=${answer.number} answer=${answer} asked=${answer.number === asked}
          open=${answer.number === open} onOpen=${tap} onMove=${onMove} />`,
      )}
    </ol>
    <${Offer} type="lock" look="primary big lock"><${Cue} of="🔒" />Lock it in<//>`;
}
