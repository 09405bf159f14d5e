import { token } from "./connection.js";
import { Download } from "./download.js";
import { QuestionsButton } from "./own-questions.js";
import { list, offer, page, send, view } from "./party.js";
import { Guests, People } from "./people.js";
import { PhotosButton } from "./photos.js";
import { SoundOptions } from "./sound.js";
import { classes, html, Icon, Offer, Sheet, useState } from "./ui.js";

const SETTINGS = {
  talk: { label: "Talk", choices: { chatty: "Chatty", brief: "Brief" } },
  screen: { label: "Describe everything", choices: { auto: "With no screen", none: "Always" } },
  music: { label: "Music", choices: { on: "On", off: "Off" } },
  voice: {
    label: "Voice",
    choices: { usual: "Usual", kokoro: "Warm", ljspeech: "Woman", john: "Man", pyttsx3: "Robot" },
  },
  side: { label: "Photos", choices: { blue: "Blue deck", red: "Red deck" } },
  hearing: {
    label: "Listen to",
    choices: { open: "Everyone", name: "Her name first", hold: "A held button" },
  },
};

export function Invitation({ small }) {
  const { url, code } = view().join;
  return html`<div class=${classes("invitation", small && "small")}>
    <img src="/api/qr?token=${token}&for=${encodeURIComponent(url)}" alt="QR code to join" />
    <p>${!small && html`<span>Scan to join, or go to</span>`}<span class="address fit">${new URL(url).host}</span>
      <span>code <b class="code">${code}</b></span></p>
  </div>`;
}

function SoundCheck() {
  const { ready, microphone, sound_checked, talking, name } = view().host;
  let text = html`Sound check: say <b>“Hello, ${name}!”</b>`;
  if (!ready) text = `${name} is warming up…`;
  else if (!microphone) text = "No microphone, but every move has a button.";
  else if (sound_checked) text = `${name} can hear you!`;
  return html`<p class=${classes("sound-check", sound_checked && "passed", talking && "talking")}>
    <${Icon} name=${sound_checked ? "check" : "microphone"} /><span>${text}</span>
  </p>`;
}

function GameChoice() {
  return html`<div class="game-choice" role="group" aria-label="Game">
    ${view().choices.game.map((name) => {
      const { title, tagline } = page.games[name];
      return html`<button type="button" aria-pressed=${view().settings.game === name}
        onClick=${() => send({ type: "choose", setting: "game", choice: name })}><b>${title}</b><span>${tagline}</span></button>`;
    })}
  </div>`;
}

function Setting({ setting, label, words, choices }) {
  const change = (event) => send({ type: "choose", setting, choice: event.target.value });
  return html`<div class="choice"><label for="choice-${setting}">${label}</label>
    <select id="choice-${setting}" value=${view().settings[setting]} onChange=${change}>
      ${choices.map((choice) => html`<option value=${choice} disabled=${!offer("choose", { setting, choice })}>${words[choice]}</option>`)}
    </select>
  </div>`;
}

export function Settings() {
  const [open, setOpen] = useState(false);
  const labels = { ...SETTINGS, ...page.games[view().settings.game].settings };
  const { voices, speaker } = view().host;
  const choices = { ...view().choices, voice: voices.length > 1 ? ["usual", ...voices] : null };
  const adjust = (label, setting, by) =>
    html`<button type="button" onClick=${() => send({ type: "adjust", setting, by })}>${label}</button>`;
  const shown = Object.entries(choices).filter(([setting, all]) => all && labels[setting]);
  const someAreBarred = shown.some(
    ([setting, all]) => !all.every((choice) => offer("choose", { setting, choice })),
  );
  return html`<details class="options" onToggle=${(event) => setOpen(event.target.open)}>
    <summary>Options</summary>
    ${shown.map(
      ([setting, all]) => html`<${Setting} key=${setting} setting=${setting} label=${labels[setting].label}
        words=${labels[setting].choices} choices=${all} />`,
    )}
    ${someAreBarred && html`<p class="hint">A faded choice is the organizer's to make, or waits until the game is over.</p>`}
    ${
      speaker &&
      html`<fieldset class="setting"><legend>Speaking</legend>
        ${adjust("Slower", "speed", -1)}${adjust("Faster", "speed", 1)}
        ${adjust("Quieter", "volume", -1)}${adjust("Louder", "volume", 1)}
      </fieldset>`
    }
    ${open && view().me.organizes && html`<${SoundOptions} />`}
  </details>`;
}

function Start({ children }) {
  const { proposal } = view();
  return html`<div class="starts"><${Offer} type="start" look="primary big">Start the game<//>${children}</div>
    ${proposal.length > 0 && html`<p class="hint">To fit the game, we'll ${proposal.length > 3 ? `make ${proposal.length} teams` : `seat ${list(proposal)}`}.</p>`}`;
}

// All that can be changed before a game is behind this one button, so that Start stands alone.
export function ChangeGame({ look }) {
  const [open, setOpen] = useState(false);
  return html`<button type="button" class=${look} onClick=${() => setOpen(true)}>Change game or players</button>
    ${
      open &&
      html`<${Sheet} title="Next game" onClose=${() => setOpen(false)}>
        <${GameChoice} /><${Start}><${Offer} type="teach">Teach us<//><//>
        <p class="hint">Tap a name to team up or rename.</p>
        <${People} /><${Settings} />
      <//>`
    }`;
}

function NextUp() {
  const { title, tagline } = page.games[view().settings.game];
  return html`<div class="next-up"><h2>${title}</h2><p>${tagline}</p></div><${Start} />`;
}

export function Lobby({ asTable }) {
  const guests = html`<${Guests} mayOpen=${(person) => person.id === view().me.person} />`;
  if (!asTable) {
    // Start comes first, so that it does not move under a finger as people arrive.
    return html`<section class="paper stack"><${NextUp} /></section>
      <section class="paper stack"><h2>You're in!</h2>${guests}
        <div class="actions"><${ChangeGame} look="small" /><${PhotosButton} /><${QuestionsButton} /></div>
        <${SoundCheck} /><${Download} /></section>
      <section class="paper"><${Invitation} /></section>`;
  }
  return html`<div class="lobby">
    <section class="paper taped"><${Invitation} /></section>
    <section class="paper stack">
      <div class="arrivals" tabindex="0">${view().seats.length > 0 ? guests : html`<h2>Who's playing?</h2>`}</div>
      <${NextUp} />
      <div class="row"><${SoundCheck} /><${ChangeGame} look="small" /></div>
    </section>
  </div>`;
}
