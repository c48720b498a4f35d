// Wagers, payouts and results in the players' words.

import { make } from "../../../site/nodes.js";
import { chips, gettext, interpolate } from "../../../site/text.js";
import { fenced } from "../../words.js";

/** @param {House.View} view the viewer's part in this round, finished or not */
export function ownPlayer({ hand, you }) {
  return hand?.players.find(({ player }) => player === you.player);
}

/** @param {House.Wagers} [wagers] */
export function total(wagers = {}) {
  return Object.values(wagers).reduce((sum, amount) => sum + amount, 0);
}

/** @param {House.Result[]} [results] */
export function netOf(results = []) {
  return results.reduce((sum, { net }) => sum + net, 0);
}

/**
 * @param {number} net
 * @param {(amount: number) => string} [spell]
 */
export function signed(net, spell = chips) {
  return fenced(`${net > 0 ? "+" : net < 0 ? "−" : ""}${spell(Math.abs(net))}`);
}

/**
 * A spot's own pay table, or one that belongs to a spot, and that spot.
 * @param {House.About} about
 * @param {string} key
 */
export function payTable({ spots }, key) {
  const tables = spots.flatMap((spot) =>
    [spot, ...spot.side_tables].map((table) => ({ ...table, of: spot })),
  );
  return tables.filter(({ spot }) => spot === key)[0];
}

/**
 * Every game that ranks hands has a pay table that names each kind.
 * @param {House.About} about
 * @param {{kind: string} | null} [made]
 */
export function kindName({ spots }, made) {
  return spots.flatMap((spot) => spot.pay_table).find(({ line }) => line === made?.kind)?.when ?? "";
}

/** @param {House.PayTable} table as printed on the felt, and as spoken */
export function payout({ pay_table }) {
  const wins = pay_table.map(({ pays }) => pays).filter((pays) => pays > 0);
  const pays = Math.max(...wins);
  const [sign, words] = wins.every((each) => each === pays)
    ? [`${pays}:1`, gettext("pays %(pays)s to 1")]
    : [gettext("up to %(pays)s:1"), gettext("pays up to %(pays)s to 1")];
  return { sign: interpolate(sign, { pays }), words: interpolate(words, { pays }) };
}

/** @param {House.Spot} spot */
export function edgeOf({ edge }) {
  return `${(100 * edge).toFixed(3)}%`;
}

/** @param {number} net of all the viewer's wagers */
export function netWords(net) {
  if (!net) return gettext("You break even");
  const text = net > 0 ? gettext("You win %(amount)s!") : gettext("You lose %(amount)s");
  return interpolate(text, { amount: chips(Math.abs(net)) });
}

/** @param {House.View["you"]["results"]} results a list with a line for each, the best first */
export function resultList(results) {
  const lines = [...results]
    .sort((a, b) => b.net - a.net)
    .map(({ name, amount, text, net }) => {
      const words = make("span", "", make("b", "", amount ? `${name} · ${chips(amount)}` : name), " ", text);
      return make("li", net > 0 ? "gain" : "", words, " ", make("b", "", signed(net)));
    });
  return make("ul", "wager-results", ...lines);
}

/**
 * @param {House.Event} event
 * @param {House.View} view
 * @param {House.About} about
 */
export function eventWords({ type, seat, spot, amount = 0, cause }, { hand, seats }, about) {
  if (type === "close") return gettext("No more wagers.");
  const name = [...(hand?.players ?? []), ...seats].find((each) => each.seat === seat)?.name;
  /** @type {Record<string, string>} */
  const packs = {
    timeout: gettext("%(name)s runs out of time and packs."),
    left: gettext("%(name)s has left, and packs."),
  };
  /** @type {Record<string, string>} */
  const sentences = {
    wager: amount
      ? gettext("%(name)s has %(amount)s on %(spot)s.")
      : gettext("%(name)s takes back the wager on %(spot)s."),
    ready: gettext("%(name)s is ready."),
    play: gettext("%(name)s plays, for %(amount)s."),
    pack: packs[cause ?? ""] ?? gettext("%(name)s packs."),
  };
  if (name === undefined || !sentences[type]) return "";
  const named = { name: fenced(name), amount: chips(amount), spot: spot ? payTable(about, spot).name : "" };
  return interpolate(sentences[type], named);
}
