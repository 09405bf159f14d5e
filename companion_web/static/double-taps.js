// People tap twice, and whatever has appeared under the finger would get the second tap. So it goes nowhere.

const NEAR_PX = 48;
const SAME_THING_MS = 400; // A button can still be pressed again and again on purpose.
const NEW_THING_MS = 700;

export function ignoreSecondTaps() {
  let last = null;
  function judge(event) {
    if (event.detail === 0) return; // A key makes a click with no count.
    const field = event.target.closest("input, textarea");
    // Two taps in a field select a word, and a label passes its click on to its field.
    if (field && [field, ...field.labels].includes(last?.control)) return;
    const control = field ?? event.target.closest("button, a, summary, label") ?? event.target;
    const tap = {
      x: event.clientX,
      y: event.clientY,
      at: event.timeStamp,
      control,
      text: control.textContent,
    };
    const isSame = last?.control === control && last.text === tap.text;
    const isSoon = last && tap.at - last.at < (isSame ? SAME_THING_MS : NEW_THING_MS);
    if (isSoon && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR_PX) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      last = tap;
    }
  }
  addEventListener("mousedown", judge, true); // This is what focuses a field, and so raises the keyboard.
  addEventListener("click", judge, true);
}
