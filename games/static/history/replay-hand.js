// A hand of Teen Patti in the replayer: the deal, and then a step for each action.

import { chips, gettext, interpolate } from "../site/text.js";
import { Painter } from "../table/games/teen_patti/painter.js";
import { eventWords, playsAs } from "../table/games/teen_patti/words.js";
import { fenced } from "../table/words.js";
import { showReview } from "./replay-review.js";
import { script, viewAt } from "./replay-script.js";
import { replay } from "./replayer.js";

const start = /** @type {TeenPatti.Hand} */ (script.start);
const deal = interpolate(gettext("%(name)s deals. Everyone pays the boot of %(boot)s."), {
  name: fenced(start.players.find(({ seat }) => seat === start.dealer)?.name ?? ""),
  boot: chips(start.rules.boot),
});
const actions = script.steps.map(({ events, seconds }) => ({
  sentence: events.map((event) => eventWords(event, start)).join(" "),
  seconds,
}));

let told = "";
const moments = [{ sentence: deal }, ...actions].map((step, at) => {
  // What the viewer's cards make is told when they are seen, and whenever it changes.
  const { cards, made } = viewAt(at, false).you;
  const plays = (cards && made && playsAs(cards, made)) || "";
  const sentence = plays && plays !== told ? `${step.sentence} ${plays}.` : step.sentence;
  told = plays;
  return { ...step, sentence, view: (/** @type {boolean} */ cardsUp) => viewAt(at, cardsUp) };
});

showReview(moments, replay(Painter, moments));
