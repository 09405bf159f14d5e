// While the roller picks and guesses, everyone else may guess too (AR23).
//
// The owner's answer is left out, so a look at this screen would give it away. It therefore opens only on
// a tap, and never stands beside the roller's buttons.

import { post } from "../../outbox.js";
import { reportOutcome } from "../../page.js";
import { game, page, seat, sendOffer, view } from "../../party.js";
import { classes, html, SeatName, useEffect, useState } from "../../ui.js";
import { Answers } from "./answers.js";
import { isWithRoller, noteWithRoller } from "./drafts.js";
import { Caption } from "./reading.js";
import { Cue, Ear, Face, Named } from "./wordless.js";

// With fewer suspects there is nothing to guess.
const FEWEST_SUSPECTS = 2;

// Nobody waits for these moves, so one that comes after the lock has simply missed it.
async function sendQuietly(move) {
  const reply = await post(move);
  if (!["stale", "not_now"].includes(reply.reason)) reportOutcome(reply, "play along");
}

function WhoWroteIt({ answer, step, steps, along, onPick, onSkip }) {
  const named = Object.values(along.authors);
  return html`<h2 class="status"><${Cue} of="🕵" />Who wrote this? <small>${step} of ${steps}</small>
      <${Ear} text="Who wrote this? “${answer.text}”" label="Hear this answer" />
    </h2>
    <${Caption} key=${answer.number} text=${answer.text} />
    <div class="hunch-names">
      ${along.suspects.map(
        (
          id,
        ) => html`<${Named} key=${id} of=${id}><button type="button" class=${classes(named.includes(id) && "named")}
          onClick=${() => onPick(id)}><${Face} of=${id} /><${SeatName} of=${id} /></button><//>`,
      )}
    </div>
    <button type="button" class="small" onClick=${onSkip}><${Cue} of="🤷" />No idea</button>`;
}

const Cards = ({ answers, along, onTap }) => html`<ul class="answers">
  ${answers.map(
    ({
      number,
      text,
    }) => html`<li key=${number} class=${classes("answer", number === along.funniest && "favorite")}>
      <button type="button" class="bare body" onClick=${() => onTap(number)}>
        ${number === along.funniest && html`<span role="img" aria-label="Funniest">😂</span>`}
        <bdi class="text">${text}</bdi>
        ${along.authors[number] && html`<span class="verdict"><${Face} of=${along.authors[number]} /><${SeatName} of=${along.authors[number]} />?</span>`}
      </button>
      <${Ear} text=${text} label="Hear “${text}”" />
    </li>`,
  )}
</ul>`;

function PlayAlong({ along }) {
  const answers = game().answers.filter(({ number }) => number !== along.own);
  // The steps move on at the tap, without waiting for the host.
  const [steps, setSteps] = useState(() => [
    ...answers.map(({ number }) => number).filter((number) => !along.authors[number]),
    ...(along.funniest ? [] : ["funniest"]),
  ]);
  const [step, ...later] = steps;
  useEffect(() => void scrollTo(0, 0), [step]);
  const next = () => setSteps(later);
  const make = (move) => [sendQuietly(move), next()];
  const at = answers.findIndex(({ number }) => number === step);
  if (at >= 0) {
    return html`<${WhoWroteIt} answer=${answers[at]} step=${at + 1} steps=${answers.length} along=${along}
      onPick=${(author) => make({ type: "hunch", answer: step, author })} onSkip=${next} />`;
  }
  if (step) {
    return html`<h2 class="status">
        <${Cue} of="😂" />Which is the funniest?<${Ear} text="Which is the funniest?" label="Hear what to do" />
      </h2>
      <${Cards} answers=${answers} along=${{ ...along, authors: {} }}
        onTap=${(answer) => make({ type: "funniest", answer })} />`;
  }
  return html`<h2 class="status"><${Cue} of="✅" />All in! Tap one to change it.</h2>
    <${Cards} answers=${answers} along=${along} onTap=${(number) => setSteps([number])} />
    <button type="button" class="small" onClick=${() => setSteps(["funniest"])}><${Cue} of="😂" />Change the funniest</button>`;
}

export function Guessing() {
  const [showing, show] = useState("roller");
  const along = view().play_along;
  const roller = seat(game().roller);
  const isShared = !roller.bot && !roller.people.some(({ phone }) => phone);
  const me = seat(view().me.seat).people.find(({ id }) => id === view().me.person)?.name;
  const handOver = () => [noteWithRoller(), page.redraw()];
  const onMove = (offer) => {
    if (isShared) handOver();
    return sendOffer(offer);
  };
  const mayPlay = along?.suspects.length >= FEWEST_SUSPECTS && !isWithRoller();

  if (mayPlay && (showing === "owner" || (showing === "hunches" && !isShared))) {
    return html`<section class="play-along stack" aria-label="Playing along"><${PlayAlong} along=${along} />
      ${
        isShared
          ? html`<button type="button" class="lend" onClick=${handOver}><${Cue} of="🙈" />Hide this, and pass the phone to ${roller.name}</button>`
          : html`<button type="button" class="small" onClick=${() => show("roller")}><${Cue} of="🙈" />Hide my guesses</button>`
      }
    </section>`;
  }
  if (mayPlay && showing === "asking") {
    return html`<div class="paper stack"><h2>For <bdi>${me}</bdi> only</h2>
      <p>This would spoil the round for <bdi>${roller.name}</bdi>. Who has the phone?
        <${Ear} text="This is for ${me} only. Who has the phone?" label="Hear what to do" />
      </p>
      <button type="button" class="primary" onClick=${handOver}><${Face} of=${roller.id} />I'm ${roller.name}</button>
      <button type="button" onClick=${() => show("owner")}><${Face} of=${view().me.seat} />I'm ${me}, and nobody's looking</button>
    </div>`;
  }
  return html`<${Answers} onMove=${onMove}>
    ${
      mayPlay &&
      (isShared
        ? html`<button type="button" class="small" onClick=${() => show("asking")}><${Cue} of="🕵" />${me}: play along</button>`
        : html`<button type="button" class="primary big join-in" onClick=${() => show("hunches")}>
            <${Cue} of="🕵" />Play along!<small>Guess who wrote what, in secret</small>
          </button>`)
    }
  <//>`;
}
