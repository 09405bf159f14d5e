// What needs an answer, or must not be missed, floats above the page and above any open sheet.

import { dismiss, report } from "./page.js";
import { offer, offers, page, personName, send, sendOffer, view } from "./party.js";
import { dismissFailures, failedUploads } from "./uploads.js";
import { html, useEffect, useRef } from "./vendor/htm-preact.js";

const button = (label, onClick, look) =>
  html`<button type="button" class=${look} onClick=${onClick}>${label}</button>`;

function Knock({ move }) {
  const isMe = move.person === view().me.person;
  const soon =
    view().vouched_for === move.person && " It takes the seat in half a minute, unless you say no.";
  return html`<div class="banner">
    <p>A new phone says it's <b>${isMe ? "you" : personName(move.person)}</b>.${soon}</p>
    ${button("Let them in", () => send(move), "primary")}${button("No", () => send({ ...move, yes: false }))}
  </div>`;
}

function Claim() {
  const handTo = (person) => () => sendOffer(offer("hand_over", { person }));
  return html`<div class="banner">
    <p><b>${personName(view().claim)}</b> becomes the organizer in half a minute.</p>
    ${button("That's fine", handTo(view().claim))}${button("Refuse", handTo(view().organizer))}
  </div>`;
}

function Problem() {
  const [{ message, about }, ...more] = page.problems;
  return html`<div class="banner trouble" role="alert">
    <p>${message}${more.length > 0 && html` <small>(and ${more.length} more)</small>`}</p>
    ${button("OK", () => dismiss(about))}
  </div>`;
}

export function Notices() {
  const failures = failedUploads();
  return html`<div class="notices">
    ${page.problems.length > 0 && html`<${Problem} />`}
    ${offers("admit").map(({ move }) => html`<${Knock} key=${move.person} move=${move} />`)}
    ${view().me.sent_back && html`<p class="banner" role="alert">The family filter is on now. Can you put your answer another way?</p>`}
    ${view().claim && view().me.organizes && html`<${Claim} />`}
    ${
      failures.length > 0 &&
      !page.showsUploads &&
      html`<div class="banner" role="alert">
        <p><b>Not added:</b> ${failures[0].reply.message}${failures.length > 1 && ` And ${failures.length - 1} more.`}</p>
        ${button("OK", dismissFailures)}
      </div>`
    }
  </div>`;
}

export function useClaimOutcome() {
  const { claim, organizer, me } = view();
  const before = useRef(claim);
  useEffect(() => {
    const wasMine = me.person && before.current === me.person && claim !== me.person;
    before.current = claim;
    // A report draws the page, which cannot be done from inside an effect.
    if (wasMine && organizer !== me.person)
      setTimeout(report, 0, `${personName(organizer)} is staying on as the organizer.`);
  }, [claim]);
}
