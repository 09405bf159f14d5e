// Tapping a person shows whatever the host lets this page do about them.

import { t } from "./labels.js";
import { SeatOffers } from "./latecomers.js";
import { QuestionsButton } from "./own-questions.js";
import { offer, people, send, sendOffer, view } from "./party.js";
import { PhotosButton } from "./photos.js";
import { Chip, classes, html, NameForm, Offer, Sheet, useState } from "./ui.js";

function role(person, seat) {
  if (seat.bot) return t("people.robot");
  if (person.id === view().organizer) return t("people.organizer");
  return person.phone ? "" : t("people.no_phone");
}

export function Guests({ mayOpen }) {
  const [open, setOpen] = useState(null);
  const person = people().find(({ id }) => id === open);
  function guest(one, seat) {
    const words = html`<bdi>${one.name}</bdi><small>${role(one, seat)}</small>`;
    return mayOpen(one)
      ? html`<button type="button" class="bare guest" onClick=${() => setOpen(one.id)}>${words}</button>`
      : html`<span class="guest">${words}</span>`;
  }
  return html`<ul class=${classes("people", people().length > 4 && "several", people().length > 8 && "many")}>
      ${view().seats.map(
        (seat) =>
          html`<li key=${seat.id}><${Chip} of=${seat.id} />${seat.people.map((one) => guest(one, seat))}</li>`,
      )}
    </ul>
    ${person && html`<${Person} person=${person} close=${() => setOpen(null)} />`}`;
}

export function People() {
  const [isAdding, setAdding] = useState(false);
  const close = () => setAdding(false);
  const add = async (name) => (await send({ type: "add_person", name })) && close();
  return html`<${Guests} mayOpen=${() => true} />
    <div class="row">
      <button type="button" class="small" onClick=${() => setAdding(true)}>${t("people.add")}</button>
      <${Offer} type="add_bot" look="small">${t("add_robot")}<//>
      <${PhotosButton} /><${QuestionsButton} />
    </div>
    ${
      isAdding &&
      html`<${Sheet} title=${t("people.adding")} onClose=${close}>
        <p>${t("people.can_borrow")}</p>
        <${NameForm} label=${t("people.their_name")} button=${t("add")} onName=${add} />
      <//>`
    }`;
}

function Person({ person, close }) {
  const { seats, me, organizer, host } = view();
  const seat = seats.find((seat) => seat.people.includes(person));
  const fields = { person: person.id };
  const rename = async (name) => (await send({ type: "rename", ...fields, name })) && close();
  const pair = async (other) =>
    (await send({ type: "pair", ...fields, partner: other.people[0].id })) && close();
  const partners = seats.filter(
    (other) => other !== seat && !other.bot && other.people.length < view().largest_team,
  );
  const isMe = person.id === me.person;
  const hasRoom = !seat.bot && seat.id !== me.seat && seat.people.length < view().largest_team;
  const mayJoin = hasRoom && !offer("pair", fields) && offer("pair", { person: me.person });
  const join = async () => (await send({ type: "pair", person: me.person, partner: person.id })) && close();
  const earlier = offer("move_up", { seat: seat.id });
  return html`<${Sheet} title=${person.name} onClose=${close}>
    <${SeatOffers} person=${person.id} after=${close} />
    ${
      offer("pair", fields) &&
      !offer("take_seat", fields) &&
      html`<fieldset class="setting"><legend>${t("people.team_up")}</legend>
        ${partners.map((other) => html`<button type="button" onClick=${() => pair(other)}><bdi>${other.name}</bdi></button>`)}
      </fieldset>`
    }
    ${mayJoin && html`<button type="button" onClick=${join}>${t("people.join_team", { name: html`<bdi>${seat.name}</bdi>` })}</button>`}
    <${Offer} type="unpair" fields=${fields} after=${close}>${t("people.solo")}<//>
    ${earlier && html`<button type="button" onClick=${() => sendOffer(earlier).then(close)}>${t("people.earlier")}</button>`}
    ${
      person.id !== organizer &&
      html`<${Offer} type="hand_over" fields=${fields} after=${close}>${t("people.make_organizer")}<//>
        ${isMe && html`<${Offer} type="claim" after=${close}>${t("people.claim")}<//>`}`
    }
    <${Offer} type="remove" fields=${fields} after=${close}>
      ${isMe ? t("people.leave") : t("people.remove")}
    <//>
    ${
      offer("rename", fields)
        ? html`<${NameForm} label=${t("people.name")} button=${t("people.rename")} initial=${person.name} onName=${rename} />
          <button type="button" onClick=${() => send({ type: "say_name", ...fields })}>${t("people.hear")}</button>
          ${host.learns_names && html`<button type="button" onClick=${() => send({ type: "learn_name", ...fields })}>${t("people.teach_name", { host: host.name })}</button>`}
          <${NameForm} key=${person.say} label=${t("people.respell")} button=${t("name_sound.button")}
            initial=${person.say} onName=${(say) => send({ type: "respell", ...fields, say })} />`
        : html`<p class="hint">${t("people.not_yours", { name: person.name })}</p>`
    }
  <//>`;
}
