// The organizer chooses the speaker and microphone. The host is asked for them only while this is shown.

import { call, sleep } from "./connection.js";
import { t } from "./labels.js";
import { reportOutcome } from "./page.js";
import { Bar, html, useEffect, useRef, useState } from "./ui.js";

const LEVEL_MS = 200;
const REFUSED_MS = 2000; // The host may be restarting, or have its audio off.

async function change(method, url, body) {
  reportOutcome(await call(method, url, body), url);
}

function Devices({ kind, label, names, chosen }) {
  const button = (name, words) =>
    html`<button type="button" key=${name} aria-pressed=${name === chosen}
      onClick=${() => change("PUT", "/api/sound", JSON.stringify({ [kind]: name }))}>${words}</button>`;
  return html`<fieldset class="setting"><legend>${label}</legend>
    ${button(null, t("sound.automatic"))}${names.map((name) => button(name, name))}
  </fieldset>`;
}

export function SoundOptions() {
  const [sound, setSound] = useState(null);
  const [looking, setLooking] = useState(false);
  const panel = useRef();
  useEffect(async function poll() {
    while (panel.current?.isConnected) {
      const reply = await call("GET", "/api/sound");
      setSound(reply.speakers ? reply : null);
      await sleep(reply.speakers ? LEVEL_MS : REFUSED_MS);
    }
  }, []);
  async function look() {
    setLooking(true);
    await change("POST", "/api/sound/scan");
    setLooking(false);
  }
  return html`<div class="stack sound-options" ref=${panel}>
    ${
      sound &&
      html`<${Devices} kind="speaker" label=${t("sound.speaker")} names=${sound.speakers} chosen=${sound.speaker} />
        <${Devices} kind="microphone" label=${t("sound.microphone")} names=${sound.microphones} chosen=${sound.microphone} />
        <div class="level">
          <${Bar} role="meter" label=${t("sound.level")} percent=${sound.level * 100} />
          <p class="hint">${t("sound.say_something")}</p>
        </div>
        <button type="button" class="small" disabled=${looking} onClick=${look}>
          ${looking ? t("sound.looking") : t("sound.look")}
        </button>`
    }
  </div>`;
}
