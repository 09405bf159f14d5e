import { link, remembered } from "./connection.js";
import { t } from "./labels.js";
import { Languages } from "./languages.js";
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
      ${knocking && html`<p><b>${t("join.knock")}</b> ${t("join.ask_organizer")}</p>`}
      <${NameForm} label=${t("join.name")} button=${t("join.button")} initial=${remembered("name") ?? ""}
        onName=${(name) => enter("join", name)}>
        ${
          needsCode &&
          html`<label>${t("join.code")}
            <input class="code" defaultValue=${link.code} onInput=${typeCode} autocapitalize="characters"
              ...${typingAids(false)} />
          </label>`
        }
      <//>
      <p class="problem" role="alert">${problem.message ?? why}</p>
      ${
        problem.reason === "name_taken" &&
        html`<p>${t("join.is_it_you")}</p>
          <button type="button" onClick=${() => enter("knock", problem.name)}>${t("join.it_is_me")}</button>`
      }
    </div>
    <${Languages} />
  </main>`;
}
