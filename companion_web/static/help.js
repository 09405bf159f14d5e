// The help page has the same answers that the host gives aloud.

import { call } from "./connection.js";
import { titleOf } from "./games.js";
import { t } from "./labels.js";
import { send, view } from "./party.js";
import { html, IconButton, Sheet, useEffect, useState } from "./ui.js";

export function Help({ onClose }) {
  const [topics, setTopics] = useState({});
  const { match, settings } = view();
  const game = match && !match.winners ? match.name : settings.game;
  const load = () => void call("GET", "/api/help").then(setTopics);
  useEffect(load, []);
  return html`<${Sheet} title=${t("help.title", { game: titleOf(game) })} onClose=${onClose}>
    ${
      topics.ok === false
        ? html`<p class="problem">${topics.message}</p><button type="button" onClick=${load}>${t("try_again")}</button>`
        : view().host.microphone && html`<p>${t("help.aloud")}</p>`
    }
    ${topics[game]?.map(
      ({ id, question, answer, ours }) => html`<details class="topic">
        <summary>${question}</summary>
        <p>${answer} ${ours && html`<b>${t("help.ours")}</b>`}</p>
        <${IconButton} icon="speaker" label=${t("help.say")} onClick=${() => send({ type: "ask", game, topic: id })} />
      </details>`,
    )}
  <//>`;
}
