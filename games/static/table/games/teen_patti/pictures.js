// Variations in pictures: the sheet that explains this hand's, and the one from which the dealer chooses.

import { button, byId, make, refill, write } from "../../../site/nodes.js";
import { gettext } from "../../../site/text.js";
import { browserMemory } from "../../browser/storage.js";
import { drawCards } from "../../cards.js";
import { closeSheet, isOpen, openSheet } from "../../sheets/sheets.js";
import { keyOf, nameOf } from "./variation.js";

/**
 * @typedef {object} Picture
 * @property {string} rule
 * @property {string} text
 * @property {{label: string, cards: string[], wild: number[], unused: number[]}[]} rows
 */

const RECENT = 5;
// The dealer's sheet covers the felt, where the last hand's result is still to be read.
const RESULT_MS = 3000;

/** @type {Record<string, Picture>} */
const pictures = {};
/** @type {Set<string>} */
const asked = new Set();

/**
 * The named ones come together. After a failure the names and rules still serve, and the next opening tries again.
 * @param {string[]} keys
 * @param {() => void} redraw
 */
function fetchPictures(keys, redraw) {
  for (const key of keys) {
    const address = `/rules/pictures/${key.includes(":") ? `?recipe=${encodeURIComponent(key)}` : ""}`;
    if (asked.has(address)) continue;
    asked.add(address);
    fetch(address)
      .then(async (answer) => Object.assign(pictures, JSON.parse(await answer.text())))
      .then(redraw, () => asked.delete(address));
  }
}

/** @param {Picture["rows"]} rows */
function drawn(rows) {
  const parts = rows.map(({ label, cards, wild, unused }) => {
    const row = make("span", "playing-cards");
    drawCards(row, cards, { kind: "", ranks: "", wild, unused });
    return make("span", "", row, make("small", "", label));
  });
  return make("span", "example", ...parts);
}

/** @param {Table.Session<TeenPatti.View>} session */
export function explainVariation(session) {
  const { variants } = session.config;
  const shownKey = (/** @type {TeenPatti.View} */ view) => keyOf(view.hand?.rules ?? view.table.rules);
  const draw = () => {
    if (!session.view || !isOpen("variation")) return;
    const key = shownKey(session.view);
    const { rule, text = "", rows = [] } = pictures[key] ?? { ...variants[key] };
    write(byId("variation-title"), nameOf(key, variants));
    refill(byId("variation"), [key, rule, rows], () => [
      make("p", "", rule ?? ""),
      drawn(rows),
      make("p", "", text),
    ]);
  };
  const load = () => session.view && isOpen("variation") && fetchPictures([shownKey(session.view)], draw);
  for (const listener of [draw, load]) {
    byId("sheet-variation").addEventListener("open", listener);
    session.on("dealt", listener);
  }
}

/** @param {Table.Session<TeenPatti.View>} session */
export function offerChoice(session) {
  const { variants } = session.config;
  const recent = () => browserMemory.get("recent_games", /** @type {string[]} */ ([]));
  let [choosing, timer] = [false, 0];

  const draw = () => {
    const listed = session.view?.table.variants ?? [];
    const first = recent().filter((key) => listed.includes(key));
    const keys = [...new Set([...first, ...listed])];
    refill(byId("choose"), [keys, keys.map((key) => key in pictures)], () =>
      keys.map((key) => {
        const { rule = "", rows = [] } = pictures[key] ?? { ...variants[key] };
        const node = button("", () => session.ask("POST", "variant/", { variant: key }));
        const title = make("span", "", make("b", "", make("bdi", "", nameOf(key, variants))), " ");
        if (first.includes(key)) title.append(make("span", "badge", gettext("Recent")));
        const picture = drawn(rows.filter((_, index) => index === 0));
        picture.setAttribute("aria-hidden", "true");
        node.append(picture, make("span", "", title, " ", make("small", "", rule)));
        return make("li", "", node);
      }),
    );
  };
  byId("sheet-choose").addEventListener("open", () => {
    clearTimeout(timer);
    draw();
    fetchPictures(session.view?.table.variants ?? [], draw);
  });

  session.watch(({ hand, next, table, you }) => {
    const key = hand && session.player && table.variants.length ? keyOf(hand.rules) : "";
    if (key && recent()[0] !== key)
      browserMemory.set("recent_games", [...new Set([key, ...recent()])].slice(0, RECENT));
    const now = you.seat !== null && next?.chooser === you.seat;
    if (now === choosing) return;
    choosing = now;
    clearTimeout(timer);
    if (now) {
      fetchPictures(table.variants, draw);
      const open = () => document.body.dataset.sheet || openSheet("choose");
      timer = setTimeout(open, hand ? RESULT_MS : 0);
    } else if (isOpen("choose")) {
      closeSheet();
    }
  });
}
