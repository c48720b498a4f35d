// All that the games against the house have in common, as the table sees it.

import { chips, gettext, interpolate, whenUsed } from "../../../site/text.js";
import { timeRow } from "../../words.js";
import { Controls } from "./controls.js";
import { Painter } from "./painter.js";
import { reveal } from "./reveal.js";
import { status, story } from "./story.js";
import { ownPlayer, total } from "./words.js";

/**
 * @param {House.Layout} layout
 * @returns {Table.Game<House.View> & {layout: House.Layout}}
 */
export function againstTheHouse(layout) {
  return {
    layout,
    rounds: true,
    Painter: class extends Painter {
      /** @param {Table.Felt} felt */
      constructor(felt) {
        super(felt, layout);
      }
    },
    addControls: (session, felt) => new Controls(session, /** @type {Painter} */ (felt.painter)),
    loadExtras: () =>
      whenUsed(() => import("./extras.js")).then(({ start }) => ({ start: (it) => start(it, layout) })),
    inPlay: (view) => !view.hand?.over && total(ownPlayer(view)?.wagers) > 0,
    reveal: (shown, coming, now) =>
      shown?.hand?.over && shown.hand.id === coming.hand?.id ? [] : reveal(coming, now),
    status,
    story: (view, events, { game }) => story(view, events, game, layout),
    describe: (rules, table, config) => describe(rules, table, config, layout),
    leaving: layout.choices
      ? gettext(
          "If wagers are still being taken, yours come back. After that they stand, and if you haven't chosen, you pack.",
        )
      : gettext("If wagers are still being taken, yours come back. After that they stand."),

    // Nobody has to wager, so an open window calls nobody.
    turn: ({ hand, you }) =>
      you.actions.some(({ type }) => type === "play")
        ? { id: String(hand?.id), words: gettext("Play or pack?") }
        : null,

    dealt({ hand, you }) {
      if (!hand) return [];
      const house = hand.house.flatMap((card, at) => (card ? { card, at: layout.firstPlace + at } : []));
      const own = hand.players.filter(({ player }) => player === you.player);
      const held = [...own.map(({ seat }) => ({ seat, cards: you.cards })), ...hand.players];
      const theirs = held.flatMap(({ seat, cards }) =>
        (cards ?? []).map((card, at) => ({ card, at: cards?.length === 3 ? 3 * seat + at : -1 })),
      );
      return [...house, ...theirs];
    },
  };
}

/** @type {(rules: Table.Rules, table: Table.View["table"], config: Table.Config, layout: House.Layout) => {title: string, rows: string[][]}} */
function describe(rules, table, { game, house_rules }, layout) {
  const [least, most] = [chips(rules.boot), chips(Number(rules.max_wager))];
  const sooner = gettext("From the first wager. It ends sooner once everyone is ready.");
  const rows = [
    [gettext("Game"), game.name, game.summary],
    [gettext("Smallest wager"), least, gettext("Every wager is a multiple of this.")],
    [gettext("Limit on each spot"), most, ""],
    timeRow(gettext("Time to wager"), table, sooner),
  ];
  if (layout.choices) rows.push(timeRow(gettext("Time to choose"), table, gettext("Then you pack.")));
  const run = !layout.caption && house_rules.find(({ key }) => key === "top_run");
  if (run)
    rows.push([run.label, run.choices?.find((it) => it.value === rules.top_run)?.label ?? "", run.help]);
  const title = interpolate(gettext("Wagers %(least)s to %(most)s"), { least, most });
  // A table with no name of its own is headed by the game's.
  return { title: table.name ? `${game.name} · ${title}` : title, rows };
}
