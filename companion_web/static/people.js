// Tapping a person shows whatever the host lets this page do about them.

import { SeatOffers } from "./latecomers.js";
import { QuestionsButton } from "./own-questions.js";
import { offer, people, send, sendOffer, view } from "./party.js";
import { PhotosButton } from "./photos.js";
import { Chip, classes, html, NameForm, Offer, Sheet, useState } from "./ui.js";

function role(person, seat) {
  if (seat.bot) return "robot";
  if (person.id === view().organizer) return "organizer";
  return person.phone ? "" : "no phone";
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
      <button type="button" class="small" onClick=${() => setAdding(true)}>Add someone with no phone</button>
      <${Offer} type="add_bot" look="small">Add a robot<//>
      <${PhotosButton} /><${QuestionsButton} />
    </div>
    ${
      isAdding &&
      html`<${Sheet} title="Someone with no phone" onClose=${close}>
        <p>They can borrow a phone to type, or team up with someone.</p>
        <${NameForm} label="Their name" button="Add" onName=${add} />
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
      html`<fieldset class="setting"><legend>Team up with</legend>
        ${partners.map((other) => html`<button type="button" onClick=${() => pair(other)}><bdi>${other.name}</bdi></button>`)}
      </fieldset>`
    }
    ${mayJoin && html`<button type="button" onClick=${join}>Join <bdi>${seat.name}</bdi> as a team</button>`}
    <${Offer} type="unpair" fields=${fields} after=${close}>Play solo<//>
    ${earlier && html`<button type="button" onClick=${() => sendOffer(earlier).then(close)}>Move one seat earlier</button>`}
    ${
      person.id !== organizer &&
      html`<${Offer} type="hand_over" fields=${fields} after=${close}>Make organizer<//>
        ${isMe && html`<${Offer} type="claim" after=${close}>Ask to be the organizer<//>`}`
    }
    <${Offer} type="remove" fields=${fields} after=${close}>
      ${isMe ? "Leave the party" : "Remove from the party"}
    <//>
    ${
      offer("rename", fields)
        ? html`<${NameForm} label="Name" button="Rename" initial=${person.name} onName=${rename} />
          <button type="button" onClick=${() => send({ type: "say_name", ...fields })}>Hear how it's said</button>
          ${host.learns_names && html`<button type="button" onClick=${() => send({ type: "learn_name", ...fields })}>Say this name to ${host.name}</button>`}
          <${NameForm} key=${person.say} label="Wrong? Spell it the way it sounds" button="Say it this way"
            initial=${person.say} onName=${(say) => send({ type: "respell", ...fields, say })} />`
        : html`<p class="hint">Only ${person.name} or the organizer can change this seat.</p>`
    }
  <//>`;
}
