// Teen Patti's buttons, which the view's offers light and price.

import { gettext } from "../../../site/text.js";
import { Buttons } from "../../dock/buttons.js";
import { askAmount, withdraw } from "../../sheets/amount.js";
import { Choices } from "./choices.js";
import { ownPlayer } from "./story.js";

/** @typedef {import("../../dock/buttons.js").Face} Face */

// A second tap sooner than this is a bounce of the finger, not a decision to pack.
const PACK_CONFIRM_MS = { from: 300, until: 4000 };
const KEYS = { pack: "P", see: "S", side_show: "X", show: "W", other: "A", double: "D", bet: "C" };
export const SHOW_CARDS = gettext("Show my cards");
/** @type {Record<string, [button: string, label: string]>} the offers that one press takes as they stand */
const OFFERS = {
  see: ["see", gettext("See cards")],
  side_show: ["side_show", gettext("Side show")],
  show: ["show", gettext("Show")],
  all_in: ["bet", gettext("All-in")],
  accept: ["bet", gettext("Accept")],
  refuse: ["double", gettext("Refuse")],
};

export class Controls {
  /**
   * @param {Table.Session<TeenPatti.View>} session
   * @param {Table.Felt} felt
   */
  constructor(session, felt) {
    this.session = session;
    /** @type {Buttons} */
    this.buttons = new Buttons(session, KEYS, () => this.follow());
    /** @type {Choices} */
    this.choices = new Choices(this, felt);
    /** @type {number | null} the hand in which to pack as soon as the turn comes */
    this.packAhead = null;
    /** @type {number | null} */
    this.packArmedAt = null;
    /** @type {Parameters<typeof withdraw>[0]} */
    this.question = null;
    this.turn = "";

    session.watch(() => this.follow(), "down", "ended");
    session.on("tick", () => {
      if (this.packArmedAt === null || performance.now() - this.packArmedAt < PACK_CONFIRM_MS.until) return;
      this.packArmedAt = null;
      this.follow();
    });
  }

  follow() {
    const { view, inPlay } = this.session;
    if (!view) return;
    const { hand, you } = view;
    const turn = `${hand?.id}.${hand?.turn}`;
    if (turn !== this.turn) {
      this.turn = turn;
      this.packArmedAt = this.choices.place = null;
      withdraw(this.question);
    }
    if (this.packAhead !== hand?.id || !inPlay) this.packAhead = null;
    if (this.packAhead !== null && !this.buttons.pending && you.actions.some(({ type }) => type === "pack")) {
      this.packAhead = null;
      this.buttons.act("pack", { type: "pack" });
    }
    const faces = this.facesFor(view);
    this.choices.draw(view, faces);
    this.buttons.draw(faces);
    const { plain } = this.session.config.variants[(hand ?? view.table).rules.variant] ?? {};
    document.body.classList.toggle("varied", !plain || view.table.variants.length > 0);
  }

  /** A tap on one's own cards sees them, or says why it can't. */
  pressCards() {
    if (this.session.view && ownPlayer(this.session.view)?.seen === false) this.buttons.press("see");
  }

  /**
   * @param {{title: string, confirm: string, min: number, max: number, step: number}} range
   * @param {(amount: number) => unknown} answer
   */
  ask(range, answer) {
    this.question = { ...range, start: range.min, answer };
    askAmount(this.question);
  }

  pack() {
    const now = performance.now();
    if (this.packArmedAt === null) {
      this.packArmedAt = now;
      this.session.emit({ type: "speak", text: gettext("Press again to pack") });
    } else if (now - this.packArmedAt >= PACK_CONFIRM_MS.from) {
      this.buttons.act("pack", { type: "pack" });
    }
    this.follow();
  }

  /** @param {TeenPatti.View} view */
  facesFor(view) {
    const { you, hand } = view;
    const { inPlay, onTurn } = this.session;
    const seen = ownPlayer(view)?.seen;
    let wait = onTurn ? gettext("Accept or refuse the side show first.") : gettext("It isn't your turn yet.");
    if (!inPlay) wait = gettext("You can act again in the next hand.");
    /** @type {(type: string, label?: string) => Face} */
    const dim = (type, label = OFFERS[type][1]) => ({
      label,
      why: you.missing.find((each) => each.type === type)?.message ?? wait,
    });
    /** @type {Record<string, Face>} */
    const faces = {
      pack: dim("pack", gettext("Pack")),
      see: dim("see"),
      side_show: dim("side_show"),
      show: dim("show"),
      other: dim("bet", gettext("Other amount")),
      double: dim("bet", gettext("Double")),
      bet: dim("bet", seen ? gettext("Chaal") : gettext("Blind")),
    };
    if (inPlay && hand) {
      faces.see.why = whyNotSee(view, Boolean(seen));
      const press = () => {
        this.packAhead = this.packAhead === null ? hand.id : null;
        this.follow();
      };
      faces.pack = { label: gettext("Pack on my turn"), look: "ahead", on: this.packAhead !== null, press };
    }

    for (const offer of you.actions) {
      const { type, amount: price } = offer;
      if (type === "bet") {
        this.lightBets(faces, offer);
      } else if (type === "pack") {
        const armed = this.packArmedAt !== null;
        const label = armed ? gettext("Tap again to pack") : gettext("Pack");
        faces.pack = { label, look: armed ? "armed" : "", press: () => this.pack() };
      } else if (type in OFFERS) {
        const [name, label] = OFFERS[type];
        faces[name] = { label, price, press: () => this.buttons.act(name, { type }) };
      }
    }
    if (you.may_show_cards)
      faces.show = { label: SHOW_CARDS, press: () => this.buttons.act("show", { type: "show_cards" }) };
    // The bar's link stays after the pause. A table that keeps no history has none.
    const replay = document.getElementById("last-hand");
    if (replay && hand?.over && this.session.amongBots && hand.players.some((it) => it.player === you.player))
      faces.side_show = { label: gettext("Review the hand"), press: () => replay.click() };
    return faces;
  }

  /**
   * @param {Record<string, Face>} faces
   * @param {Table.Offer} offer
   */
  lightBets({ bet, double, other }, { min = 0, max = 0, step = 1 }) {
    /** @type {(name: string, amount: number) => unknown} */
    const send = (name, amount) => this.buttons.act(name, { type: "bet", amount });
    Object.assign(bet, { price: min, press: () => send("bet", min) });
    const why = gettext("No higher bet is possible: the stake is at its cap, or your chips are too few.");
    double.why = other.why = why;
    if (max <= min) return;
    Object.assign(double, { price: max, press: () => send("double", max) });
    if (max < 2 * min) double.label = gettext("Raise");
    other.press = () => {
      const words = { title: gettext("Your bet"), confirm: `${bet.label} %(amount)s` };
      this.ask({ ...words, min, max, step }, (amount) => send("other", amount));
    };
  }
}

/** @type {(view: TeenPatti.View, seen: boolean) => string} */
function whyNotSee({ hand, you }, seen) {
  if (seen) return gettext("You have seen your cards.");
  if (hand?.foreheads) return gettext("Your card is on your forehead: everyone sees it but you.");
  const missing = you.missing.find(({ type }) => type === "see")?.message;
  if (missing) return missing;
  return hand?.rules.look === "any_time"
    ? gettext("At this table, you must bet blind before you see your cards.")
    : gettext("At this table, you see your cards on your own turn.");
}
