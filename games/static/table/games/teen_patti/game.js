// Teen Patti, as the table sees it.

import { gettext, whenUsed } from "../../../site/text.js";
import { openSheet } from "../../sheets/sheets.js";
import { question } from "./choices.js";
import { Controls, SHOW_CARDS } from "./controls.js";
import { Painter } from "./painter.js";
import { dealt } from "./places.js";
import { describe } from "./rules.js";
import { ownPlayer, status, story } from "./story.js";
import { keyOf } from "./variation.js";

/** @type {Table.Game<TeenPatti.View>} */
export const game = {
  Painter,
  addControls: (session, felt) => {
    new Controls(session, felt);
    return {};
  },
  loadExtras: () => whenUsed(() => import("./extras.js")),
  inPlay: (view) => ownPlayer(view)?.status === "betting",
  status,
  story,
  describe,
  dealt,
  leaving: gettext("You are in a hand. Leaving packs it, and what you have paid stays in the pot."),

  turn({ hand, you }) {
    if (!hand || you.seat === null || hand.to_act !== you.seat) return null;
    // Seeing one's cards doesn't start a new turn.
    const move = hand.events.filter(({ type }) => type !== "see").pop();
    const words = hand.asker === null ? gettext("Your turn") : gettext("Accept or refuse the side show.");
    return { id: `${hand.id}.${move?.n}`, words: `${words} ${question({ hand, you })}`.trim() };
  },

  afterHand: (session, { you }) =>
    you.may_show_cards ? [[SHOW_CARDS, () => session.act({ type: "show_cards" })]] : [],

  choosePrompt(session, { table }) {
    const others = table.variants.filter((key) => key !== keyOf(table.rules));
    const surprise = () => {
      const variant = others[Math.floor(Math.random() * others.length)] ?? table.variants[0];
      return session.ask("POST", "variant/", { variant });
    };
    /** @type {Table.Choice[]} */
    const choices = [
      [gettext("Surprise me"), surprise],
      [gettext("Choose the game"), () => openSheet("choose"), "primary"],
    ];
    return { text: gettext("You deal: choose the game."), choices, about: [table.variants, table.rules] };
  },
};
