// The menu: one's own seat, the last hand, and this browser's preferences.

import { byId, write } from "../../site/nodes.js";
import { gettext, whenUsed } from "../../site/text.js";
import { startWhen } from "../browser/on-demand.js";
import { browserMemory, prefers, tabMemory } from "../browser/storage.js";
import { applyLooks } from "../comfort/looks.js";
import { offerReport } from "./reports.js";
import { closeSheet, confirmFirst } from "./sheets.js";

const PREFERENCES = /** @type {const} */ (["sound", "four_colours", "keys", "hints", "large_text", "aloud"]);

/** @param {Table.Session} session */
export function showMenu(session) {
  const apply = () => {
    applyLooks();
    session.emit({ type: "preferences" });
  };
  for (const name of PREFERENCES) {
    const box = /** @type {HTMLInputElement} */ (byId(`prefer-${name}`));
    box.checked = prefers(name);
    box.addEventListener("change", () => {
      browserMemory.set(name, box.checked);
      apply();
    });
  }
  apply();
  startWhen(
    session,
    () => prefers("aloud"),
    () => whenUsed(() => import("../comfort/aloud.js")),
  );

  byId("menu-top-up").addEventListener("click", () => session.emit({ type: "top_up" }));
  byId("menu-sit-out").addEventListener("click", async () => {
    const out = !session.seat?.sitting_out;
    closeSheet();
    const done = await session.ask("PATCH", "seats/me/", { sitting_out: out });
    if (done && out && session.player) session.tell(gettext("You will sit out from the next hand."));
  });
  const leave = async () =>
    (await session.ask("DELETE", "seats/me/")) && location.assign(session.config.home_url);
  byId("menu-leave").addEventListener("click", () => {
    const warning = costOfLeaving(session);
    if (warning) confirmFirst(gettext("Leave the table"), warning, leave);
    else leave();
  });
  session.watch(({ table }) => {
    byId("menu-top-up").hidden = Boolean(table.night);
    byId("menu-sit-out").hidden = table.night?.kind === "knockout";
    byId("menu-seat").hidden = !session.seat;
    write(byId("menu-sit-out"), session.seat?.sitting_out ? gettext("I'm back") : gettext("Sit out"));
  });
  linkLastHand(session);
  linkVoiceCall(session);
}

/** @param {Table.Session} session */
function linkVoiceCall(session) {
  const node = /** @type {HTMLAnchorElement} */ (byId("menu-voice"));
  session.watch(({ you }) => {
    node.hidden = !you.voice_link;
    if (!you.voice_link || you.voice_link === node.getAttribute("href")) return;
    node.href = you.voice_link;
    write(node, `${gettext("Join the voice call")} (${node.hostname})`);
    session.tell(gettext("The host has pinned a voice call. It is in the menu."));
  });
}

/** @param {Table.Session} session */
function costOfLeaving({ view, inPlay, game }) {
  if (view?.table.night?.kind === "knockout")
    return gettext("Leaving puts you out of this knockout, and you can't come back.");
  return inPlay ? game.leaving : null;
}

/** @param {Table.Session} session */
function linkLastHand(session) {
  const key = `last.${session.config.code}.${session.config.player}`;
  /** @type {number | null} */
  let last = tabMemory.get(key, null);
  /** @type {number | null} */
  let playing = null;
  session.watch(({ hand, you }) => {
    // With no pause between hands, a hand's last view may never come.
    if (playing !== null && playing !== hand?.id) last = playing;
    playing = hand?.players.some(({ player }) => player === you.player) ? hand.id : null;
    if ((hand?.over || session.connection.ended) && playing !== null) last = playing;
    if (last === null) return;
    tabMemory.set(key, last);
    byId("last-hand").setAttribute("href", `/hands/${last}/`);
    byId("last-hand").hidden = false;
    byId("menu-report").hidden = false;
  }, "ended");
  // Fixed while the sheet is open, so that a hand that ends meanwhile isn't the one reported.
  const aimReport = offerReport(session, "report-hand");
  byId("sheet-deal").addEventListener("open", () => aimReport(last === null ? null : { hand: last }));
}
