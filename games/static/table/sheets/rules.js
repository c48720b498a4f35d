// The rules in force, in the bar and on their sheet. A player who must agree sees what has changed.
// The ranking card is drawn by the server, under those rules, when it is asked for.

import { byId, make, refill, write } from "../../site/nodes.js";
import { gettext } from "../../site/text.js";
import { tabMemory } from "../browser/storage.js";
import { isOpen } from "./sheets.js";

/** @param {Table.Session} session */
export function showRules(session) {
  const { config, game } = session;
  offerRanking(session);
  const key = `agreed.${config.code}`;
  session.watch(({ table, hand }) => {
    const unagreed = session.seat?.agreed === false;
    const running = hand && !hand.over && (!unagreed || session.inPlay) ? hand : null;
    const { title, rows } = game.describe(running?.rules ?? table.rules, table, config);
    write(byId("table-game"), title);
    const terms = game.describe(table.rules, table, config).rows.map(([label, value]) => label + value);
    if (session.seat?.agreed) tabMemory.set(key, terms);
    const agreed = unagreed && !running ? tabMemory.get(key, /** @type {string[] | null} */ (null)) : null;
    byId("rules-next").hidden = !(unagreed && running);
    refill(byId("rules"), [rows, agreed], () =>
      rows.map(([label, value, help]) => {
        const changed = agreed && !agreed.includes(label + value);
        const mark = changed ? [" ", make("span", "badge", gettext("Changed"))] : [];
        return make(
          "div",
          changed ? "changed" : "",
          make("dt", "", label, ...mark),
          make("dd", "", value),
          make("dd", "help", help),
        );
      }),
    );
  });
}

/** @param {Table.Session} session */
export function offerRanking(session) {
  const node = byId("ranking");
  let asked = "";
  const load = async () => {
    if (!session.view || !isOpen("ranking")) return;
    const { hand, table } = session.view;
    const query = String(
      new URLSearchParams({ game: table.game, rules: JSON.stringify((hand ?? table).rules) }),
    );
    if (query === asked) return;
    asked = query;
    node.textContent = "…";
    const card = await fetch(`/rules/ranking/?${query}`)
      .then((answer) => (answer.ok ? answer.text() : ""))
      .catch(() => "");
    if (query !== asked) return;
    node.innerHTML = card;
    if (card) return;
    asked = "";
    node.textContent = gettext("The site can't be reached. Check your connection and try again.");
  };
  byId("sheet-ranking").addEventListener("open", load);
  session.watch(load);
}
