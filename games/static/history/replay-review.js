// The coach's review in the replayer: the decisions that cost most, each marked at its step.

import { button, byId, make } from "../site/nodes.js";
import { chips, gettext, interpolate, ngettext } from "../site/text.js";
import { adviceWords } from "../table/games/teen_patti/advice-words.js";
import { script, viewAt } from "./replay-script.js";

/**
 * @param {{sentence: string}[]} moments the deal, and then each move
 * @param {(step: number) => void} stepTo
 */
export function showReview(moments, stepTo) {
  for (const slip of script.review ?? []) {
    const step = slip.move + 1;
    const view = /** @type {TeenPatti.View} */ (/** @type {unknown} */ (viewAt(slip.move, false)));
    const better = interpolate(gettext("Better: %(action)s"), { action: adviceWords(slip, view) });
    const text = ngettext(
      "On average, this costs about %(amount)s chip.",
      "On average, this costs about %(amount)s chips.",
      slip.cost,
    );
    const line = byId("replay-steps").children[step].children[0];
    line.classList.add("costly");
    line.children[0].append(" ", make("b", "better", better));
    const show = () => {
      stepTo(step);
      byId("replayer").scrollIntoView();
      byId("replay-step").focus({ preventScroll: true });
    };
    const why = `${slip.reason} ${interpolate(text, { amount: chips(slip.cost) })}`;
    byId("review-slips").append(
      make(
        "li",
        "",
        make("p", "played", moments[step].sentence),
        make("p", "", make("b", "better", better), " ", why),
        button(gettext("See this moment"), show),
      ),
    );
  }
}
