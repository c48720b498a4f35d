// What a first round can do without: the sheets of pay tables and last results, the sounds, and the spoken clock.

import { byId, make, refill } from "../../../site/nodes.js";
import { gettext, interpolate, ngettext } from "../../../site/text.js";
import { openSheet } from "../../sheets/sheets.js";
import { lastOutcomes } from "./dealers-place.js";
import { edgeOf, kindName, netOf, netWords, ownPlayer, payTable, resultList } from "./words.js";

const LAST_CALL_SECONDS = 5;

/**
 * @param {Table.Session<House.View>} session
 * @param {House.Layout} layout
 */
export function start(session, layout) {
  byId("menu-hints").hidden = !layout.choices;
  showPayTables(session);
  showLastRounds(session, layout);
  makeSounds(session);
  speakClock(session);
}

/** @param {Table.Session<House.View>} session */
function showPayTables(session) {
  /** @param {{spots: string[]}} chosen */
  const show = ({ spots }) => {
    byId("pays").replaceChildren(...spots.map((key) => spotSection(payTable(session.config.game, key).of)));
    openSheet("pays");
    byId("pays").parentElement?.scrollTo(0, 0);
  };
  session.on("spots_chosen", show);
  for (const info of document.querySelectorAll("[data-pays]"))
    info.addEventListener("click", () => show({ spots: info.getAttribute("data-pays")?.split(" ") ?? [] }));
}

/** @param {House.Spot} spot */
function spotSection(spot) {
  const text = spot.side_tables.length
    ? gettext(
        "The house's edge is %(edge)s of the ante, exactly %(exact)s, if you always make the best choice.",
      )
    : gettext("The house's edge is %(edge)s of the wager, exactly %(exact)s.");
  const edge = make("p", "edge", interpolate(text, { edge: edgeOf(spot), exact: spot.exact_edge }));
  const [own, ...sides] = [spot, ...spot.side_tables].map(({ name, pay_table }) => {
    const lines = pay_table.map(({ when, pays }) => {
      const comes = pays > 0 ? gettext("%(pays)s to 1") : pays ? gettext("Lost") : gettext("Returned");
      return make("div", "", make("dt", "", when), make("dd", "", interpolate(comes, { pays })));
    });
    return [make("h3", "", name), make("dl", "", ...lines)];
  });
  return make("section", "", own[0], edge, own[1], ...sides.flat());
}

/**
 * @param {Table.Session<House.View>} session
 * @param {House.Layout} layout
 */
function showLastRounds(session, layout) {
  session.watch(({ hand, you }) => {
    // They stay through the next round, since a pause is short.
    if (you.results.length) {
      refill(byId("rounds-own"), [hand?.id], () => [
        make("h3", "", `${gettext("Your last round")} · ${netWords(netOf(you.results))}`),
        make("p", "", you.headline ?? ""),
        resultList(you.results),
      ]);
    }
    const outcomes = lastOutcomes(hand);
    byId("rounds-none").hidden = outcomes.length > 0;
    refill(byId("rounds"), outcomes, () =>
      outcomes.map((outcome) => {
        const { sign, look, call } = layout.mark(outcome);
        const { cards: count, kind = "" } = outcome;
        const detail = count
          ? interpolate(ngettext("%(count)s card", "%(count)s cards", count), { count })
          : kindName(session.config.game, { kind });
        const mark = make("i", `mark ${look}`, sign);
        mark.setAttribute("aria-hidden", "true");
        return make("li", "", mark, detail ? `${call} · ${detail}` : call);
      }),
    );
  });
}

/** @param {Table.Session<House.View>} session */
function makeSounds(session) {
  /** @type {House.Hand | null} */
  let before = null;
  session.watch(({ hand, you }) => {
    if (hand && before?.id === hand.id && !before.over) {
      if (hand.over && netOf(you.results) > 0) session.emit({ type: "sound", name: "win" });
      if (hand.phase === "turning" && hand.house.length > before.house.length)
        session.emit({ type: "sound", name: "card" });
    }
    before = hand;
  });
}

/** @param {Table.Session<House.View>} session the countdown is spoken when it starts, and near its end */
function speakClock(session) {
  let said = "";
  session.watch((view) => {
    const [{ hand }, now] = [view, session.connection.now()];
    if (view.table.untimed) return;
    if (hand?.phase !== "wagers" || !hand.clock || now === null || ownPlayer(view)?.ready !== false) return;
    const seconds = Math.ceil((hand.clock.ends - now) / 1000);
    const moment = `${hand.clock.started}.${seconds <= LAST_CALL_SECONDS}`;
    if (moment === said || seconds <= 0) return;
    said = moment;
    const text = ngettext("%(seconds)s second left to wager.", "%(seconds)s seconds left to wager.", seconds);
    session.emit({ type: "speak", text: interpolate(text, { seconds }) });
  }, "tick");
}
