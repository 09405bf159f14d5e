// The host's bar shows its caption, whether it is listening, what it heard, and what it is asking.

import { inPlay } from "./games.js";
import { t } from "./labels.js";
import { send, view } from "./party.js";
import { Cue, classes, HoldButton, html, Icon, IconButton } from "./ui.js";

function listeningStatus({ ready, microphone, speaking, interruptible, talking, heard, name }) {
  const { hearing } = view().settings;
  if (!ready) return ["off", t("bar.warming_up")];
  if (!microphone) return ["off", t("bar.no_microphone")];
  if (heard) return ["heard", t("bar.heard", { words: heard })];
  if (speaking && !interruptible) return ["off", t("bar.talking", { host: name })];
  if (hearing === "hold") return ["on", t("bar.hold_hint")];
  return [
    talking ? "talking" : "on",
    hearing === "name" ? t("bar.listening_for", { host: name }) : t("bar.listening"),
  ];
}

function Pending({ kind }) {
  const button = (cue, label, move, look) =>
    html`<button type="button" class=${look} onClick=${() => send(move)}><${Cue} of=${cue} />${label}</button>`;
  if (kind === "beat") return button("✋", t("bar.wait"), { type: "wait" }, "danger");
  return html`${kind === "confirm" && button("👍", t("yes"), { type: "reply", yes: true }, "primary")}
    ${button("👎", kind === "confirm" ? t("no") : t("never_mind"), { type: "reply", yes: false })}`;
}

export function HostBar({ children }) {
  const { host, match, me } = view();
  // One guest's thumb must not take the answers or the reveal from everyone.
  const maySkip = me.organizes || match?.mover === me.seat || !inPlay()?.isThePunchline();
  const [state, status] = listeningStatus(host);
  return html`<footer class=${classes("host-bar", host.pending && "asking", host.hold && "holding")}>
    <img class=${classes("mascot", host.speaking && "speaking")} src="/static/pixie.svg" alt="" />
    <div class="speech">
      <p class="caption" aria-live=${host.speaker ? "off" : "polite"}>${host.caption}</p>
      <p class="ear ear-${state}"><${Icon} name="microphone" /><span>${status}</span></p>
    </div>
    ${
      host.busy
        ? maySkip &&
          html`<${IconButton} icon="skip" label=${t("bar.skip")} onClick=${() => send({ type: "hurry" })} />`
        : html`<${IconButton} icon="repeat" label=${t("bar.repeat")} onClick=${() => send({ type: "repeat" })} />`
    }
    <div class="replies">
      ${host.pending && html`<${Pending} ...${host.pending} />`}
      ${
        host.hold &&
        html`<${HoldButton} key="hold" look="primary" onHold=${(down) => send({ type: "hold", down })}>
          <${Icon} name="microphone" />${t("bar.hold")}
        <//>`
      }
    </div>
    ${children}
  </footer>`;
}
