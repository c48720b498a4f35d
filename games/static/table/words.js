// Names and amounts, as they fit into a sentence or onto a seat.

import { chips, fenced, gettext, interpolate } from "../site/text.js";

export { fenced };

const BRIEF_LETTERS = 12;
// A flag, or a character with its marks, conjuncts and joined emoji: प्रि, শ্রী. Older browsers' `Intl.Segmenter` splits conjuncts.
const GRAPHEME =
  /\p{RI}{2}|.(?:[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d]\u200d?(?=\p{Lo})[\u0900-\u0d7f]|\u200d\p{Extended_Pictographic}|[\p{M}\p{Emoji_Modifier}\u200c\u200d])*/gu;

/**
 * What a reader takes for single letters.
 * @param {string} text
 * @returns {string[]}
 */
export function graphemes(text) {
  return text.match(GRAPHEME) ?? [];
}

/**
 * A name where there is little room: of a long one, its first word or its start.
 * @param {string} name
 */
export function brief(name) {
  if (name.length <= BRIEF_LETTERS) return fenced(name);
  const first = name.split(" ")[0];
  if (first.length > 3 && first.length <= BRIEF_LETTERS) return fenced(first);
  let start = "";
  for (const letter of graphemes(name)) {
    if (start && start.length + letter.length > BRIEF_LETTERS - 2) break;
    start += letter;
  }
  return fenced(`${start}…`);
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

/**
 * Frames bring unique names. At an unlisted table, `called` has those that people typed.
 * @param {Table.Message} frame changed in place
 * @param {Table.View | undefined} last
 */
export function withTypedNames(frame, last) {
  const isView = frame.type === "state";
  if (!isView && frame.type !== "chat") return frame;
  const called = new Map(Object.entries((isView ? frame : last)?.called ?? {}));
  const people = isView
    ? [frame.seats, frame.waiting, frame.claims, frame.hand?.players ?? []]
    : [frame.lines];
  for (const each of people.flat()) each.name = called.get(each.name) ?? each.name;
  for (const seat of isView ? frame.seats : [])
    seat.took_over_from = called.get(seat.took_over_from ?? "") ?? seat.took_over_from;
  return frame;
}
