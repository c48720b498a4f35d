// A round on the felt: the dealer's place, the cards, the spots, and what each seat on the rail shows.

import { keepFitting, make, write } from "../../../site/nodes.js";
import { gettext } from "../../../site/text.js";
import { drawCards } from "../../cards.js";
import * as motion from "../../felt/motion.js";
import { absence } from "../../felt/seat.js";
import { roughly } from "../../words.js";
import { DealersPlace } from "./dealers-place.js";
import { fit } from "./fit.js";
import { Spots } from "./spots.js";
import { kindName, netOf, ownPlayer, signed, total } from "./words.js";

const OWN = "own";

export class Painter {
  /**
   * @param {Table.Felt} felt
   * @param {House.Layout} layout
   */
  constructor(felt, layout) {
    this.felt = felt;
    this.layout = layout;
    this.about = /** @type {House.About} */ (felt.options.about);
    /** @type {House.Wagers | null} set by the controls, while wagers are on their way */
    this.wanted = null;
    /** @type {{dealt: HTMLElement[], turned: HTMLElement[], paid: boolean}} what the last drawing changed */
    this.news = { dealt: [], turned: [], paid: false };
    const pressable = Boolean(felt.options.press);
    this.head = new DealersPlace(layout, pressable);
    this.spots = new Spots(layout, this.about, pressable);
    this.hands = [...Object.keys(layout.hands([])), ...(layout.choices ? [OWN] : [])].map((key) => {
      const [cards, caption] = [make("span", "playing-cards"), make("p", "caption")];
      const node = make("div", "hand", cards, caption);
      node.dataset.hand = key;
      keepFitting(caption);
      return { key, node, cards, caption };
    });
    felt.node.classList.add("house");
    felt.node.classList.toggle("with-cards", Boolean(layout.choices));
    felt.centre.append(this.head.node, make("div", "hands", ...this.hands.map(({ node }) => node)));
    felt.centre.append(this.spots.node);
  }

  /** @param {House.View} view */
  draw(view) {
    const { hand, you } = view;
    const { dataset } = this.felt.node;
    this.news = { dealt: [], turned: [], paid: Boolean(hand?.over) && dataset.phase !== "over" };
    dataset.phase = hand?.phase ?? "";
    this.head.draw(view);
    this.spots.draw(view, this.wanted);
    const lying = hand && hand.phase !== "wagers" ? this.layout.hands(hand.house) : {};
    for (const { key, node, cards, caption } of this.hands) {
      const held = (key === OWN ? you.cards : lying[key]) ?? [];
      const had = cards.children.length;
      this.news.turned.push(...drawCards(cards, held));
      this.news.dealt.push(.../** @type {HTMLElement[]} */ ([...cards.children].slice(had)));
      cards.style.setProperty("--count", String(Math.max(2, held.length)));
      const name = key === OWN ? gettext("Your hand") : this.about.hands[key];
      const kind = kindName(this.about, key === OWN ? you.made : hand?.result?.made[key]);
      write(caption, this.layout.caption?.(key, hand?.house ?? []) || (kind ? `${name} · ${kind}` : name));
      node.classList.toggle("won", hand?.result?.outcome.winner === key);
      node.hidden = key === OWN && you.seat === null && !you.cards;
    }
  }

  /** @type {Table.Painter<House.View>["seat"]} */
  seat({ hand }, sitter, away) {
    const player = hand?.players.find((each) => each.player === sitter.player);
    const short = (/** @type {number} */ amount) => roughly(amount, 1e5);
    const absent = absence(sitter, away);
    if (!hand || !player || !total(player.wagers)) {
      const tag = absent || (player?.ready && hand?.clock ? gettext("Skips") : "");
      return { state: "idle", tag, cards: [], out: Boolean(absent) };
    }
    const staked = short(player.paid ?? total(player.wagers));
    if (hand.phase === "wagers")
      return {
        state: player.ready ? "ready" : "staked",
        tag: player.ready ? `✓ ${staked}` : staked,
        cards: [],
      };
    const cards = player.cards ?? (this.layout.choices ? [null, null, null] : []);
    const net = netOf(player.results);
    if (hand.over) return { state: net > 0 ? "won" : "idle", tag: signed(net, short), cards };
    if (player.choice === "pack") return { state: "idle", tag: gettext("Packed"), cards, out: true };
    if (hand.phase === "choices" && !player.choice)
      return { state: "staked", tag: gettext("Choosing"), cards };
    return { state: "ready", tag: staked, cards };
  }

  /** @param {House.View} view */
  arranged({ seats }) {
    const { node, list, options } = this.felt;
    if (!node.clientWidth) return;
    // Of the empty seats, the rail shows one.
    const count = Math.min(this.felt.seats.size, seats.length + 1);
    const { em, wide, spare, ...shapes } = fit(node.clientWidth, node.clientHeight, count, this.layout);
    this.felt.em = em;
    node.style.fontSize = `${em}px`;
    node.style.setProperty("--wide", `${wide.toFixed(2)}em`);
    node.style.setProperty("--spare", `${Math.max(0, spare).toFixed(2)}em`);
    for (const [name, on] of Object.entries({ ...shapes, wide: wide > 38 && !shapes.sideways }))
      node.classList.toggle(name, on);
    // A keyboard scrolls the rail by its seats' buttons, where they have any.
    if (shapes.scrolls && !options.press) list.tabIndex = 0;
    else list.removeAttribute("tabindex");
  }

  /** @type {(view: House.View, now: number) => void} */
  drawClock({ hand }, now) {
    if (hand?.clock) this.head.drawClock(hand.clock, now);
  }

  /** @type {(view: House.View, events: House.Event[]) => void} */
  animate(view, events) {
    const { node, seats, em } = this.felt;
    const { dealt, turned, paid } = this.news;
    const dealer = this.middleOf(this.head.figure);
    dealt.forEach((card, index) => {
      const { x, y } = this.middleOf(card);
      const start = { transform: `translate(${dealer.x - x}px, ${dealer.y - y}px) scale(.4)`, opacity: 0 };
      const timing = { duration: 240, delay: 40 * index, easing: "ease-out" };
      card.animate([{ ...start, offset: 0 }], { ...timing, fill: "backwards" });
    });
    motion.turnOver(turned.filter((card) => !dealt.includes(card)));
    for (const { type, seat, spot, amount } of events) {
      const [from, to] = [seats.get(seat), this.spots.all.get(spot ?? type)];
      if (from && to && amount) motion.slideChips(node, this.middleOf(from.node), this.middleOf(to.node), 1);
    }
    for (const player of paid ? (view.hand?.players ?? []) : []) {
      const [seat, net] = [seats.get(player.seat), netOf(player.results)];
      if (!seat || net <= 0) continue;
      motion.slideChips(node, dealer, this.middleOf(seat.node), 4);
      if (player === ownPlayer(view)) motion.scatterPetals(node, this.middleOf(seat.node), 6 * em);
    }
  }

  /** @param {Element} part */
  middleOf(part) {
    const [box, felt] = [part.getBoundingClientRect(), this.felt.node.getBoundingClientRect()];
    const x = Math.max(0, Math.min(felt.width, box.x + box.width / 2 - felt.x));
    return { x, y: box.y + box.height / 2 - felt.y };
  }
}
