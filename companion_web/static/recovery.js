// Drawing must outlive its own errors. After one, Preact's tree may no longer match the page, so both are
// thrown away. The next view is drawn from nothing, and so is the same view after a while.

import { link } from "./connection.js";
import { Component, html, render } from "./vendor/htm-preact.js";

const RETRY_MS = 2000;

// An error that reached Preact itself would stop its queue of updates for good.
class Catcher extends /** @type {any} */ (Component) {
  componentDidCatch(error) {
    this.props.onError(error);
    this.setState({ failed: true });
  }
  render({ children }, { failed }) {
    return failed ? null : children;
  }
}

// Returns the function that draws. `App` is told when the view at hand could not be drawn.
export function makeRedraw(App) {
  let root = document.body.appendChild(document.createElement("div"));
  let failure = null;

  function draw() {
    const failed = failure?.view === link.view;
    render(html`<${Catcher} onError=${onError}><${App} failed=${failed} /><//>`, root);
  }

  function onError(error) {
    console.error(error);
    if (failure?.view === link.view) return;
    failure = { view: link.view };
    queueMicrotask(startAfresh); // Preact is still at work on the old tree.
    setTimeout(() => {
      failure = null;
      draw();
    }, RETRY_MS);
  }

  function startAfresh() {
    const old = root;
    root = document.createElement("div");
    old.replaceWith(root);
    draw();
    render(null, old);
  }

  return draw;
}
