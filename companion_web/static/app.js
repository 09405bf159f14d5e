// Chooses the screen, and draws it again whenever the host sends a new view.

import { follow, isTableScreen, link } from "./connection.js";
import { Join } from "./join.js";
import { page } from "./party.js";
import { Screen } from "./screen.js";
import { html, render } from "./ui.js";

function App() {
  const { view, online } = link;
  let screen = html`<main class="door"><h1>Party Host</h1></main>`;
  if (view?.stranger && isTableScreen) {
    screen = html`<main class="door"><h1>This link is not for this party</h1>
      <p>Open the “Table screen” link that the host printed.</p></main>`;
  } else if (view) {
    screen = view.stranger ? html`<${Join} />` : html`<${Screen} />`;
  }
  const notice = online ? page.toast : "Can't reach the host. Trying again…";
  return html`${screen}<div class="toast" role="alert">${notice && html`<p>${notice}</p>`}</div>`;
}

// A game's page is the module and the stylesheet of its name.
async function loadGames() {
  for (const name of link.view?.choices?.game ?? []) {
    if (page.games[name]) continue;
    const href = `/static/games/${name}/style.css`;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    page.games[name] = await import(`./games/${name}/index.js`);
  }
}

const root = document.body.appendChild(document.createElement("div"));
page.redraw = () => render(html`<${App} />`, root);
page.redraw();
follow(() => loadGames().then(page.redraw, () => location.reload()));
