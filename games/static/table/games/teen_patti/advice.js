// The coach in the strip: what to do on this turn and why, and the odds of the player's cards.

import { byId, make, refill, write } from "../../../site/nodes.js";
import { gettext, interpolate } from "../../../site/text.js";
import { addStyles } from "../../browser/on-demand.js";
import { adviceWords } from "./advice-words.js";
import { MEANINGS, tip, wantsHints } from "./coach.js";
import { ownPlayer } from "./story.js";

/** @type {Record<string, string>} only listed while they are on offer */
const CHOICES = {
  exchange: gettext("Exchange: pay one boot to replace a card with the next from the pack."),
  stand: gettext("Keep your cards as they are. It costs nothing."),
  set_aside: gettext("Set aside: play on with the other three cards."),
  take: gettext("Take: swap an open card for one of yours, which is thrown away."),
  turn_down: gettext("Turn down: remove an open card, so that it can't be taken or stay as a wild one."),
  bid: gettext("Bid: only the highest bidder pays, and gets the pile in place of their cards."),
};
/** @type {Record<string, string>} the buttons that aren't named as their action is */
const BUTTONS = {
  all_in: "bet",
  accept: "bet",
  bid: "bet",
  turn_down: "bet",
  refuse: "double",
  stand: "double",
};

/** @param {Table.Session<TeenPatti.View>} session */
export function start(session) {
  addStyles(new URL("advice.css", import.meta.url));
  /** @type {Table.Events["hint"] | null} */
  let hint = null;
  /** @type {string | null} the turn, the cards and the wild ones all change within a hand */
  let askedFor = null;
  session.on("hint", (frame) => {
    hint = frame;
  });
  session.on("up", () => {
    askedFor = null;
  });

  /** @param {TeenPatti.View} view */
  const draw = (view) => {
    const { hand, you } = view;
    const [wanted, { onTurn }] = [wantsHints(session), session];
    const judged = wanted && Boolean(you.made || (hand?.foreheads && session.inPlay));
    const moment = JSON.stringify([
      hand?.id,
      you.cards,
      hand?.wild,
      (onTurn || hand?.foreheads) && hand?.turn,
    ]);
    if (hand && !hand.over && (judged || (wanted && onTurn)) && askedFor !== moment) {
      askedFor = moment;
      session.connection.send({ type: "hint", advice: true });
    }
    const known = wanted && hint?.hand === hand?.id ? hint : null;
    const advice = onTurn && known?.turn === hand?.turn ? known?.advice : undefined;
    showAdvice(session, view, advice);
    if (!wanted) return;
    write(byId("coach-text"), (judged && oddsWords(known, view)) || (advice ? "" : tip(session, view)));
    const kinds = you.actions.map(({ type }) =>
      type === "bet" ? (ownPlayer(view)?.seen ? "chaal" : "blind") : type,
    );
    const explained = onTurn ? kinds : Object.keys(MEANINGS);
    refill(byId("meanings"), explained, () =>
      explained.map((kind) => make("li", "", MEANINGS[kind] ?? CHOICES[kind])),
    );
  };
  session.watch(draw, "hint", "preferences");
}

/**
 * @param {Table.Session<TeenPatti.View>} session
 * @param {TeenPatti.View} view
 * @param {Table.Advice | undefined} advice
 */
function showAdvice(session, view, advice) {
  const words = advice ? adviceWords(advice, view) : "";
  refill(byId("coach-advice"), advice ? [view.hand?.turn, advice] : null, () => {
    if (!advice) return [];
    session.emit({ type: "speak", text: `${gettext("The coach says")}: ${words}. ${advice.reason}` });
    return [make("b", "", words), " ", advice.reason];
  });
  const raises = advice?.type === "bet" && view.you.actions.some(({ min }) => min && min !== advice.amount);
  const name = advice && (raises ? "double" : (BUTTONS[advice.type] ?? advice.type));
  for (const node of byId("actions").children) node.classList.toggle("advised", node.id === `act-${name}`);
}

/**
 * @param {Table.Events["hint"] | null} hint
 * @param {TeenPatti.View} view
 */
function oddsWords(hint, { hand }) {
  if (hint?.beats === undefined) return "";
  let text = gettext("Your cards beat %(beats)s of all other hands, and tie with %(ties)s.");
  if (hint.sampled) text = gettext("In a sample of hands, yours beat %(beats)s, and tie with %(ties)s.");
  if (hand?.foreheads)
    text = gettext("Your card beats all that you see %(beats)s of the time, and ties %(ties)s.");
  return interpolate(text, { beats: percent(hint.beats), ties: percent(hint.ties ?? 0) });
}

/** @param {number} share never rounded to a certainty that it isn't */
function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share < 1 && share > 0.999 ? ">99.9%" : `${Number((100 * share).toFixed(1))}%`;
}
