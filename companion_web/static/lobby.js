import { token } from "./connection.js";
import { Download } from "./download.js";
import { taglineOf, titleOf } from "./games.js";
import { hasLabel, t } from "./labels.js";
import { QuestionsButton } from "./own-questions.js";
import { offer, send, view } from "./party.js";
import { Guests, People } from "./people.js";
import { PhotosButton } from "./photos.js";
import { SoundOptions } from "./sound.js";
import { Cue, classes, html, Icon, Offer, Sheet, useState } from "./ui.js";

export function Invitation({ small }) {
  const { url, code } = view().join;
  return html`<div class=${classes("invitation", small && "small")}>
    <img src="/api/qr?token=${token}&for=${encodeURIComponent(url)}" alt=${t("lobby.qr")} />
    <p>${!small && html`<span>${t("lobby.scan")}</span>`}<span class="address fit">${new URL(url).host}</span>
      <span>${t("lobby.code", { code: html`<b class="code">${code}</b>` })}</span></p>
  </div>`;
}

function SoundCheck() {
  const { ready, microphone, sound_checked, talking, name } = view().host;
  let text = t("lobby.sound_check", { hello: html`<b>“Hello, ${name}!”</b>` });
  if (!ready) text = t("lobby.warming_up", { host: name });
  else if (!microphone) text = t("lobby.no_microphone");
  else if (sound_checked) text = t("lobby.hears_you", { host: name });
  return html`<p class=${classes("sound-check", sound_checked && "passed", talking && "talking")}>
    <${Icon} name=${sound_checked ? "check" : "microphone"} /><span>${text}</span>
  </p>`;
}

function GameChoice() {
  return html`<div class="game-choice" role="group" aria-label=${t("lobby.game")}>
    ${view().choices.game.map(
      (name) => html`<button type="button" aria-pressed=${view().settings.game === name}
        onClick=${() => send({ type: "choose", setting: "game", choice: name })}><b>${titleOf(name)}</b><span>${taglineOf(name)}</span></button>`,
    )}
  </div>`;
}

// A setting is the next game's own, or else the party's. One with no labels has buttons of its own.
const labelsOf = (setting) =>
  [`${view().settings.game}.settings.${setting}`, `settings.${setting}`].find((key) =>
    hasLabel(`${key}.label`),
  );
const settingLabel = (setting, key) => t(`${labelsOf(setting)}.${key}`);

function Setting({ setting, choices }) {
  const change = (event) => send({ type: "choose", setting, choice: event.target.value });
  return html`<div class="choice"><label for="choice-${setting}">${settingLabel(setting, "label")}</label>
    <select id="choice-${setting}" value=${view().settings[setting]} onChange=${change}>
      ${choices.map((choice) => html`<option value=${choice} disabled=${!offer("choose", { setting, choice })}>${settingLabel(setting, choice)}</option>`)}
    </select>
  </div>`;
}

export function Settings() {
  const [open, setOpen] = useState(false);
  const { voices, speaker } = view().host;
  const choices = { ...view().choices, voice: voices.length > 1 ? ["usual", ...voices] : null };
  const adjust = (label, setting, by) =>
    html`<button type="button" onClick=${() => send({ type: "adjust", setting, by })}>${label}</button>`;
  const shown = Object.entries(choices).filter(([setting, all]) => all && labelsOf(setting));
  const someAreBarred = shown.some(
    ([setting, all]) => !all.every((choice) => offer("choose", { setting, choice })),
  );
  return html`<details class="options" onToggle=${(event) => setOpen(event.target.open)}>
    <summary>${t("options.title")}</summary>
    ${shown.map(([setting, all]) => html`<${Setting} key=${setting} setting=${setting} choices=${all} />`)}
    ${someAreBarred && html`<p class="hint">${t("options.faded")}</p>`}
    ${
      speaker &&
      html`<fieldset class="setting"><legend>${t("options.speaking")}</legend>
        ${adjust(t("options.slower"), "speed", -1)}${adjust(t("options.faster"), "speed", 1)}
        ${adjust(t("options.quieter"), "volume", -1)}${adjust(t("options.louder"), "volume", 1)}
      </fieldset>`
    }
    ${open && view().me.organizes && html`<${SoundOptions} />`}
  </details>`;
}

function Start({ children }) {
  const { proposal } = view();
  return html`<div class="starts"><${Offer} type="start" look="primary big"><${Cue} of="▶️" />${t("lobby.start")}<//>${children}</div>
    ${proposal.length > 0 && html`<p class="hint">${proposal.length > 3 ? t("lobby.will_team", { count: proposal.length }) : t("lobby.will_seat", { names: proposal })}</p>`}`;
}

// All that can be changed before a game is behind this one button, so that Start stands alone.
export function ChangeGame({ look }) {
  const [open, setOpen] = useState(false);
  return html`<button type="button" class=${look} onClick=${() => setOpen(true)}>${t("lobby.change")}</button>
    ${
      open &&
      html`<${Sheet} title=${t("lobby.next_game")} onClose=${() => setOpen(false)}>
        <${GameChoice} /><${Start}><${Offer} type="teach">${t("lobby.teach")}<//><//>
        <p class="hint">${t("lobby.tap_a_name")}</p>
        <${People} /><${Settings} />
      <//>`
    }`;
}

function NextUp() {
  const { game } = view().settings;
  return html`<div class="next-up"><h2>${titleOf(game)}</h2><p>${taglineOf(game)}</p></div><${Start} />`;
}

export function Lobby({ asTable }) {
  const guests = html`<${Guests} mayOpen=${(person) => person.id === view().me.person} />`;
  if (!asTable) {
    // Start comes first, so that it does not move under a finger as people arrive.
    return html`<section class="paper stack"><${NextUp} /></section>
      <section class="paper stack"><h2>${t("lobby.you_are_in")}</h2>${guests}
        <div class="actions"><${ChangeGame} look="small" /><${PhotosButton} /><${QuestionsButton} /></div>
        <${SoundCheck} /><${Download} /></section>
      <section class="paper"><${Invitation} /></section>`;
  }
  return html`<div class="lobby">
    <section class="paper taped"><${Invitation} /></section>
    <section class="paper stack">
      <div class="arrivals" tabindex="0">${view().seats.length > 0 ? guests : html`<h2>${t("lobby.who")}</h2>`}</div>
      <${NextUp} />
      <div class="row"><${SoundCheck} /><${ChangeGame} look="small" /></div>
    </section>
  </div>`;
}
