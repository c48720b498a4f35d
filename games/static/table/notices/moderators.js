// What the moderators have told this player, one notice at a time, and a mute for as long as it lasts.

import { button, byId, make, refill, write } from "../../site/nodes.js";
import { gettext, interpolate, LOCALE } from "../../site/text.js";
import { fenced } from "../words.js";

/** @param {Table.Session} session */
export function showModeratorsNotices(session) {
  /** @param {number} [read] */
  const ask = (read) => session.connection.send({ type: "notices", read });
  session.on("up", () => ask());
  ask();

  session.on("notices", ({ unread, muted_until: until }) => {
    const shown = unread.slice(0, 1);
    refill(byId("from-moderators"), shown, () =>
      shown.map(({ id, text, more, reason }) => {
        const words = [more, reason && `“${fenced(reason)}”`].filter(Boolean).join(" ");
        const line = make("p", "", make("b", "", text), ` ${words}`);
        const dismiss = button(gettext("Got it"), () => ask(id));
        return make("div", "strip", line, dismiss);
      }),
    );
    showMute(until);
  });
  session.on("heartbeat", ({ now }) => {
    const until = session.latest.notices?.muted_until;
    if (until && until < now) ask();
  });
}

/** @param {number | null} until */
function showMute(until) {
  const style = /** @type {const} */ ({ dateStyle: "full", timeStyle: "long" });
  const time = until && new Date(until).toLocaleString(LOCALE, style);
  const text = gettext("A moderator has muted you until %(time)s. You can play on, and read the chat.");
  write(byId("chat-muted"), time ? interpolate(text, { time }) : "");
  byId("chat-muted").hidden = !until;
}
