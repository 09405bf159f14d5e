// One frame goes around a game or the lobby, on a phone and on the table screen.

import { isTableScreen } from "./connection.js";
import { Download } from "./download.js";
import { inPlay, titleOf } from "./games.js";
import { useReadyToWhisper } from "./guide.js";
import { Help } from "./help.js";
import { HostBar } from "./host-bar.js";
import { list, t } from "./labels.js";
import { Latecomer } from "./latecomers.js";
import { ChangeGame, Invitation, Lobby } from "./lobby.js";
import { AlbumLink, Menu } from "./menu.js";
import { NameSound } from "./name-sound.js";
import { Notices, useClaimOutcome } from "./notices.js";
import { offer, page, seat, sendOffer, view } from "./party.js";
import { Podium } from "./podium.js";
import { preferences } from "./preferences.js";
import { Reactions } from "./reactions.js";
import { Switches, SwitchesButton } from "./switches.js";
import { enlarge } from "./text-size.js";
import {
  Chip,
  Cue,
  classes,
  html,
  Icon,
  IconButton,
  Offer,
  SeatName,
  Sheet,
  useLayoutEffect,
  useState,
} from "./ui.js";

export function Screen() {
  const [asTable, setAsTable] = useState(isTableScreen);
  const [sheet, open] = useState(null);
  const { match, me, paused } = view();
  const pages = inPlay();
  const close = () => open(null);
  useLayoutEffect(() => void document.documentElement.classList.toggle("on-table", asTable), [asTable]);
  const { large_text, pictures } = preferences();
  useLayoutEffect(() => enlarge(large_text && !asTable), [large_text, asTable]);
  useReadyToWhisper();
  const scene = pages?.isWatching() ? "watching" : view().prompt;
  useLayoutEffect(() => void scrollTo(0, 0), [scene, page.borrower, match?.name]);
  useClaimOutcome();

  const glance = pages?.Glance ? t(`${match.name}.glance`) : t("screen.scores");
  const switches = html`<${SwitchesButton} onClick=${() => open("switches")} />`;
  let stage = html`<${Lobby} asTable=${asTable} />`;
  if (match) stage = asTable ? html`<${pages.Table} />` : html`<${pages.Phone} />`;
  return html`<div class=${asTable ? "table-screen" : classes("phone-screen", pictures && "by-pictures")}>
    <header>
      ${asTable && match ? html`<${(!match.winners && pages.Headline) || Scores} />` : html`<h1>${me.seat ? html`<${SeatName} of=${me.seat} />` : "Party Host"}</h1>`}
      ${match?.lesson && asTable && html`<${LessonBar} />`}
      ${!match?.lesson && offer("undo") && html`<${IconButton} icon="undo" label=${t("screen.undo")} onClick=${() => sendOffer(offer("undo"))} />`}
      ${
        match &&
        !asTable &&
        html`<button type="button" class="small" onClick=${() => open("glance")}>
          <${Icon} name="grid" /><span class=${page.isLarge ? "unseen" : ""}>${glance}</span>
        </button>`
      }
      <${IconButton} icon="menu" label=${t("menu.title")} onClick=${() => open("menu")} />
      <${Notices} />
    </header>
    <main>
      ${asTable && match && html`<h1 class="unseen">${titleOf(match.name)}</h1>`}
      <p class="unseen" role="status">${view().cards[pages?.photo()]?.description}</p>
      <div class="banners">
        ${
          paused &&
          html`<div class="banner"><p>${offer("start_fresh") ? t("screen.unfinished") : t("screen.paused")}</p>
          <${Offer} type="resume" look="primary"><${Cue} of="▶️" />${t("menu.resume")}<//><${Offer} type="start_fresh">${t("screen.start_fresh")}<//></div>`
        }
        ${!asTable && html`<${Latecomer} />`}
        ${!asTable && match?.last_round && !match.winners && html`<p class="status">${t("screen.last_round")}</p>`}
      </div>
      ${!asTable && html`<${NameSound} />`}
      ${match?.lesson && !asTable && html`<${LessonBar} />`}
      ${match?.winners && html`<${Finale} asTable=${asTable} />`}
      ${match?.winners && pages.Replay && html`<div class="replay-room"><${pages.Replay} asTable=${asTable} /></div>`}
      ${!asTable && !match && switches}
      ${stage}
      ${!asTable && match && !match.seats.includes(me.seat) && switches}
      ${asTable && html`<${Download} />`}
    </main>
    <${HostBar}><${Reactions} />${asTable && match && html`<${Invitation} small />`}<//>
    ${sheet === "menu" && html`<${Menu} onClose=${close} onOpen=${open} asTable=${asTable} setAsTable=${setAsTable} />`}
    ${sheet === "switches" && html`<${Sheet} title=${t("switches.title")} onClose=${close}><${Switches} /><//>`}
    ${sheet === "help" && html`<${Help} onClose=${close} />`}
    ${
      sheet === "glance" &&
      match &&
      html`<${Sheet} title=${glance} onClose=${close}>${pages.Glance && html`<${pages.Glance} />`}<${Scores} /><//>`
    }
  </div>`;
}

const LessonBar = () => html`<div class="lesson-bar">
  <b>${t("lesson.step", { step: view().match.game.chapter, steps: view().match.game.chapters })}</b>
  <${Offer} type="turn_page" fields=${{ by: -1 }} look="small"><${Cue} of="⬅️" />${t("back")}<//>
  <${Offer} type="turn_page" fields=${{ by: 1 }} look="small primary"><${Cue} of="➡️" />${t("next")}<//>
  <${Offer} type="stop_teaching" look="small">${t("lesson.end")}<//>
