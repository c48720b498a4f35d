// The head of the table: the strip of last results, the dealer, her call and the countdown.

import { make, refill, write } from "../../../site/nodes.js";
import { gettext, interpolate } from "../../../site/text.js";
import { call } from "./story.js";

const MARKS_SHOWN = 12;
const LATE_MS = 5000;

/** @param {House.Hand | null} hand the table's last outcomes, the newest first */
export function lastOutcomes(hand) {
  return [...(hand?.earlier ?? []), ...(hand?.result ? [hand.result.outcome] : [])].reverse();
}

export class DealersPlace {
  /**
   * @param {House.Layout} layout
   * @param {boolean} pressable
   */
  constructor(layout, pressable) {
    this.layout = layout;
    this.marks = make("span", "marks");
    this.marks.setAttribute("role", "img");
    this.strip = make(pressable ? "button" : "p", "last-results", make("small", "", gettext("Last results")));
    this.strip.append(this.marks);
    if (pressable) this.strip.dataset.opens = "rounds";
    this.figure = make("i", "croupier");
    this.call = make("b");
    this.clock = make("span", "countdown");
    this.clock.setAttribute("role", "timer");
    this.node = make(
      "div",
      "dealers-place",
      this.strip,
      this.figure,
      make("p", "call", this.call, this.clock),
    );
  }

  /** @param {House.View} view */
  draw(view) {
    const marks = lastOutcomes(view.hand).slice(0, MARKS_SHOWN).map(this.layout.mark);
    refill(this.marks, marks, () => marks.map(({ sign, look }) => make("i", `mark ${look}`, sign)));
    const calls = marks.slice(0, 3).map((mark) => mark.call);
    const latest = interpolate(gettext("Newest first: %(results)s"), { results: calls.join(", ") });
    this.marks.setAttribute("aria-label", calls.length ? latest : gettext("None yet"));
    write(this.call, call(view, this.layout));
    this.clock.hidden = !view.hand?.clock || Boolean(view.table.untimed);
  }

  /**
   * @param {Table.Clock} clock
   * @param {number} now
   */
  drawClock({ started, ends }, now) {
    const left = Math.max(0, Math.min(ends - started, ends - now));
    this.clock.style.setProperty("--left", `${((100 * left) / (ends - started)).toFixed(1)}%`);
    this.clock.classList.toggle("late", left < LATE_MS);
    write(this.clock, String(Math.ceil(left / 1000)));
  }
}
