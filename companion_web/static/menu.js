// The menu holds everything else, so that the screen shows only the one thing to do just now.

import { isTableScreen, token } from "./connection.js";
import { Invitation, Settings } from "./lobby.js";
import { offers, seat, send, view } from "./party.js";
import { People } from "./people.js";
import { SwitchesButton } from "./switches.js";
import { html, Offer, Sheet } from "./ui.js";

export const AlbumLink = () =>
  html`<a class="button" href="/api/album?token=${token}" download>Save the album</a>`;

export function Menu({ onClose, onOpen, asTable, setAsTable }) {
  const action = (label, act) =>
    html`<button type="button" onClick=${() => [act(), onClose()]}>${label}</button>`;
  const ask = (label, type) => action(label, () => send({ type }));
  return html`<${Sheet} title="Menu" onClose=${onClose}>
    ${!isTableScreen && html`<${SwitchesButton} onClick=${() => onOpen("switches")} />`}
    <div class="actions">
      ${ask("Repeat", "repeat")}${ask("Help", "help")}${ask("What can I do?", "options")}${ask("Why?", "why")}
      <button type="button" onClick=${() => onOpen("help")}>How to play</button>${view().match && ask("Say the score", "score")}
      ${view().match?.game.card && ask("Describe the photo", "describe")}
      <${Offer} type="pause" after=${onClose}>Pause<//>
      <${Offer} type="resume" after=${onClose}>Resume<//>
      ${offers("skip").map(({ move }) => html`<${Offer} key=${move.seat} type="skip" fields=${move} after=${onClose}>Skip ${seat(move.seat).name}<//>`)}
      <${Offer} type="last_round" fields=${{ on: true }} after=${onClose}>Last round<//>
      <${Offer} type="last_round" fields=${{ on: false }} after=${onClose}>Keep playing<//>
      <${Offer} type="end_game" after=${onClose}>End the game<//>
      ${view().has_album && html`<${AlbumLink} />`}
      ${!isTableScreen && action(asTable ? "Back to my phone" : "Show the table screen", () => setAsTable(!asTable))}
    </div>
    <h3>At the table</h3>
    <p class="hint">Tap a name to team up, rename or leave.</p>
    <${People} />
    <${Settings} />
    <${Invitation} />
  <//>`;
}
