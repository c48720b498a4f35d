// What the whole table should see: claims on a seat, a seat handed over, the waiting list, a pause or a closing.

import { button, byId, make, refill } from "../../site/nodes.js";
import { chips, gettext, interpolate } from "../../site/text.js";
import { fenced } from "../words.js";

/** @typedef {{text: string, answers?: [label: string, method: string, path: string][]}} Notice */

/** @param {Table.Session} session */
export function showNotices(session) {
  session.watch((view) => {
    const { table, seats, claims, waiting, hand, you } = view;
    // The claimant reads of their own claim above their buttons.
    const notices = claims
      .filter(({ player }) => player !== you.player)
      .map((claim) => claimNotice(session, view, claim));
    for (const { name, took_over_from: holder } of seats) {
      const text = gettext("%(name)s has taken over %(holder)s's seat, with their own chips.");
      if (holder) notices.push({ text: interpolate(text, { name: fenced(name), holder: fenced(holder) }) });
    }
    if (session.seat?.set_aside) {
      const text = gettext("Set aside for you until this hand ends: %(amount)s");
      notices.push({ text: interpolate(text, { amount: chips(session.seat.set_aside) }) });
    }
    if (session.seat?.leaving && session.inPlay)
      notices.push({ text: gettext("You leave when this hand ends.") });
    if (session.config.screen && you.shut_out && !table.closed)
      notices.push({ text: gettext("To show the game here, tick “Allow watchers” in the host's controls.") });
    if (waiting.length) {
      const names = waiting.map(({ name }) => fenced(name)).join(", ");
      notices.push({ text: interpolate(gettext("Waiting for a seat: %(names)s"), { names }) });
    }
    if (hand && !hand.over && table.closing)
      notices.push({ text: gettext("This table closes after this hand.") });
    else if (hand?.players.length && !hand.over && table.paused)
      notices.push({ text: gettext("The game pauses after this hand.") });

    refill(byId("notices"), notices, () =>
      notices.map(({ text, answers = [] }) => {
        const buttons = answers.map(([label, method, path]) =>
          button(label, () => session.ask(method, path)),
        );
        return make("div", "strip", make("p", "", text), ...buttons);
      }),
    );
  }, "presence");
  tellOfChanges(session);
}

/**
 * @param {Table.Session} session
 * @param {Table.View} view
 * @param {Table.View["claims"][number]} claim
 * @returns {Notice}
 */
function claimNotice(session, { table, seats, you }, { player, name, seat, granted }) {
  const holder = seats.find((each) => each.seat === seat);
  const path = `claims/${player}/`;
  const fill = (/** @type {string} */ text) =>
    interpolate(text, { name: fenced(name), holder: fenced(holder?.name ?? "") });
  if (seat === you.seat) {
    return {
      text: fill(gettext("%(name)s says that they are you, in another browser. If so, close this page.")),
      answers: [[gettext("That isn't me"), "DELETE", path]],
    };
  }
  if (granted) return { text: fill(gettext("%(name)s gets %(holder)s's seat after this hand.")) };
  const text = fill(gettext("%(name)s says that they are %(holder)s, in another browser."));
  const here = session.isPresent(holder?.player);
  // A host who has lost their own browser can't answer, so anyone seated may.
  if (!session.hosting && !(holder?.player === table.host && !here && session.seat)) return { text };
  /** @type {[string, string, string]} */
  const refuse = [gettext("Turn down"), "DELETE", path];
  if (!here) return { text, answers: [refuse, [gettext("Hand over the seat"), "POST", path]] };
  const why = fill(gettext("%(holder)s has the table open, so the seat can't be handed over."));
  return { text: `${text} ${why}`, answers: [refuse] };
}

/**
 * What others, or the clock, have done to the viewer.
 * @param {Table.Session} session
 */
function tellOfChanges(session) {
  /** @type {{hosting: boolean, waiting: boolean, untimed?: boolean} | null} */
  let before = null;
  session.watch(({ table, waiting, you }) => {
    const waits = waiting.some(({ player }) => player === you.player);
    const now = { hosting: session.hosting, waiting: waits, untimed: table.untimed };
    if (before?.untimed && !now.untimed && !table.closed)
      session.tell(gettext("Turns are timed from now on."));
    if (before && now.hosting && !before.hosting)
      session.tell(gettext("You are the host now. The host's controls are in the menu."));
    if (before?.waiting && !now.waiting && !session.seat)
      session.tell(gettext("You are off the waiting list."));
    before = now;
  });
}
