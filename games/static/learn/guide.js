// The guide between the felt and the buttons: what it says, the button that it points at, and its own.

import { byId, write } from "../site/nodes.js";
import { interpolate } from "../site/text.js";
import { closeSheet, isOpen, openSheet } from "../table/sheets/sheets.js";

const DOUBLE_TAP_MS = 300;

/**
 * @param {Table.Session<TeenPatti.View>} session
 * @param {import("./course.js").Course} course
 * @param {Learn.Config["words"]} words
 */
export function showGuide(session, course, words) {
  const [actions, prompt, next, back] = ["actions", "prompt", "guide-next", "guide-back"].map(byId);
  let changedAt = 0;
  session.watch(({ hand }) => {
    changedAt = performance.now();
    const { lesson, title, says, action, button } = course.step;
    write(byId("guide-title"), title);
    write(byId("guide-says"), says);
    [...byId("guide-progress").children].forEach((dot, index) => {
      dot.classList.toggle("reached", index < lesson);
    });
    back.setAttribute("aria-disabled", String(course.previous < 0));
    document.body.classList.toggle("between-hands", !hand || hand.over);
    document.body.dataset.step = String(course.at);

    const wanted = buttonFor(course.step);
    for (const node of actions.children) node.classList.toggle("wanted", node === wanted);
    const tap = action?.type === "pack" ? words.tap_twice : words.tap;
    write(
      byId("guide-tap"),
      wanted ? interpolate(tap, { button: wanted.children[0].textContent ?? "" }) : "",
    );

    const focused = (button ? actions : prompt).contains(document.activeElement);
    actions.hidden = Boolean(button);
    prompt.hidden = !button;
    write(next, button ?? "");
    if (focused) (button ? next : actions).focus({ preventScroll: true });
  });

  next.addEventListener("click", () => {
    // The second tap of two would skip words that nobody has read, or close the sheet that the first opened.
    if (performance.now() - changedAt < DOUBLE_TAP_MS) return;
    changedAt = performance.now();
    const { opens } = course.step;
    if (opens && !isOpen(opens)) return openSheet(opens);
    closeSheet();
    course.next();
  });
  // From the top bar too, which is where the learner will find it afterwards.
  byId("sheet-ranking").addEventListener("open", () => course.step.opens === "ranking" && course.next());

  /** @param {number} at */
  const rewind = (at) => {
    byId("log").replaceChildren();
    course.rewind(at);
  };
  back.addEventListener("click", () => course.previous >= 0 && rewind(course.previous));
  byId("guide-again").addEventListener("click", () => {
    closeSheet();
    rewind(0);
  });
}

/** @param {Learn.Step} step */
function buttonFor({ action, view }) {
  if (!action) return null;
  const raises = view.you.actions.some(({ type, max }) => type === "bet" && max === action.amount);
  return byId(`act-${raises ? "double" : action.type === "accept" ? "bet" : action.type}`);
}
