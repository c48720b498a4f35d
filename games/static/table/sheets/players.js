// The sheet about another player or their chat line: mute, report, and the host's powers.

import { button, byId, write } from "../../site/nodes.js";
import { chips, gettext, interpolate, ngettext } from "../../site/text.js";
import { fenced } from "../words.js";
import { offerReport } from "./reports.js";
import { closeSheet, confirmFirst, openSheet } from "./sheets.js";

/**
 * @param {Table.Session} session
 * @param {import("./chat.js").Chat} chat
 */
export function showPlayers(session, chat) {
  const aimReport = offerReport(session, "report-player");
  /** @type {(name: string, text: string, buttons: HTMLElement[]) => void} */
  const show = (name, text, buttons) => {
    write(byId("player-name"), name);
    write(byId("player-text"), text);
    byId("player-buttons").replaceChildren(...buttons);
    openSheet("player");
  };
  /** @param {number} player */
  const muteButton = (player) =>
    button(chat.muted.includes(player) ? gettext("Unmute") : gettext("Mute"), () => {
      chat.toggleMute(player);
      closeSheet();
    });

  session.on("line_chosen", ({ line, text }) => {
    write(byId("report-player-title"), gettext("Report this line"));
    aimReport({ line: line.id });
    show(line.name, text, [muteButton(line.player)]);
  });
  session.on("seat_chosen", ({ seat: number }) => {
    const seat = session.view?.seats.find((each) => each.seat === number);
    if (!seat) return openSheet("invite");
    const { player, bot } = seat;
    const about = describe(seat, player === session.view?.table.host);
    // No sheet opens from one's own seat, since a thumb that aims at the cards often lands on it.
    if (seat === session.seat) return session.tell(about);
    write(byId("report-player-title"), gettext("Report this player"));
    aimReport(bot ? null : { player });
    const buttons = bot ? [] : [muteButton(player)];
    if (session.hosting) buttons.push(...hostButtons(session, seat));
    const style = (bot && session.config.styles?.[seat.name]) || "";
    show(seat.name, `${about} ${style}`.trim(), buttons);
  });
}

/**
 * @param {Table.Seat} seat
 * @param {boolean} host
 */
function describe({ bot, level, stack }, host) {
  const bots = {
    easy: ngettext("An easy bot, with %(amount)s chip.", "An easy bot, with %(amount)s chips.", stack),
    medium: ngettext("A medium bot, with %(amount)s chip.", "A medium bot, with %(amount)s chips.", stack),
    hard: ngettext("A hard bot, with %(amount)s chip.", "A hard bot, with %(amount)s chips.", stack),
    expert: ngettext("An expert bot, with %(amount)s chip.", "An expert bot, with %(amount)s chips.", stack),
  };
  const person = host
    ? ngettext("The host, with %(amount)s chip.", "The host, with %(amount)s chips.", stack)
    : ngettext("A player with %(amount)s chip.", "A player with %(amount)s chips.", stack);
  return interpolate(Reflect.get(bots, level ?? bot ?? "") ?? person, { amount: chips(stack) });
}

/**
 * @param {Table.Session} session
 * @param {Table.Seat} seat
 */
function hostButtons(session, { seat, player, name, bot }) {
  const named = { name: fenced(name) };
  // While the question was open, someone else may have taken the seat.
  const stillThere = () => session.view?.seats.some((each) => each.seat === seat && each.player === player);
  const remove = () =>
    stillThere()
      ? session.ask("DELETE", `seats/${seat}/`)
      : session.tell(interpolate(gettext("%(name)s has already left that seat."), named));
  if (bot) {
    const press = () => {
      closeSheet();
      remove();
    };
    return [button(gettext("Remove this bot"), press, "danger")];
  }
  const handOver = () => session.ask("PATCH", "", { host: player });
  const [makeHost, removal] = [gettext("Make host"), gettext("Remove from the table")];
  const handOverText = interpolate(gettext("%(name)s gets the host's controls, and you lose them."), named);
  const removalText = interpolate(
    gettext("%(name)s leaves with their chips when this hand ends, and can't come back."),
    named,
  );
  return [
    button(makeHost, () => confirmFirst(makeHost, handOverText, handOver)),
    button(removal, () => confirmFirst(removal, removalText, remove), "danger"),
  ];
}
