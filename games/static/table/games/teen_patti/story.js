// The hand as the viewer knows it, in words: the line above the buttons, and the log.

import { chips, gettext, interpolate } from "../../../site/text.js";
import { cardName } from "../../cards.js";
import { brief, fenced } from "../../words.js";
import { keyOf, nameOf, wildNow } from "./variation.js";
import { eventWords, madeWords, playsAs } from "./words.js";

/** @param {TeenPatti.View} view */
export function ownPlayer({ hand, you }) {
  return hand?.over ? undefined : hand?.players.find(({ seat }) => seat === you.seat);
}

/** @param {TeenPatti.View} view */
export function status({ hand, seats, table, you }) {
  if (!hand) return { now: "", aside: "" };
  const [name, asker] = [hand.to_act, hand.asker].map((at) =>
    brief(seats.find(({ seat }) => seat === at)?.name ?? ""),
  );
  const waiting = hand.choosing ? gettext("%(name)s is choosing") : gettext("%(name)s's turn");
  const [own, others] =
    hand.asker === null
      ? [table.untimed ? gettext("Your turn. Take your time.") : gettext("Your turn"), waiting]
      : [gettext("%(asker)s asks you for a side show"), gettext("%(asker)s asks %(name)s for a side show")];
  return {
    now: interpolate(hand.to_act === you.seat ? own : others, { name, asker }),
    aside: surprise(hand) || (hand.over ? "" : holding(hand, you)),
  };
}

/** @type {(hand: TeenPatti.Hand, you: TeenPatti.View["you"]) => string} what the viewer's cards make, and why */
function holding({ foreheads }, { cards, made, why, shown }) {
  if (foreheads && shown.length) return gettext("Everyone sees your card but you.");
  if (!cards || !made) return "";
  const plays = playsAs(cards, made) ?? interpolate(gettext("You hold %(hand)s"), { hand: madeWords(made) });
  return why ? interpolate(gettext("%(plays)s. %(why)s"), { plays, why }) : plays;
}

/**
 * The last thing that happened, in words, if the felt alone doesn't explain it.
 * @param {TeenPatti.Hand} hand
 */
function surprise(hand) {
  const event = hand.events.filter(({ type }) => !["win", "see", "wild"].includes(type)).pop();
  if (!event) return "";
  const telling =
    event.type === "lost"
      ? event.tie || !hand.over
      : ["refuse", "must_see", "pot_limit"].includes(event.type);
  return telling || event.cause ? eventWords(event, hand, brief) : "";
}

/** @type {Table.Game<TeenPatti.View>["story"]} */
export function* story(view, events, { variants }) {
  const { hand, you } = view;
  if (!hand) return;
  const { players, dealer, rules, joker, middle = [] } = hand;
  const deal = interpolate(gettext("%(name)s deals a hand of %(variant)s. The boot is %(boot)s."), {
    name: fenced(players.find(({ seat }) => seat === dealer)?.name ?? ""),
    variant: nameOf(keyOf(rules), variants),
    boot: chips(rules.boot),
  });
  yield { text: deal, look: "deal" };
  const { rule = "", plain } = { ...variants[rules.variant], ...you.variation };
  if (!plain) yield { text: rule };
  const open = middle.map(({ card }) => cardName(card)).join(", ");
  if (joker) yield { text: interpolate(gettext("The joker is the %(card)s."), { card: cardName(joker) }) };
  else if (open) yield { text: interpolate(gettext("In the middle: %(cards)s."), { cards: open }) };
  if (hand.turn === 0) yield { text: wildNow(view, false) };
  const holdings = players.flatMap((player) => {
    const own = player.player === you.player;
    const { cards, made } = own ? you : (you.shown.find(({ seat }) => seat === player.seat) ?? player);
    const named = {
      name: fenced(player.name),
      cards: (cards ?? []).flatMap((card) => (card ? cardName(card) : [])).join(", "),
    };
    if (!cards) return [];
    if (!made) return { text: interpolate(gettext("%(name)s has %(cards)s face up."), named), look: "cards" };
    const text = own
      ? gettext("You hold %(cards)s: %(hand)s.")
      : gettext("%(name)s holds %(cards)s: %(hand)s.");
    return {
      text: interpolate(text, { ...named, hand: playsAs(cards, made) ?? madeWords(made) }),
      look: "cards",
    };
  });
  for (const event of events) {
    if (event.type === "lost" || event.type === "win") yield* holdings;
    yield { text: eventWords(event, hand), look: event.type === "win" ? "win" : "", event };
  }
  yield* holdings;
}
