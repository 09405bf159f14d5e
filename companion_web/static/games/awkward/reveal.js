// One answer at a time meets the roller's guess, waits, and then shows its author.

import { t } from "../../labels.js";
import { game, seat, view } from "../../party.js";
import { Chip, classes, html, Icon, SeatName } from "../../ui.js";
import { Caption } from "./reading.js";
import { Face } from "./wordless.js";

// Any more names than this would crowd out the author's.
const MOST_SLEUTHS_NAMED = 2;

function Sleuths({ sleuths }) {
  const Who = sleuths.length > MOST_SLEUTHS_NAMED ? Chip : SeatName;
  const names = sleuths.map((id) => seat(id).name).join(", ");
  return html`<li>${t("awkward.reveal.sleuths")}
    ${sleuths.map((id) => html`<${Who} of=${id} />`)}${Who === Chip && html`<span class="unseen">${names}</span>`}
  </li>`;
}

const Crowd = ({ sleuths, votes, fooled_everybody }) => html`<ul class="crowd">
  ${fooled_everybody && html`<li class="loud">${t("awkward.reveal.fooled")}</li>`}
  ${sleuths.length > 0 && html`<${Sleuths} sleuths=${sleuths} />`}
  ${votes > 0 && html`<li>😂 ${t("awkward.reveal.votes", { count: votes })}</li>`}
</ul>`;

function MyHunch({ sleuths, misled }) {
  const me = view().me.seat;
  if (sleuths.includes(me))
    return html`<p class="my-hunch right"><${Icon} name="check" />${t("awkward.reveal.you_knew")}</p>`;
  return misled[me]
    ? html`<p class="my-hunch wrong">${t("awkward.reveal.you_guessed", { name: html`<${SeatName} of=${misled[me]} />` })}</p>`
    : null;
}

export function MyHunches({ answers, children }) {
  const me = view().me.seat;
  const right = answers.filter(({ sleuths }) => sleuths.includes(me)).length;
  const all = right + answers.filter(({ misled }) => misled[me]).length;
  return (
    all > 0 &&
    html`<p class="my-hunch right">${t("awkward.reveal.hunches", { title: children, count: right, all })}</p>`
  );
}

function Author({ author, guess }) {
  if (!author) return html`<p class="unmasked waiting"><b class="mask">?</b></p>`;
  const right = author === guess;
  return html`<p key="out" class=${classes("unmasked", right ? "right" : "wrong")}>
    <b><${Icon} name=${right ? "check" : "close"} />${right ? t("awkward.reveal.yes") : t("awkward.reveal.no")}</b>
    <${Face} of=${author} /><${SeatName} of=${author} />
  </p>`;
}

// The marks stand in the order of the reveal, which keeps the favorite for last.
export function Marks({ answers, favorite }) {
  const inOrder = [...answers].sort((a, b) => Number(a.number === favorite) - Number(b.number === favorite));
  const right = answers.filter(({ author, guess }) => author === guess).length;
  return html`<span class="marks" role="img" aria-label=${t("awkward.reveal.right", { count: right })}>
    ${inOrder.map(({ author, guess }) => {
      if (!author) return html`<i />`;
      return html`<i class=${author === guess ? "right" : "wrong"}><${Icon} name=${author === guess ? "check" : "close"} /></i>`;
    })}
  </span>`;
}

export function Reveal({ onTable }) {
  const { answers, spotlight, favorite } = game();
  const answer = answers[spotlight - 1];
  if (!answer) return html`<p class="status fanfare">${t("awkward.reveal.time")}</p>`;
  return html`<div class=${classes("reveal", spotlight === favorite && "favorite")} key=${spotlight}>
    ${spotlight === favorite && html`<p class="status"><span class="star"><${Icon} name="star" /></span>${t("awkward.reveal.favorite")}</p>`}
    <${Caption} text=${answer.text} />
    <p class="guessed"><span>${t("awkward.reveal.was_it")}</span><span class="who"><${Chip} of=${answer.guess} /><bdi>${seat(answer.guess).name}?</bdi></span></p>
    <${Author} ...${answer} />
    ${!onTable && html`<${MyHunch} ...${answer} />`}
    <${Crowd} ...${answer} />
  </div>`;
}
