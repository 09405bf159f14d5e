// The finale goes back through the rounds, each with its best answer on its photo.

import { t } from "../../labels.js";
import { game, picture, view } from "../../party.js";
import { html, SeatName, useEffect, useState } from "../../ui.js";
import { SaveRound } from "./keepsake.js";
import { telling } from "./moment.js";
import { Caption } from "./reading.js";
import { MyHunches } from "./reveal.js";

const SLIDE_MS = 6000;
const HONORS = ["favorite", "crowd_favorite", "biggest_laugh"];

// An answer with several honors is shown once, with all of them.
function slidesOf(round) {
  const honors = HONORS.filter((honor) => round[honor]);
  return [...new Set(honors.map((honor) => round[honor]))].map((number) => ({
    round,
    answer: round.answers[number - 1],
    honors: honors.filter((honor) => round[honor] === number),
  }));
}

export function Replay() {
  const slides = game().rounds.flatMap(slidesOf);
  const isAnnouncing = Boolean(telling("win"));
  const [count, setCount] = useState(0);
  const [playing, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  useEffect(() => {
    const timer = playing && !isAnnouncing && setInterval(() => setCount((now) => now + 1), SLIDE_MS);
    return () => clearInterval(timer);
  }, [playing, isAnnouncing]);
  // The board has the stage while she announces the win.
  if (!slides.length || isAnnouncing) return null;
  const at = count % slides.length;
  const { round, answer, honors } = slides[at];
  const turn = (by) => setCount(at + slides.length + by);
  // Any tap stops the show, so that a round stays put for whoever wants to save it.
  return html`<section class="best-answers" aria-label=${t("awkward.replay.label")} onClick=${() => setPlaying(false)}>
    <figure key=${at}>
      <img src=${picture(round.card, "full")} alt=${view().cards[round.card]?.description ?? ""} />
      <figcaption>
        <p class="asked">${round.question}</p>
        <${Caption} text=${answer.text} />
        <p class="credit"><${SeatName} of=${answer.author} />${honors.map((honor) => html`<span>${t(`awkward.replay.honor.${honor}`)}</span>`)}</p>
      </figcaption>
    </figure>
    ${
      slides.length > 1 &&
      html`<div class="row">
        <button type="button" class="small" aria-label=${t("awkward.replay.back")} onClick=${() => turn(-1)}>‹ ${t("back")}</button>
        <span>${t("so_many_of", { count: at + 1, all: slides.length })}</span>
        <button type="button" class="small" aria-label=${t("awkward.replay.next")} onClick=${() => turn(1)}>${t("next")} ›</button>
      </div>`
    }
    ${
      view().me.person &&
      html`<${SaveRound} round=${round} />
        <${MyHunches} answers=${game().rounds.flatMap(({ answers }) => answers)}>${t("awkward.reveal.game_hunches")}<//>`
    }
  </section>`;
}
