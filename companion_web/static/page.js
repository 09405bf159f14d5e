// This is what the page knows apart from the host's view: what it is asking, and what has gone wrong.

export const page = {
  problems: [],
  warning: null,
  showsUploads: false,
  borrower: null,
  isLarge: false,
  redraw() {},
};

// A problem stays until it is dismissed, or until the thing that it is `about` is tried again and works.
export function report(message, about = message) {
  const others = page.problems.filter((problem) => problem.about !== about);
  page.problems = [{ message, about }, ...others];
  page.redraw();
}

export function dismiss(about) {
  page.problems = page.problems.filter((problem) => problem.about !== about);
  page.redraw();
}

export const reportOutcome = (reply, about) => (reply.ok ? dismiss(about) : report(reply.message, about));

// Resolves to whether the answer was yes. A warning waits for the one before it to be answered.
/** @type {Promise<any>} */
let asked = Promise.resolve();
let count = 0;
export function warn(message, label) {
  const ask = (resolve) => {
    const id = ++count;
    const answer = (yes) => {
      if (page.warning?.id !== id) return;
      page.warning = null;
      page.redraw();
      resolve(yes);
    };
    page.warning = { id, message, label, answer };
    page.redraw();
  };
  asked = asked.then(() => new Promise(ask));
  return asked;
}
