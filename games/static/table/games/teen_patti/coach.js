// The strip above the buttons: tips through a first hand, and the way to the coach when only bots are company.

import { byId, write } from "../../../site/nodes.js";
import { chips, gettext, interpolate, whenUsed } from "../../../site/text.js";
import { startWhen } from "../../browser/on-demand.js";
import { browserMemory, prefers } from "../../browser/storage.js";
import { ownPlayer } from "./story.js";

/** @type {Record<string, string>} */
export const MEANINGS = {
  see: gettext("See: look at your cards. It is free, but from then on you pay double."),
  blind: gettext("Blind: stay in without looking, at half the price of a chaal."),
  chaal: gettext("Chaal: pay to stay in. Doubling raises the price for everyone."),
  pack: gettext("Pack: give up this hand, and pay no more."),
  show: gettext(
    "Show: pay to compare with the last opponent. The better hand takes the pot; you lose a tie.",
  ),
  side_show: gettext("Side show: ask the player before you to compare in private. The weaker hand is out."),
  all_in: gettext("All-in: pay what you have left, and play for the pot as it stands."),
  accept: gettext("Accept: compare cards in private. The weaker hand is out; you win a tie."),
  refuse: gettext("Refuse: you both stay in, and it costs you nothing."),
};

/** @param {Table.Session<TeenPatti.View>} session */
export function wantsHints(session) {
  return session.amongBots && prefers("hints");
}

/** @param {Table.Session<TeenPatti.View>} session */
export function start(session) {
  /** @type {number | null} */
  let firstHand = null;
  /** @param {boolean} on */
  const switchHints = (on) => {
    browserMemory.set("tips", false);
    browserMemory.set("hints", on);
    /** @type {HTMLInputElement} */ (byId("prefer-hints")).checked = on;
    session.emit({ type: "preferences" });
    byId("actions").focus({ preventScroll: true });
  };
  byId("coach-ask").addEventListener("click", () => switchHints(true));
  byId("coach-close").addEventListener("click", () => switchHints(false));

  session.watch((view) => {
    const { hand } = view;
    const hints = wantsHints(session);
    if (session.player) firstHand ??= hand?.id ?? null;
    if (firstHand !== null && firstHand !== hand?.id && prefers("tips")) browserMemory.set("tips", false);
    byId("menu-hints").hidden = !session.amongBots;
    byId("coach").hidden = !(hints || (prefers("tips") && session.seat));
    byId("coach").classList.toggle("advising", hints);
    byId("coach-ask").hidden = hints || !session.amongBots;
    byId("coach-more").hidden = !hints;
    if (!hints) write(byId("coach-text"), tip(session, view));
  }, "preferences");
  startWhen(
    session,
    () => wantsHints(session),
    () => whenUsed(() => import("./advice.js")),
  );
}

/**
 * @param {Table.Session<TeenPatti.View>} session
 * @param {TeenPatti.View} view
 */
export function tip({ onTurn }, view) {
  const [{ you, table }, player] = [view, ownPlayer(view)];
  const may = (/** @type {string} */ kind) => you.actions.some(({ type }) => type === kind);
  if (!player) {
    const text = gettext(
      "Everyone pays a boot of %(boot)s. The best hand, or the last one left, wins the pot.",
    );
    return interpolate(text, { boot: chips(table.rules.boot) });
  }
  if (player.status !== "betting")
    return gettext("You have no more turns in this hand. The next one deals itself.");
  if (may("accept")) return MEANINGS.accept;
  if (may("all_in")) return MEANINGS.all_in;
  if (!onTurn) return gettext("Play goes clockwise. The buttons light up on your turn.");
  if (view.hand?.foreheads) return gettext("Bet if the cards that you see are low. If not, tap Pack twice.");
  if (!player.seen && !may("see")) return MEANINGS.blind;
  if (!player.seen) return gettext("Bet blind at half price, or see your cards first.");
  if (may("show")) return MEANINGS.show;
  return gettext("Like your cards? Chaal keeps you in. If not, tap Pack twice.");
}
