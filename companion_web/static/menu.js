// The menu holds everything else, so that the screen shows only the one thing to do just now.

import { inMyLanguage, isTableScreen, token } from "./connection.js";
import { inPlay } from "./games.js";
import { t } from "./labels.js";
import { Languages } from "./languages.js";
import { Invitation, Settings } from "./lobby.js";
import { offers, seat, send, view } from "./party.js";
import { People } from "./people.js";
import { SwitchesButton } from "./switches.js";
import { html, Offer, Sheet } from "./ui.js";

export const AlbumLink = () =>
  html`<a class="button" href=${inMyLanguage(`/api/album?token=${token}`)} download>${t("menu.album")}</a>`;

export function Menu({ onClose, onOpen, asTable, setAsTable }) {
  const action = (label, act) =>
    html`<button type="button" onClick=${() => [act(), onClose()]}>${label}</button>`;
  const ask = (label, type) => action(label, () => send({ type }));
  return html`<${Sheet} title=${t("menu.title")} onClose=${onClose}>
    ${!isTableScreen && html`<${SwitchesButton} onClick=${() => onOpen("switches")} />`}
    <${Languages} />
    <div class="actions">
      ${ask(t("bar.repeat"), "repeat")}${ask(t("menu.help"), "help")}${ask(t("menu.options"), "options")}${ask(t("menu.why"), "why")}
      <button type="button" onClick=${() => onOpen("help")}>${t("menu.how_to_play")}</button>${view().match && ask(t("menu.score"), "score")}
      ${inPlay()?.photo() && ask(t("menu.describe"), "describe")}
      <${Offer} type="pause" after=${onClose}>${t("menu.pause")}<//>
      <${Offer} type="resume" after=${onClose}>${t("menu.resume")}<//>
      ${offers("skip").map(({ move }) => html`<${Offer} key=${move.seat} type="skip" fields=${move} after=${onClose}>${t("menu.skip", { name: seat(move.seat).name })}<//>`)}
      <${Offer} type="last_round" fields=${{ on: true }} after=${onClose}>${t("menu.last_round")}<//>
      <${Offer} type="last_round" fields=${{ on: false }} after=${onClose}>${t("menu.keep_playing")}<//>
      <${Offer} type="end_game" after=${onClose}>${t("menu.end")}<//>
      ${view().has_album && html`<${AlbumLink} />`}
      ${!isTableScreen && action(asTable ? t("menu.my_phone") : t("menu.table_screen"), () => setAsTable(!asTable))}
    </div>
    <h3>${t("menu.at_the_table")}</h3>
    <p class="hint">${t("menu.tap_a_name")}</p>
    <${People} />
    <${Settings} />
    <${Invitation} />
  <//>`;
}
