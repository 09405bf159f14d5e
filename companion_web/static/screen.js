// One frame goes around a game or the lobby, on a phone and on the table screen.

import { isTableScreen } from "./connection.js";
import { Download } from "./download.js";
import { Help } from "./help.js";
import { HostBar } from "./host-bar.js";
import { Invitation, Lobby, NextGame } from "./lobby.js";
import { AlbumLink, Menu } from "./menu.js";
import { Notices, useClaimOutcome } from "./notices.js";
import { names, offer, page, seat, sendOffer, view } from "./party.js";
import {
  Chip,
  ConfirmedOffer,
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
  const pages = match && page.games[match.name];
  const close = () => open(null);
  useLayoutEffect(() => void document.documentElement.classList.toggle("on-table", asTable), [asTable]);
  const scene = pages?.isWatching?.() ? "watching" : view().prompt;
  useLayoutEffect(() => void scrollTo(0, 0), [scene]);
  useClaimOutcome();

  let stage = html`<${Lobby} asTable=${asTable} />`;
  if (match) stage = asTable ? html`<${pages.Table} />` : html`<${pages.Phone} />`;
  return html`<div class=${asTable ? "table-screen" : "phone-screen"}>
    <header>
      ${asTable && match ? html`<${Scores} />` : html`<h1>${me.seat ? html`<${SeatName} of=${me.seat} />` : "Party Host"}</h1>`}
      ${match?.lesson && asTable && html`<${LessonBar} />`}
      ${!match?.lesson && offer("undo") && html`<${IconButton} icon="undo" label="Undo" onClick=${() => sendOffer(offer("undo"))} />`}
      ${
        match &&
        !asTable &&
        html`<button type="button" class="small" onClick=${() => open("glance")}>
          <${Icon} name="grid" />${pages.glance}
        </button>`
      }
      <${IconButton} icon="menu" label="Menu" onClick=${() => open("menu")} />
      <${Notices} />
    </header>
    <main>
      ${asTable && match && html`<h1 class="unseen">${pages.title}</h1>`}
      <p class="unseen" role="status">${view().cards[match?.game.card]?.description}</p>
      <div class="banners">
        ${
          paused &&
          html`<div class="banner"><p>${offer("start_fresh") ? "A game from last time is unfinished." : "Paused"}</p>
          <${Offer} type="resume" look="primary">Resume<//><${ConfirmedOffer} type="start_fresh" sure="Yes, drop it">Start fresh<//></div>`
        }
        ${!asTable && match && !match.winners && !match.lesson && !match.seats.includes(me.seat) && html`<${SpectatorNotice} />`}
        ${!asTable && match?.last_round && !match.winners && html`<p class="status">Last round!</p>`}
      </div>
      ${match?.lesson && !asTable && html`<${LessonBar} />`}
      ${match?.winners && html`<${Finale} />`}
      ${stage}
      ${asTable && html`<${Download} />`}
    </main>
    <${HostBar}>${asTable && match && html`<${Invitation} small />`}<//>
    ${sheet === "menu" && html`<${Menu} onClose=${close} onHelp=${() => open("help")} asTable=${asTable} setAsTable=${setAsTable} />`}
    ${sheet === "help" && html`<${Help} onClose=${close} />`}
    ${
      sheet === "glance" &&
      match &&
      html`<${Sheet} title=${pages.glance} onClose=${close}><${pages.Glance} /><${Scores} /><//>`
    }
  </div>`;
}

const SpectatorNotice = () =>
  html`<div class="banner"><p>You're watching for now. We'll deal you in when we can.</p></div>`;

const LessonBar = () => html`<div class="lesson-bar">
  <b>Step ${view().match.game.chapter} of ${view().match.game.chapters}</b>
  <${Offer} type="turn_page" fields=${{ by: -1 }} look="small">Back<//>
  <${Offer} type="turn_page" fields=${{ by: 1 }} look="small primary">Next<//>
  <${ConfirmedOffer} type="stop_teaching" look="small" sure="Yes, end the lesson">End lesson<//>
</div>`;

function Scores() {
  const { seats, scores, mover, name, last_round, winners } = view().match;
  const { goal } = page.games[name];
  return html`<ul class=${classes("scores", seats.length > 5 && "many")}>
    ${seats.map(
      (id) => html`<li key=${id} class=${classes(id === mover && !winners && "mover")}>
        <${Chip} of=${id} /><bdi>${seat(id).name}</bdi>
        <span class="pips" role="img" aria-label="${scores[id]} of ${goal}">
          ${Array.from({ length: goal }, (_, pip) => html`<i class=${classes(pip < scores[id] && "won")} />`)}
        </span>
      </li>`,
    )}
    ${last_round && !winners && html`<li class="mover"><b>Last round!</b></li>`}
  </ul>`;
}

function Finale() {
  const { winners, awards, name } = view().match;
  const [lobby, showLobby] = useState(false);
  return html`<section class="finale paper">
    <div class="confetti" aria-hidden="true">${Array.from({ length: 12 }, () => html`<i />`)}</div>
    <div class="row">${winners.map((id) => html`<${Chip} of=${id} />`)}</div>
    <h2>${winners.length ? `${names(winners)} won!` : "That's the game"}</h2>
    <ul class="awards">
      ${Object.entries(awards).map(([award, seats]) => html`<li><b>${page.games[name].awards[award]}:</b> ${names(seats)}</li>`)}
    </ul>
    <${Offer} type="start" look="primary">Play again<//>
    <div class="actions">
      <button type="button" onClick=${() => showLobby(true)}>Change game or players</button>
      ${view().has_album && html`<${AlbumLink} />`}
    </div>
    ${lobby && html`<${Sheet} title="Next game" onClose=${() => showLobby(false)}><${NextGame} /><//>`}
  </section>`;
}