</div>`;

const Pips = ({ won, goal }) =>
  html`<span class="pips" role="img" aria-label=${t("so_many_of", { count: won, all: goal })}>
    ${Array.from({ length: goal }, (_, pip) => html`<i class=${classes(pip < won && "won")} />`)}
  </span>`;

function Scores() {
  const { seats, scores, mover, last_round, winners } = view().match;
  const { goal } = inPlay();
  return html`<ul class=${classes("scores", seats.length > 5 && "many")}>
    ${seats.map(
      (id) => html`<li key=${id} class=${classes(id === mover && !winners && "mover")}>
        <${Chip} of=${id} /><bdi>${seat(id).name}</bdi>
        ${goal ? html`<${Pips} won=${scores[id]} goal=${goal} />` : html`<b>${scores[id]}</b>`}
      </li>`,
    )}
    ${last_round && !winners && html`<li class="mover"><b>${t("screen.last_round")}</b></li>`}
  </ul>`;
}

// Each name is set apart, or two that run right to left would trade places round their comma.
const Names = ({ of }) => list(of.map((name) => html`<bdi>${name}</bdi>`));

function Finale({ asTable }) {
  const { winners, winner_names, award_names, name } = view().match;
  // A seat may have changed hands since, and then its chip would be someone else's.
  const isStillTheirs = (id) => seat(id)?.people.every((person) => winner_names.includes(person.name));
  const mentions = [winner_names, ...Object.values(award_names)].flat().length;
  // A long list of winners or awards needs the podium's room.
  const hasRoom = mentions <= 10 && winner_names.length <= 3;
  const hasPodium = asTable && hasRoom && winners.length > 0 && winners.every(isStillTheirs);
  return html`<section class=${classes("finale paper", mentions > 6 && "crowded")}>
    <div class="confetti" aria-hidden="true">${Array.from({ length: 12 }, () => html`<i />`)}</div>
    <div class="row">${winners.length > 0 && html`<${Cue} of="🏆" />`}${winners.filter(isStillTheirs).map((id) => html`<${Chip} of=${id} />`)}</div>
    ${hasPodium && html`<${Podium} />`}
    <h2>${winner_names.length ? t("finale.won", { names: html`<${Names} of=${winner_names} />`, count: winner_names.length }) : t("finale.no_winner")}</h2>
    <ul class="awards" tabindex="0">
      ${Object.entries(award_names).map(([award, names]) => html`<li><b>${t(`${name}.awards.${award}`)}:</b> <${Names} of=${names} /></li>`)}
    </ul>
    <${Offer} type="start" look="primary"><${Cue} of="🔁" />${t("finale.again")}<//>
    <div class="actions">
      <${ChangeGame} />
      ${view().has_album && html`<${AlbumLink} />`}
    </div>
  </section>`;
}
