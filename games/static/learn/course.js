// Stands in for the table's socket: it hands the session the view of each step, and judges the learner's actions.

import { tabMemory } from "../table/browser/storage.js";

const BOT_MS = 1100;
const PLACE = "learn";

export class Course {
  /**
   * @param {Learn.Step[]} steps
   * @param {() => string} redirect what to tell a learner who has pressed something else
   */
  constructor(steps, redirect) {
    this.steps = steps;
    this.redirect = redirect;
    /** @type {(frame: Table.Message) => void} */
    this.hear = () => {};
    this.up = true;
    this.ended = false;
    this.at = 0;
    this.version = 0;
    this.rewinds = 0;
    this.timer = 0;
  }

  get step() {
    return this.steps[this.at];
  }

  /** Where this tab left off. */
  resume() {
    const place = tabMemory.get(PLACE, 0);
    this.show(place in this.steps ? place : 0);
  }

  next() {
    if (this.at + 1 < this.steps.length) this.show(this.at + 1);
  }

  /** The last step before this one that waited for the learner. */
  get previous() {
    return this.steps.map((step, at) => at < this.at && waits(step)).lastIndexOf(true);
  }

  /** @param {number} at */
  rewind(at) {
    this.rewinds++;
    this.show(at);
  }

  /** @param {number} at */
  show(at) {
    clearTimeout(this.timer);
    this.at = at;
    tabMemory.set(PLACE, at);
    const { view } = this.step;
    // The log and the felt never go back within a hand, so a hand that is rewound comes as a new one.
    const hand = view.hand && { ...view.hand, id: view.hand.id + this.rewinds * this.steps.length };
    this.hear({ ...view, type: "state", version: ++this.version, hand });
    if (!waits(this.step)) this.timer = setTimeout(() => this.next(), BOT_MS);
  }

  /** @param {{action: Table.Action}} frame */
  async request({ action }) {
    // A real answer never comes while the buttons are still being drawn.
    await null;
    const wanted = this.step.action;
    if (action.type !== wanted?.type || (action.amount ?? null) !== wanted.amount)
      return { type: "error", message: this.redirect() };
    this.next();
    return { type: "ok" };
  }

  /** There is no clock. */
  now() {
    return null;
  }

  /** Each view has its hand's whole log, so there is nothing to ask for. */
  send() {}
}

/** @param {Learn.Step} step */
function waits({ action, button }) {
  return Boolean(action || button);
}
