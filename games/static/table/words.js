// Names and amounts, as they fit into a sentence or onto a seat.

import { chips, gettext, interpolate } from "../site/text.js";

const BRIEF_LETTERS = 12;

/**
 * A name inside a sentence, fenced so that right-to-left text can't reorder the words around it.
 * @param {string} name
 */
export function fenced(name) {
  return /[\u0590-\u08ff\u200e-\u202e\u2066-\u2069\ufb1d-\ufeff]/.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * A name where there is little room: of a long one, its first word or its start.
 * @param {string} name
 */
export function brief(name) {
  if (name.length <= BRIEF_LETTERS) return fenced(name);
  const first = name.split(" ")[0];
  if (first.length > 3 && first.length <= BRIEF_LETTERS) return fenced(first);
  return fenced(`${[...name].slice(0, BRIEF_LETTERS - 2).join("")}…`);
}

/**
 * A row of the rules in force.
 * @param {string} label
 * @param {Table.View["table"]} table
 * @param {string} then what follows when the time is up
 */
export function timeRow(label, { untimed, turn_seconds: seconds }, then) {
  return untimed
    ? [label, gettext("No limit"), gettext("The clock runs if you go, or if a second person sits.")]
    : [label, interpolate(gettext("%(seconds)s s"), { seconds }), then];
}

/**
 * Chips where there is little room: in lakhs or crores once they reach `from`, and never rounded up.
 * @param {number} amount
 * @param {number} from a lakh or more
 */
export function roughly(amount, from) {
  if (amount < from) return chips(amount);
  // Translators: short for crore (1,00,00,000) and lakh (1,00,000).
  const [unit, text] = amount >= 1e7 ? [1e7, gettext("%(number)s Cr")] : [1e5, gettext("%(number)s L")];
  const tenths = Math.floor(amount / (unit / 10));
  return interpolate(text, { number: tenths < 1000 ? tenths / 10 : chips(Math.floor(tenths / 10)) });
}
