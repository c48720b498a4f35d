// The line above the buttons, the banner, and what a screen reader is told.

import { byId, make, write } from "../../site/nodes.js";
import { gettext, interpolate } from "../../site/text.js";
import { brief } from "../words.js";

const TOAST_MS = 5000;
const SPOKEN_KEPT = 12;

/** @param {Table.Session} session */
export function showStatus(session) {
  const [banner, toast, spoken] = [byId("banner"), byId("toast"), byId("spoken")];
  session.watch((view) => {
    write(byId("status"), statusOf(session, view));
    document.body.classList.toggle("my-turn", session.onTurn);
  }, "tick");
  session.watch((view) => {
    document.body.dataset.version = String(view.version);
    write(byId("aside"), session.game.status(view).aside);
  });

  session.on("down", ({ reason }) => {
    write(banner, reason ? [reason, gettext("This page keeps trying.")].join(" ") : gettext("Reconnecting…"));
  });
  session.on("up", () => write(banner, ""));
  // A player reads the reason above their ways on, which a shared screen doesn't have.
  session.on("ended", ({ message }) => write(banner, session.config.screen ? message : ""));
  for (const type of /** @type {const} */ (["up", "down", "ended"])) {
    session.on(type, () => document.body.classList.toggle("offline", type !== "up"));
  }
  session.on("ended", () => write(byId("status"), ""));

  let timer = 0;
  session.on("tell", ({ text }) => {
    toast.textContent = text;
    clearTimeout(timer);
    timer = setTimeout(() => write(toast, ""), TOAST_MS + 30 * text.length);
  });
  session.on("speak", ({ text }) => {
    spoken.append(make("p", "", text));
    if (spoken.children.length > SPOKEN_KEPT) spoken.firstElementChild?.remove();
  });
}

/**
 * @param {Table.Session} session
 * @param {Table.View} view
 */
function statusOf({ connection, config, game }, view) {
  const { hand, next, table, seats, you } = view;
  if (connection.ended) return "";
  if (you.shut_out && !table.closed) return config.screen ? gettext("The host allows no watchers") : "";
  if (hand && !hand.over) return game.status(view).now;
  if (table.night?.state === "over") return "";
  if (table.closed) return gettext("This table is closed");
  if (table.paused) return table.night?.rung ? gettext("Paused") : gettext("The host has paused the game");
  if (!next) return gettext("Waiting for players");
  const now = connection.now();
  const seconds = now === null ? 0 : Math.ceil((next.deal_at - now) / 1000);
  if (seconds <= 0) return gettext("Dealing…");
  if (game.rounds) return interpolate(gettext("Next round in %(seconds)s s"), { seconds });
  if (next.chooser === null) return interpolate(gettext("Next hand in %(seconds)s s"), { seconds });
  const name = brief(seats.find(({ seat }) => seat === next.chooser)?.name ?? "");
  return interpolate(gettext("%(name)s chooses the game: %(seconds)s s"), { name, seconds });
}
