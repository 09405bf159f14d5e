// The help page has the same answers that the host gives aloud.

import { call } from "./connection.js";
import { page, send, view } from "./party.js";
import { html, IconButton, Sheet, useEffect, useState } from "./ui.js";

export function Help({ onClose }) {
  const [topics, setTopics] = useState({});
  const { match, settings } = view();
  const game = match && !match.winners ? match.name : settings.game;
  const load = () => void call("GET", "/api/help").then(setTopics);
  useEffect(load, []);
  return html`<${Sheet} title="How to play ${page.games[game].title}" onClose=${onClose}>
    ${
      topics.ok === false
        ? html`<p class="problem">${topics.message}</p><button type="button" onClick=${load}>Try again</button>`
        : view().host.microphone && html`<p>You can ask any of these out loud.</p>`
    }
    ${topics[game]?.map(
      ({ id, question, answer, ours }) => html`<details class="topic">
        <summary>${question}</summary>
        <p>${answer} ${ours && html`<b>This is our ruling, not the rulebook's.</b>`}</p>
        <${IconButton} icon="speaker" label="Say it aloud" onClick=${() => send({ type: "ask", game, topic: id })} />
      </details>`,
    )}
  <//>`;
}
