// One seat on the felt: a long-lived node that each view brings up to date.

import { keepFitting, make, refill, write } from "../../site/nodes.js";
import { gettext, interpolate } from "../../site/text.js";
import { drawCards } from "../cards.js";
import { graphemes, roughly } from "../words.js";

const HUES = 8;
const BUBBLE_MS = 4500;
/** @type {Table.SeatLook} */
const VACANT = { state: "vacant", tag: "", cards: [], out: true };

export class Seat {
  /**
   * @param {number} number
   * @param {((seat: number) => void) | undefined} press
   */
  constructor(number, press) {
    this.number = number;
    this.point = { x: 0, y: 0 };
    this.awaited = false;
    this.avatar = make("span", "seat-avatar");
    this.avatar.setAttribute("aria-hidden", "true");
    this.name = make("bdi", "seat-name");
    this.stack = make("span", "seat-stack");
    this.bot = make("span", "seat-bot", gettext("Bot"));
    this.tag = make("span", "seat-tag");
    this.cards = make("span", "playing-cards");
    this.seconds = make("span", "seat-seconds");
    this.seconds.setAttribute("aria-hidden", "true");
    // Translators: the one letter on the dealer's button.
    this.dealer = make("span", "seat-dealer", gettext("D"));
    this.dealer.setAttribute("role", "img");
    this.dealer.setAttribute("aria-label", gettext("Dealer"));
    this.bubble = make("span", "seat-bubble");
    this.bubble.setAttribute("aria-hidden", "true");
    this.bubble.hidden = true;
    this.bubbleTimer = 0;
    const line = make("span", "seat-line", this.bot, this.stack);
    const plate = make("span", "seat-plate", this.name, line);
    this.node = make(
      "li",
      "seat",
      this.avatar,
      plate,
      this.tag,
      this.cards,
      this.dealer,
      this.seconds,
      this.bubble,
    );
    for (const text of [line, this.tag]) keepFitting(text);
    this.node.dataset.seat = String(number);
    this.button = press && this.node.appendChild(make("button", "seat-button"));
    this.button?.addEventListener("click", () => press?.(number));
  }

  /**
   * @param {Table.View} view
   * @param {Set<number> | null} present who has the table open, if that is known
   * @param {Table.Painter} painter
   * @returns {HTMLElement[]} the cards that have just turned face up
   */
  draw(view, present, painter) {
    const { you } = view;
    const sitter = view.seats.find(({ seat }) => seat === this.number);
    const away = Boolean(sitter && !sitter.bot && present && !present.has(sitter.player));
    const { state, tag, cards, made, out, dealer, turn } = sitter ? painter.seat(view, sitter, away) : VACANT;
    const [own, open] = [you.seat === this.number, cards.some(Boolean)];
    const classes = {
      own,
      vacant: !sitter,
      bot: sitter?.bot,
      away,
      out,
      open,
      turn,
      winner: state === "won",
    };
    for (const [name, on] of Object.entries(classes)) this.node.classList.toggle(name, Boolean(on));
    this.awaited = Boolean(turn);
    if (view.table.untimed) this.stopClock();
    this.node.dataset.state = state;
    this.node.style.setProperty("--hue", hueOf(sitter?.player ?? this.number));
    const invitation = you.seat === null ? gettext("Sit here") : gettext("Invite");
    this.drawAvatar(sitter);
    write(this.name, sitter?.name ?? (this.button ? invitation : gettext("Empty")));
    write(this.stack, sitter ? roughly(sitter.stack, sitter.bot ? 1e5 : 1e7) : "");
    write(this.tag, tag);
    this.bot.hidden = !sitter?.bot;
    this.dealer.hidden = !dealer;
    const label = sitter
      ? interpolate(gettext("More about %(name)s"), { name: sitter.name })
      : interpolate(gettext("%(action)s: seat %(number)s is empty"), {
          action: invitation,
          number: this.number + 1,
        });
    this.button?.setAttribute("aria-label", label);
    this.cards.setAttribute("aria-hidden", String(!open));
    this.cards.dataset.count = String(cards.length);
    return drawCards(this.cards, cards, made);
  }

  /** @param {Table.Seat | undefined} sitter */
  drawAvatar(sitter) {
    const first = sitter && graphemes(sitter.name).find((each) => /^[\p{L}\p{N}]/u.test(each));
    const initial = sitter ? (first ?? "•").toUpperCase() : "+";
    const picture = sitter?.avatar;
    refill(this.avatar, [initial, picture, sitter?.bot], () => {
      const letter = make("span", "", sitter?.bot ? "" : initial);
      if (!picture) return [letter];
      const image = Object.assign(make("img"), { alt: "", src: picture });
      image.addEventListener("error", () => image.remove());
      return [letter, image];
    });
  }

  /**
   * @param {Table.Clock} clock
   * @param {number} now
   */
  drawClock(clock, now) {
    const banked = now > clock.ends && clock.bank_ends > clock.ends;
    const [from, to] = banked ? [clock.ends, clock.bank_ends] : [clock.started, clock.ends];
    const left = Math.max(0, Math.min(to - from, to - now));
    this.node.style.setProperty("--left", `${((100 * left) / (to - from)).toFixed(1)}%`);
    this.node.classList.add("timed");
    this.node.classList.toggle("late", banked || left < 5000);
    write(this.seconds, `${banked ? "+" : ""}${Math.ceil(left / 1000)}`);
  }

  stopClock() {
    this.node.style.removeProperty("--left");
    this.node.classList.remove("timed", "late");
    write(this.seconds, "");
  }

  /**
   * @param {string} text
   * @param {boolean} large
   */
  say(text, large) {
    this.bubble.textContent = text;
    this.bubble.classList.toggle("large", large);
    this.bubble.hidden = false;
    clearTimeout(this.bubbleTimer);
    this.bubbleTimer = setTimeout(() => {
      this.bubble.hidden = true;
    }, BUBBLE_MS);
  }
}

/** @param {number} player their colour, on their seat and on their chips */
export function hueOf(player) {
  return `var(--player-${player % HUES})`;
}

/**
 * Why somebody with nothing to play for may not be in the next hand either; empty if they will be.
 * @param {Table.Seat} sitter
 * @param {boolean} away
 */
export function absence(sitter, away) {
  if (sitter.leaving) return gettext("Leaving");
  if (sitter.sitting_out || sitter.agreed === false) return gettext("Sitting out");
  return away ? gettext("Away") : "";
}
