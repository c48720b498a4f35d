// Steps and plays through a finished hand or round, on the live table's own felt.

import { byId, make, write } from "../site/nodes.js";
import { gettext, interpolate } from "../site/text.js";
import { Felt } from "../table/felt/felt.js";
import { script } from "./replay-script.js";

/**
 * @typedef {object} Moment
 * @property {string} sentence
 * @property {(cardsUp: boolean) => Table.View} view
 * @property {number | null} [seconds] that its action took
 * @property {number} [ms] for which it stays in playing, if not the usual time
 */

const STEP_MS = 1400;

/**
 * @param {Table.Game["Painter"]} Painter
 * @param {Moment[]} moments
 * @returns {(step: number) => void} goes to a step
 */
export function replay(Painter, moments) {
  const slider = /** @type {HTMLInputElement} */ (byId("replay-step"));
  const cardsUp = /** @type {HTMLInputElement} */ (byId("replay-cards-up"));
  const list = byId("replay-steps");
  const last = moments.length - 1;
  slider.max = String(last);
  byId("replayer").hidden = false;
  const felt = new Felt(byId("replay-felt"), Painter, { variants: script.variants, about: script.game });
  let at = 0;
  let timer = 0;

  const lines = moments.map(({ sentence, seconds = null }, step) => {
    const took =
      seconds === null ? "" : interpolate(gettext("%(seconds)s s"), { seconds: seconds.toFixed(1) });
    const line = make("button", "", make("span", "", sentence), " ", make("small", "", took));
    line.type = "button";
    line.addEventListener("click", () => stepTo(step));
    list.append(make("li", "", line));
    return line;
  });

  /** @param {number} step */
  function show(step) {
    const animate = step === at + 1;
    lines[at].removeAttribute("aria-current");
    at = Math.max(0, Math.min(last, step));
    const { view, sentence } = moments[at];
    felt.draw(view(cardsUp.checked), { animate });
    lines[at].setAttribute("aria-current", "step");
    // Not scrollIntoView, which would also move the page away from the felt.
    list.scrollTop = lines[at].offsetTop - list.clientHeight / 2;
    slider.value = String(at);
    slider.setAttribute("aria-valuetext", sentence);
    write(byId("replay-now"), sentence);
    byId("replay-back").setAttribute("aria-disabled", String(at === 0));
    byId("replay-next").setAttribute("aria-disabled", String(at === last));
    if (at === last) pause();
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    write(byId("replay-play"), at === last ? gettext("Play again") : gettext("Play"));
  }

  function play() {
    const step = at === last ? 0 : at + 1;
    timer = setTimeout(play, moments[step].ms ?? STEP_MS);
    write(byId("replay-play"), gettext("Pause"));
    show(step);
  }

  /** @param {number} step */
  function stepTo(step) {
    show(step);
    pause();
  }

  byId("replay-play").addEventListener("click", () => (timer ? pause() : play()));
  byId("replay-back").addEventListener("click", () => stepTo(at - 1));
  byId("replay-next").addEventListener("click", () => stepTo(at + 1));
  slider.addEventListener("input", () => stepTo(Number(slider.value)));
  cardsUp.addEventListener("change", () => show(at));
  byId("replayer").addEventListener("keydown", (event) => {
    const step = { ArrowLeft: at - 1, ArrowRight: at + 1 }[event.key];
    if (step === undefined || event.target === slider || event.altKey || event.metaKey) return;
    event.preventDefault();
    stepTo(step);
  });
  show(0);
  return stepTo;
}
