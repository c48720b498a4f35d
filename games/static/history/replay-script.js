// The record that the page brings for the replayer, and the hand as it stood after each of its actions.

import { byId } from "../site/nodes.js";

/**
 * @typedef {object} Step what one action changed
 * @property {Partial<Table.Hand>} hand
 * @property {Table.Player[]} players
 * @property {Table.Event[]} events
 * @property {number | null} seconds
 *
 * @typedef {{cards: string[], made: Table.Made, from: number}} Held
 *
 * @typedef {object} Script
 * @property {Table.Hand} start
 * @property {Step[]} steps
 * @property {number | null} you a seat
 * @property {number[]} bots
 * @property {(Held & {seat: number, steps?: Held[]})[]} known `steps` where a hand changed on the way
 * @property {Table.Config["variants"]} variants
 * @property {Table.Config["game"]} game
 * @property {(Table.Advice & {move: number, cost: number})[]} [review] the decisions that cost most
 * @property {{headline: string, players: {results: House.View["you"]["results"]}[]}} [round]
 */

/** @type {Script} */
export const script = JSON.parse(byId("replay-script").textContent ?? "");

/** @type {Table.Hand[]} */
const hands = [{ ...script.start, events: [], clock: null }];
for (const step of script.steps) {
  const before = hands[hands.length - 1];
  const players = before.players.map((old) => step.players.find(({ seat }) => seat === old.seat) ?? old);
  hands.push({ ...before, ...step.hand, players, events: [...before.events, ...step.events] });
}

/**
 * The parts of a live view that the felt reads.
 * @param {number} step
 * @param {boolean} cardsUp whether the known cards show from the start
 */
export function viewAt(step, cardsUp) {
  const hand = hands[step];
  const shown = script.known
    .filter((each) => cardsUp || each.from <= step)
    .map((each) => ({ ...each, ...each.steps?.filter(({ from }) => from <= step).pop() }));
  const own = shown.find(({ seat }) => seat === script.you);
  const seats = hand.players.map(({ seat, player, name, stack }) => {
    return { seat, player, name, stack, bot: script.bots.includes(seat) ? "bot" : null };
  });
  const you = { seat: script.you, cards: own?.cards ?? null, made: own?.made ?? null, shown };
  const view = { table: { seats: 0, rules: hand.rules }, seats, hand, next: null, you };
  return /** @type {Table.View & {you: typeof you}} */ (/** @type {unknown} */ (view));
}
