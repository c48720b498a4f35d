// The coach's advice, named as its button is.

import { chips, gettext, interpolate } from "../../../site/text.js";
import { cardName } from "../../cards.js";

/**
 * @param {Table.Advice} advice
 * @param {TeenPatti.View} view in which it was given
 */
export function adviceWords({ type, amount, position = -1, place = -1 }, { hand, you }) {
  const seen = hand?.players.find(({ seat }) => seat === you.seat)?.seen;
  /** @type {Record<string, string>} */
  const names = {
    see: gettext("See cards"),
    bet: seen ? gettext("Chaal") : gettext("Blind"),
    pack: gettext("Pack"),
    show: gettext("Show"),
    side_show: gettext("Side show"),
    all_in: gettext("All-in"),
    accept: gettext("Accept"),
    refuse: gettext("Refuse"),
    bid: gettext("Bid"),
    stand: hand?.piles ? gettext("Pass") : gettext("Keep my cards"),
    exchange: gettext("Exchange the %(own)s"),
    set_aside: gettext("Set aside the %(own)s"),
    take: gettext("Take the %(open)s for your %(own)s"),
    turn_down: gettext("Turn down the %(open)s"),
  };
  const [own, open] = [you.cards?.[position], hand?.middle?.[place]?.card].map((it) =>
    it ? cardName(it) : "",
  );
  const name = interpolate(names[type], { own, open });
  return amount && !own ? `${name} ${chips(amount)}` : name;
}
