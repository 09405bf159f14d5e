// While the roller picks and guesses, everyone else may guess too (AR23).
//
// The owner's answer is left out, so a look at this screen would give it away. It therefore opens only on
// a tap, and never stands beside the roller's buttons.

import { useWhispered } from "../../guide.js";
import { t } from "../../labels.js";
import { post } from "../../outbox.js";
import { reportOutcome } from "../../page.js";
import { game, page, seat, sendOffer, view } from "../../party.js";
import { classes, html, SeatName, useEffect, useState } from "../../ui.js";
import { hush } from "../../whisper.js";
import { Answers } from "./answers.js";
import { isWithRoller, noteWithRoller } from "./drafts.js";
import { Caption } from "./reading.js";
import { Cue, Ear, Face, goesByPictures, Named } from "./wordless.js";

// With fewer suspects there is nothing to guess.
const FEWEST_SUSPECTS = 2;

// Nobody waits for these moves, so one that comes after the lock has simply missed it.
async function sendQuietly(move) {
  const reply = await post(move);
  if (!["stale", "not_now"].includes(reply.reason)) reportOutcome(reply, "play along");
}

function WhoWroteIt({ answer, step, steps, along, onPick, onSkip }) {
  const named = Object.values(along.authors);
  return html`<h2 class="status"><${Cue} of="🕵" />${t("awkward.along.who")} <small>${t("so_many_of", { count: step, all: steps })}</small>
      <${Ear} text="${t("awkward.along.who")} “${answer.text}”" label=${t("awkward.along.hear")} />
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
    <button type="button" class="small" onClick=${onSkip}><${Cue} of="🤷" />${t("awkward.along.no_idea")}</button>`;
}

const Cards = ({ answers, along, onTap }) => html`<ul class="answers">
  ${answers.map(
    ({
      number,
      text,
    }) => html`<li key=${number} class=${classes("answer", number === along.funniest && "favorite")}>
      <button type="button" class="bare body" onClick=${() => onTap(number)}>
        ${number === along.funniest && html`<span role="img" aria-label=${t("awkward.along.funniest")}>😂</span>`}
        <bdi class="text">${text}</bdi>
        ${along.authors[number] && html`<span class="verdict"><${Face} of=${along.authors[number]} /><${SeatName} of=${along.authors[number]} />?</span>`}
      </button>
      <${Ear} text=${text} label=${t("awkward.pictures.hear", { words: text })} />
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
  // An answer heard late would be taken for the next one, or be overheard by the roller.
  useEffect(() => hush, [step]);
  const how = goesByPictures() && t("awkward.how.hunch");
  useWhispered(at >= 0 ? how : step && t("awkward.along.which"));
  if (at >= 0) {
    return html`<${WhoWroteIt} answer=${answers[at]} step=${at + 1} steps=${answers.length} along=${along}
      onPick=${(author) => make({ type: "hunch", answer: step, author })} onSkip=${next} />`;
  }
  if (step) {
    return html`<h2 class="status">
        <${Cue} of="😂" />${t("awkward.along.which")}<${Ear} text=${t("awkward.along.which")} label=${t("awkward.hear_what_to_do")} />
      </h2>
      <${Cards} answers=${answers} along=${{ ...along, authors: {} }}
        onTap=${(answer) => make({ type: "funniest", answer })} />`;
  }
  return html`<h2 class="status"><${Cue} of="✅" />${t("awkward.along.all_in")}</h2>
    <${Cards} answers=${answers} along=${along} onTap=${(number) => setSteps([number])} />
    <button type="button" class="small" onClick=${() => setSteps(["funniest"])}><${Cue} of="😂" />${t("awkward.along.change")}</button>`;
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
    return html`<section class="play-along stack" aria-label=${t("awkward.along.label")}><${PlayAlong} along=${along} />
      ${
        isShared
          ? html`<button type="button" class="lend" onClick=${handOver}><${Cue} of="🙈" />${t("awkward.along.hide_and_pass", { name: roller.name })}</button>`
          : html`<button type="button" class="small" onClick=${() => show("roller")}><${Cue} of="🙈" />${t("awkward.along.hide")}</button>`
      }
    </section>`;
  }
  if (mayPlay && showing === "asking") {
    return html`<div class="paper stack"><h2>${t("awkward.along.only_for", { name: html`<bdi>${me}</bdi>` })}</h2>
      <p>${t("awkward.along.would_spoil", { name: html`<bdi>${roller.name}</bdi>` })}
        <${Ear} text=${t("awkward.along.whose_phone", { name: me })} label=${t("awkward.hear_what_to_do")} />
      </p>
      <button type="button" class="primary" onClick=${handOver}><${Face} of=${roller.id} />${t("awkward.lend.it_is_me", { name: roller.name })}</button>
      <button type="button" onClick=${() => show("owner")}><${Face} of=${view().me.seat} />${t("awkward.along.alone", { name: me })}</button>
    </div>`;
  }
  return html`<${Answers} onMove=${onMove}>
    ${
      mayPlay &&
      (isShared
        ? html`<button type="button" class="small" onClick=${() => show("asking")}><${Cue} of="🕵" />${t("awkward.along.owner", { name: me })}</button>`
        : html`<button type="button" class="primary big join-in" onClick=${() => show("hunches")}>
            <${Cue} of="🕵" />${t("awkward.along.button")}<small>${t("awkward.along.hint")}</small>
          </button>`)
    }
  <//>`;
}
