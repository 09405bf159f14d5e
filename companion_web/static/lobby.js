import { token } from "./connection.js";
import { Download } from "./download.js";
import { list, offer, page, send, view } from "./party.js";
import { People, TeachName } from "./people.js";
import { SoundOptions } from "./sound.js";
import { classes, html, Icon, Offer, useState } from "./ui.js";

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
    <p>${!small && html`<span>Scan to join, or go to</span>`}<span class="address">${new URL(url).host}</span>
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

const choose = (setting, choice) => ({
  type: "button",
  "aria-pressed": view().settings[setting] === choice,
  onClick: () => send({ type: "choose", setting, choice }),
});

function GameChoice() {
  return html`<div class="game-choice" role="group" aria-label="Game">
    ${view().choices.game.map((name) => {
      const { title, tagline } = page.games[name];
      return html`<button ...${choose("game", name)}><b>${title}</b><span>${tagline}</span></button>`;
    })}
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
  const isAllowed = (setting, choice) => Boolean(offer("choose", { setting, choice }));
  const someAreBarred = shown.some(([setting, all]) => !all.every((choice) => isAllowed(setting, choice)));
  const settings = shown.map(([setting, choices]) => {
    const { label, choices: words } = labels[setting];
    return html`<fieldset class="setting"><legend>${label}</legend>
        ${choices.map((choice) => html`<button ...${choose(setting, choice)} disabled=${!isAllowed(setting, choice)}>${words[choice]}</button>`)}
      </fieldset>`;
  });
  return html`<details class="options" onToggle=${(event) => setOpen(event.target.open)}>
    <summary>Options</summary>${settings}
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

function StartButton() {
  const { proposal } = view();
  return html`<div class="starts">
      <${Offer} type="start" look="primary big">Start the game<//><${Offer} type="teach">Teach us<//>
    </div>
    ${proposal.length > 0 && html`<p class="hint">To fit the game, we'll ${proposal.length > 3 ? `make ${proposal.length} teams` : `seat ${list(proposal)}`}.</p>`}`;
}

export const NextGame = () => html`<${GameChoice} /><${StartButton} /><${People} /><${Settings} />`;

export function Lobby({ asTable }) {
  if (!asTable) {
    return html`<section class="paper stack"><h2>You're in!</h2><${GameChoice} /><${StartButton} />
        <${SoundCheck} /><${TeachName} person=${view().me.person}>Teach ${view().host.name} your name<//>
        <${Download} /></section>
      <section class="paper stack"><h2>At the table</h2><p class="hint">Tap a name to team up or rename.</p>
        <${People} /><${Settings} /></section>
      <section class="paper"><${Invitation} /></section>`;
  }
  return html`<div class="lobby">
    <section class="paper taped"><${Invitation} /></section>
    <section class="paper stack">
      <${GameChoice} />
      ${view().seats.length === 0 && html`<h2>Who's playing?</h2>`}
      <${People} /><${SoundCheck} /><${StartButton} />
    </section>
  </div>`;
}
