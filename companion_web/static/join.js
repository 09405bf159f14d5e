import { link, remembered } from "./connection.js";
import { post } from "./outbox.js";
import { page, view } from "./party.js";
import { html, NameForm, typingAids, useEffect, useState } from "./ui.js";

export function Join() {
  const [problem, setProblem] = useState({});
  const [needsCode, askForCode] = useState(!link.code);

  async function enter(type, name) {
    const reply = await post({ type, name });
    if (reply.ok) remembered("name", name);
    if (reply.reason === "wrong_code") askForCode(true);
    if (!reply.declined) setProblem({ ...reply, name });
  }

  const { knocking, why } = view();
  // The next person on this phone may be someone else.
  useEffect(() => {
    remembered("draft", "");
    page.problems = [];
  }, []);

  const typeCode = (event) => {
    link.code = event.target.value;
  };
  return html`<main class="door">
    <img class="mascot" src="/static/pixie.svg" alt="" />
    <h1>Party Host</h1>
    <div class="paper stack">
      ${knocking && html`<p><b>Knock, knock!</b> Ask the organizer to tap “Let them in.” Or join under another name.</p>`}
      <${NameForm} label="Your name" button="Join the party" initial=${remembered("name") ?? ""}
        onName=${(name) => enter("join", name)}>
        ${
          needsCode &&
          html`<label>Party code
            <input class="code" defaultValue=${link.code} onInput=${typeCode} autocapitalize="characters"
              ...${typingAids(false)} />
          </label>`
        }
      <//>
      <p class="problem" role="alert">${problem.message ?? why}</p>
      ${
        problem.reason === "name_taken" &&
        html`<p>Is this you, on a new phone or browser? If not, pick another name.</p>
          <button type="button" onClick=${() => enter("knock", problem.name)}>Yes, that's me</button>`
      }
    </div>
  </main>`;
}
