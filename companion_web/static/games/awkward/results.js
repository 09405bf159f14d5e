// Who earned what is always written out, because she leaves it unsaid once the table knows the game.

import { t } from "../../labels.js";
import { game, offer, view } from "../../party.js";
import { classes, html, SeatName } from "../../ui.js";
import { Star, Verdict } from "./answers.js";
import { lastRound, named, telling } from "./moment.js";
import { Marks, MyHunches } from "./reveal.js";
import { Ear } from "./wordless.js";

const Result = ({ of, look, children }) =>
  html`<li class=${classes("result", look)}><${SeatName} of=${of} /><span class="what">${children}</span></li>`;

// Authors of the same words roll for the chip, so the board knows best who has it.
function FavoritesChip({ space }) {
  const owner = game().chips[space];
  const stays = telling("favorite_chip")?.variant === "stays";
  return (
    owner &&
    html`<${Result} of=${owner} look="earned"><${Star} />${stays ? t("awkward.result.stays") : t("awkward.result.chip")}<//>`
  );
}

function Tally() {
  const { roller, right, needed } = game().last_result;
  const earned = right >= needed;
  return html`<${Result} of=${roller} look=${earned && "earned"}>
    <span>${earned ? t("awkward.result.earned", { count: right }) : t("awkward.result.missed", { count: right, needed })}</span>
    ${lastRound() && html`<${Marks} ...${lastRound()} />`}
  <//>`;
}

function CrowdsPick() {
  const { answers, crowd_favorite, favorite } = lastRound() ?? {};
  if (!crowd_favorite) return null;
  return html`<${Result} of=${answers[crowd_favorite - 1].author}>
    😂 ${crowd_favorite === favorite ? t("awkward.result.crowd_too") : t("awkward.result.crowd_own")}
  <//>`;
}

function BestReader() {
  const found = lastRound()?.answers.flatMap(({ sleuths }) => sleuths) ?? [];
  const count = (id) => found.filter((other) => other === id).length;
  const [best, next] = [...new Set(found)].sort((a, b) => count(b) - count(a));
  if (!best || count(best) === count(next)) return null;
  return html`<${Result} of=${best}>🔍 ${t("awkward.result.reader", { count: count(best) })}<//>`;
}

export function Scoring({ onTable }) {
  const { phase, roller, answers, space, last_result } = game();
  const bump = telling("bump");
  if (phase === "place") {
    const mine = roller === view().me.seat && !onTable;
    return html`<p class="status fanfare">${mine ? t("awkward.board.place") : t("awkward.board.placing", named(roller))}
        ${offer("place") && html`<${Ear} text=${t("awkward.board.how")} label=${t("awkward.hear_what_to_do")} />`}
      </p>
      ${onTable && last_result && html`<ul class="results"><${FavoritesChip} space=${space} /><${Tally} /></ul>`}
      ${!onTable && html`<${MyHunches} answers=${answers}>${t("awkward.reveal.your_hunches")}<//>`}`;
  }
  if (bump)
    return html`<ul class="results"><${Result} of=${bump.seat} look="bumped">${t("awkward.result.bumped", { space: bump.space })}<//></ul>`;
  // A round that was called off has no result, and the last one's would be mistaken for it.
  if (!last_result || !answers.some(({ author }) => author)) return null;
  return html`<ul class="results">
    <${FavoritesChip} space=${space} /><${Tally} />${onTable && html`<${CrowdsPick} /><${BestReader} />`}
  </ul>`;
}

// The next photo follows the scoring closely, so the result stays until the die is rolled.
export function LastResult() {
  const { board } = game();
  if (!lastRound() || telling("die_roll")) return null;
  const space = Object.keys(board).find((one) => board[one] === lastRound().card);
  return html`<div class="last-result"><h2>${t("awkward.result.before")}</h2>
    <ul class="results"><${FavoritesChip} space=${space} /><${Tally} /><${CrowdsPick} /><${BestReader} /></ul>
  </div>`;
}

export function Threats() {
  const { threats, phase } = game();
  const seats = [...new Set(threats.map((threat) => threat.seat))];
  if (phase === "over" || !seats.length || telling("die_roll")) return null;
  return html`<p class="threats">${t("awkward.result.threats")} ${seats.map((id) => html`<${SeatName} of=${id} />`)}</p>`;
}

// The last round's answers stay at hand for whoever missed the reveal.
export const LastAnswers = () =>
  game().last_answers.length > 0 &&
  html`<h2 class="status">${t("awkward.reveal.last")}</h2>
    <${MyHunches} answers=${game().last_answers}>${t("awkward.reveal.your_hunches")}<//>
    <ol class="answers">
      ${game().last_answers.map(
        (answer) =>
          html`<li class="answer"><div class="body"><bdi class="text">${answer.text}</bdi><${Verdict} ...${answer} /></div></li>`,
      )}
    </ol>`;
