// The felt and the seats round it, inside an element that has a size of its own. A game's painter fills them.
// It knows no socket and no controls. It needs cards.css, and this folder's style sheets.

import { make } from "../../site/nodes.js";
import { gettext } from "../../site/text.js";
import { layOut } from "./layout.js";
import { moves, turnOver } from "./motion.js";
import { Seat } from "./seat.js";

// Only a few empty seats are drawn, and one once the viewer has company, so that players can be drawn larger.
const ALWAYS_DRAWN = 6;

export class Felt {
  /**
   * @param {HTMLElement} host
   * @param {Table.Game["Painter"]} Painter
   * @param {object} [options]
   * @param {(seat: number) => void} [options.press] makes each seat a button
   * @param {boolean} [options.emptySeats] whether any are drawn
   * @param {Table.Config["variants"]} [options.variants] to name the variant on the felt
   * @param {Table.Config["game"]} [options.about] to print a game's spots
   */
  constructor(host, Painter, { press, emptySeats = false, variants = {}, about } = {}) {
    this.options = { press, emptySeats, variants, about };
    /** @type {Map<number, Seat>} clockwise from the bottom */
    this.seats = new Map();
    /** @type {Table.View | null} */
    this.view = null;
    /** @type {Set<number> | null} the players who have the table open; the others are marked as away */
    this.present = null;
    this.lastEvent = -1;
    this.arrangedFor = "";
    this.middle = { x: 0, y: 0 };
    this.em = 16;

    this.list = make("ul", "seats");
    this.list.setAttribute("aria-label", gettext("Seats"));
    this.centre = make("div", "centre");
    this.node = make("div", "drawing", make("div", "cloth"), this.centre, this.list);
    /** @type {Table.Painter} */
    this.painter = new Painter(this);
    host.append(this.node);
    new ResizeObserver(() => this.arrange()).observe(this.node);
  }

  /**
   * Events that the last view drawn didn't have are animated.
   * @param {Table.View} given
   * @param {{animate?: boolean}} [options]
   */
  draw(given, { animate = true } = {}) {
    const view = takesSitters(given.table) ? given : withTheDeparted(given);
    const { hand } = view;
    const before = this.view;
    const fresh = hand?.id !== before?.hand?.id;
    const events = hand?.events.filter(({ n }) => fresh || n > this.lastEvent) ?? [];
    this.view = view;
    this.lastEvent = hand?.events.slice(-1)[0]?.n ?? -1;

    this.chooseSeats(view);
    this.painter.draw(view);
    const turned = [...this.seats.values()].map((seat) => seat.draw(view, this.present, this.painter));
    this.arrange();
    if (!animate || !before || !hand || !moves()) return;
    const newHand = fresh && !hand.over;
    if (!newHand) turned.forEach(turnOver);
    this.painter.animate(view, events, newHand);
  }

  /**
   * No view will follow this one. A finished hand stays with all its players, and a running one is cleared.
   * @param {Table.View} view
   */
  drawLast(view) {
    this.present = null;
    this.draw(view.hand?.over ? withTheDeparted(view) : { ...view, hand: null }, { animate: false });
  }

  /** @param {number} now on the server's clock */
  drawClock(now) {
    if (!this.view?.hand?.clock || this.view.table.untimed) return;
    for (const seat of this.seats.values()) if (seat.awaited) seat.drawClock(this.view.hand.clock, now);
    this.painter.drawClock?.(this.view, now);
  }

  /** @param {Table.View} view */
  chooseSeats({ table, seats, you }) {
    const taken = seats.map(({ seat }) => seat);
    const size = Math.max(table.seats, ...taken.map((seat) => seat + 1));
    const all = Array.from({ length: size }, (_, step) => ((you.seat ?? 0) + step) % size);
    const playing = you.seat !== null && taken.length > 1;
    const spare =
      this.options.emptySeats && takesSitters(table)
        ? Math.max(1, playing ? 0 : ALWAYS_DRAWN - taken.length)
        : 0;
    const empty = all.filter((seat) => !taken.includes(seat)).slice(0, spare);
    const drawn = all.filter((seat) => taken.includes(seat) || empty.includes(seat));
    if (String(drawn) === String([...this.seats.keys()])) return;
    this.seats = new Map(
      drawn.map((seat) => [seat, this.seats.get(seat) ?? new Seat(seat, this.options.press)]),
    );
    this.list.replaceChildren(...[...this.seats.values()].map(({ node }) => node));
  }

  arrange() {
    if (!this.view) return;
    const room = this.painter.room?.(this.view);
    if (room) this.placeSeats(this.view, room);
    this.painter.arranged?.(this.view);
  }

  /**
   * @param {Table.View} view
   * @param {Table.Room} room
   */
  placeSeats(view, room) {
    const { clientWidth: width, clientHeight: height } = this.node;
    const seats = [...this.seats.values()];
    const own = view.you.seat === seats[0]?.number;
    const large = Boolean(this.node.closest(".large-text"));
    const key = JSON.stringify([width, height, own, room, large, ...this.seats.keys()]);
    const plan =
      key !== this.arrangedFor && layOut(width, height, Math.max(seats.length, 1), own, room, large);
    if (plan) {
      this.arrangedFor = key;
      this.em = plan.em;
      this.middle = plan.centre;
      this.node.style.fontSize = `${plan.em}px`;
      this.node.classList.toggle("compact", plan.compact);
      this.node.classList.toggle("sideways", plan.sideways);
      this.node.classList.toggle("square", plan.roundness > 4);
      place(this.centre, plan.centre);
      seats.forEach((seat, index) => {
        const box = plan.seats[index];
        place(seat.node, box);
        seat.point = box;
        seat.node.dataset.side = box.x < width / 3 ? "left" : box.x > (2 * width) / 3 ? "right" : "middle";
      });
    }
  }
}

/** @param {Table.View["table"]} table */
function takesSitters({ night, closed }) {
  return !night && !closed;
}

/**
 * A night, a closing or a removal frees seats as the hand ends. Their players stay on the felt, so that its show is seen.
 * @param {Table.View} view
 * @returns {Table.View}
 */
function withTheDeparted(view) {
  const { hand, seats, you } = view;
  if (!hand?.over) return view;
  const rest = { bot: null, sitting_out: false, leaving: false, agreed: true, took_over_from: null };
  const departed = hand.players
    .filter(({ seat, player }) => !seats.some((each) => each.seat === seat || each.player === player))
    .map(({ seat, player, name, stack }) => ({ seat, player, name, stack, ...rest }));
  const seat = you.seat ?? departed.find(({ player }) => player === you.player)?.seat ?? null;
  return { ...view, seats: [...seats, ...departed], you: { ...you, seat } };
}

/**
 * @param {HTMLElement} node
 * @param {{x: number, y: number, w: number, h: number}} box
 */
function place(node, { x, y, w, h }) {
  const [left, top, width, height] = [x - w / 2, y - h / 2, w, h].map((length) => `${Math.round(length)}px`);
  Object.assign(node.style, { left, top, width, height });
}
