// The hand in words: shown as a running log, and spoken to a screen reader.

import { byId, make } from "../../site/nodes.js";
import { chips, gettext, interpolate } from "../../site/text.js";
import { fenced } from "../words.js";

const LINES_KEPT = 120;

/**
 * Adds to a list that follows its newest line, unless the reader has scrolled back.
 * @param {HTMLElement} list
 * @param {HTMLElement} line
 */
export function addLine(list, line) {
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  list.append(line);
  if (list.children.length > LINES_KEPT) list.firstElementChild?.remove();
  if (following) list.scrollTop = list.scrollHeight;
}

/** @param {Table.Session} session */
export function keepLog(session) {
  const list = byId("log");
  /** @type {number | null} */
  let handId = null;
  let last = -1;
  let askedAt = -1;
  /** @type {Set<string>} */
  const told = new Set();
  /** @type {Table.View | null} */
  let before = null;
  byId("sheet-log").addEventListener("open", () => list.scrollTo(0, list.scrollHeight));

  /** @type {(text: string, look?: string, spoken?: boolean) => void} */
  const add = (text, look = "", spoken = true) => {
    if (!text) return;
    addLine(list, make("li", look, text));
    if (spoken) session.emit({ type: "speak", text });
  };
  /** @type {(view: Table.View, events: Table.Event[], live: boolean) => void} */
  const addEvents = (view, events, live) => {
    // The server's log may be ahead of a reveal.
    const newest = view.hand?.events.slice(-1)[0]?.n ?? -1;
    const news = events.filter(({ n }) => n > last && n <= newest);
    last = Math.max(last, ...news.map(({ n }) => n));
    for (const line of session.game.story(view, news, session.config)) {
      const { text, look, event, quiet } = line;
      if (!event && told.has(text)) continue;
      add(text, look, !quiet && (live || !event));
      if (live) session.emit({ type: "line", line });
      if (!event) told.add(text);
      else if (live) session.emit({ type: "event", event });
    }
  };

  session.watch((view) => {
    const { hand } = view;
    const live = before !== null;
    if (before) for (const text of changes(before, view)) add(text, "aside");
    before = view;
    if (!hand) return;
    if (hand.id !== handId) {
      [handId, last] = [hand.id, -1];
      told.clear();
      if (live) session.emit({ type: "dealt" });
    }
    if (hand.events.length && hand.events[0].n > last + 1) {
      if (askedAt !== view.version) session.connection.send({ type: "log" });
      askedAt = view.version;
    } else {
      addEvents(view, hand.events, live);
    }
  });
  session.on("up", () => {
    askedAt = -1;
  });
  session.on("log", ({ hand, events }) => {
    const { view } = session;
    if (view && view.hand?.id === hand) addEvents(view, events, false);
  });
}

/**
 * Who came and went, and what the host did.
 * @param {Table.View} before
 * @param {Table.View} after
 */
function* changes(before, after) {
  /** @type {(view: Table.View, seat: Table.Seat) => boolean} */
  const sits = (view, { player }) => view.seats.some((each) => each.player === player);
  for (const seat of before.seats) {
    if (!sits(after, seat))
      yield interpolate(gettext("%(name)s leaves the table."), { name: fenced(seat.name) });
  }
  for (const seat of after.seats) {
    const name = fenced(seat.name);
    if (!sits(before, seat))
      yield interpolate(gettext("%(name)s sits down with %(amount)s."), { name, amount: chips(seat.stack) });
    if (seat.player === after.table.host && before.table.host !== seat.player) {
      yield interpolate(gettext("%(name)s is the host now."), { name });
    }
  }
  if (before.table.rules_version !== after.table.rules_version && !after.table.night)
    yield gettext("The host has changed the rules.");
  if (before.table.rules.boot !== after.table.rules.boot)
    yield interpolate(gettext("The boot is now %(boot)s."), { boot: chips(after.table.rules.boot) });
  if (before.table.paused !== after.table.paused) {
    yield after.table.paused ? gettext("The host has paused the game") : gettext("The game goes on.");
  }
}
