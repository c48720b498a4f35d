// Hands and events in the players' words.

import { chips, gettext, interpolate } from "../../../site/text.js";
import { cardName, rankSign } from "../../cards.js";
import { brief, fenced } from "../../words.js";

/** @param {Table.Made} made */
export function kindName(made) {
  const names = {
    trail: gettext("Trail"),
    pure_sequence: gettext("Pure sequence"),
    sequence: gettext("Sequence"),
    colour: gettext("Colour"),
    pair: gettext("Pair"),
    high_card: gettext("High card"),
  };
  return Reflect.get(names, made.kind) ?? made.ranks;
}

/** @param {TeenPatti.Cards} cards or bare ranks */
function spelled(cards) {
  return fenced(cards.map((card) => rankSign(card?.[0] ?? "?")).join("-"));
}

/** @param {Table.Made} made */
export function madeWords(made) {
  const plurals = {
    A: gettext("aces"),
    K: gettext("kings"),
    Q: gettext("queens"),
    J: gettext("jacks"),
    T: gettext("tens"),
    9: gettext("nines"),
    8: gettext("eights"),
    7: gettext("sevens"),
    6: gettext("sixes"),
    5: gettext("fives"),
    4: gettext("fours"),
    3: gettext("threes"),
    2: gettext("twos"),
  };
  const phrases = {
    trail: gettext("a trail of %(rank)s"),
    pure_sequence: gettext("the pure sequence %(ranks)s"),
    sequence: gettext("the sequence %(ranks)s"),
    colour: gettext("the colour %(ranks)s"),
    pair: gettext("a pair of %(rank)s"),
    high_card: gettext("the high card %(ranks)s"),
  };
  const phrase = Reflect.get(phrases, made.kind);
  if (!phrase) return made.ranks;
  return interpolate(phrase, { rank: Reflect.get(plurals, made.ranks[0]), ranks: spelled([...made.ranks]) });
}

/**
 * "Q-4-7 plays as a trail of queens" where the cards aren't simply what they show.
 * @param {TeenPatti.Cards} cards
 * @param {TeenPatti.Made} made
 */
export function playsAs(cards, made) {
  const { wild, unused, kind, shared = [], imaginary, bust } = made;
  if (!(wild.length || unused.length || shared.length || imaginary || bust) && kind !== "number") return null;
  const text = bust
    ? gettext("%(cards)s plays as %(hand)s, but is bust")
    : gettext("%(cards)s plays as %(hand)s");
  return interpolate(text, {
    cards: spelled([...cards, ...shared.map(({ card }) => card)]),
    hand: madeWords(made),
  });
}

/**
 * Who won, and with what.
 * @param {TeenPatti.Hand} hand one that is over
 * @param {number | null} viewer a player's id
 */
export function resultWords(hand, viewer) {
  const winners = hand.players.filter((player) => player.won > 0).sort((a, b) => b.won - a.won);
  const wins = winners.map(({ player, name, won }) => {
    const own = viewer !== null && player === viewer;
    const text = own ? gettext("You win %(amount)s!") : gettext("%(name)s wins %(amount)s");
    return interpolate(text, { name: brief(name), amount: chips(won) });
  });
  const { cards, made } = winners[0] ?? {};
  if (winners.length > 1) return { wins, how: "" };
  if (!cards || !made) return { wins, how: gettext("The others are out") };
  return {
    wins,
    how: playsAs(cards, made) ?? interpolate(gettext("with %(hand)s"), { hand: madeWords(made) }),
  };
}

/**
 * @param {TeenPatti.Event} event
 * @param {TeenPatti.Hand} hand
 * @param {(name: string) => string} [naming]
 * @returns {string} empty for a kind of event that this page doesn't know
 */
export function eventWords(event, hand, naming = fenced) {
  const nameAt = (/** @type {number | undefined} */ seat) =>
    naming(hand.players.find((player) => player.seat === seat)?.name ?? "");
  const named = { name: nameAt(event.seat), other: nameAt(event.other), amount: chips(event.amount ?? 0) };
  const card = hand.middle?.[event.place ?? -1]?.card;
  const choice = {
    card: card ? cardName(card) : "",
    number: (event.pile ?? 0) + 1,
    ranks: event.ranks?.map(rankSign).join(", ") ?? "",
  };
  return interpolate(sentenceFor(event, hand), { ...named, ...choice });
}

/** @type {(event: TeenPatti.Event, hand: TeenPatti.Hand) => string} */
function sentenceFor({ type, blind, cause, tie, other }, { piles }) {
  switch (type) {
    case "exchange":
      return gettext("%(name)s pays %(amount)s to exchange a card.");
    case "stand":
      return piles ? gettext("%(name)s doesn't bid.") : gettext("%(name)s keeps their cards.");
    case "set_aside":
      return gettext("%(name)s sets a card aside.");
    case "take":
      return gettext("%(name)s takes the %(card)s.");
    case "turn_down":
      return gettext("%(name)s turns down the %(card)s.");
    case "bid":
      return gettext("%(name)s bids %(amount)s.");
    case "pile":
      return gettext("%(name)s pays %(amount)s, and takes pile %(number)s.");
    case "wild":
      return gettext("Wild from now on: %(ranks)s.");
    case "show_cards":
      return gettext("%(name)s shows their cards.");
    case "see":
      return gettext("%(name)s sees their cards.");
    case "must_see":
      return gettext("%(name)s has no blind bets left, and sees their cards.");
    case "bet":
      return blind
        ? gettext("%(name)s bets %(amount)s blind.")
        : gettext("%(name)s plays a chaal of %(amount)s.");
    case "all_in":
      return gettext("%(name)s goes all-in with %(amount)s.");
    case "pack":
      if (cause === "timeout") return gettext("%(name)s runs out of time and packs.");
      return cause === "left" ? gettext("%(name)s has left, and packs.") : gettext("%(name)s packs.");
    case "show":
      return gettext("%(name)s pays %(amount)s for a show with %(other)s.");
    case "side_show":
      if (typeof other !== "number") return gettext("%(name)s pays %(amount)s for a side show.");
      return gettext("%(name)s pays %(amount)s and asks %(other)s for a side show.");
    case "accept":
      return gettext("%(name)s accepts the side show.");
    case "refuse":
      return cause
        ? gettext("%(name)s doesn't answer the side show.")
        : gettext("%(name)s refuses the side show.");
    case "lost":
      if (tie) return gettext("A tie: %(name)s bought the show, and so loses to %(other)s.");
      return gettext("%(name)s loses to %(other)s.");
    case "pot_limit":
      return gettext("The pot has reached its limit: everyone still in shows.");
    case "win":
      return tie
        ? gettext("%(name)s shares a pot, and gets %(amount)s.")
        : gettext("%(name)s wins %(amount)s.");
    default:
      return "";
  }
}
