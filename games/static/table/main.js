// Starts the live table with its game. What a first hand can do without is loaded after the first view.

import { byId, keepFitting } from "../site/nodes.js";
import { whenUsed } from "../site/text.js";
import { prefers } from "./browser/storage.js";
import { BuyIn } from "./dock/buy-in.js";
import { showPrompts } from "./dock/prompts.js";
import { showStatus } from "./dock/status.js";
import { Felt } from "./felt/felt.js";
import { session } from "./socket/open.js";

const { config } = session;

/** @param {{game: Table.Game}} module */
async function start({ game }) {
  session.begin(game);
  document.body.classList.toggle("four-colours", prefers("four_colours"));
  const press = config.screen ? undefined : pressSeat;
  const felt = new Felt(byId("stage"), game.Painter, {
    press,
    emptySeats: true,
    variants: config.variants,
    about: config.game,
  });
  session.on("presence", ({ players }) => {
    felt.present = new Set(players);
  });
  session.watch((view) => felt.draw(view), "presence", "preferences");
  session.on("ended", () => session.view && felt.drawLast(session.view));
  const drawClock = () => {
    const now = session.connection.now();
    if (now !== null && session.connection.up) felt.drawClock(now);
  };
  session.watch(drawClock, "tick", "heartbeat");
  showStatus(session);
  for (const id of ["status", "aside", "coach-text"]) keepFitting(byId(id));

  const controls = config.screen ? null : game.addControls(session, felt);
  const purse = config.screen ? null : new BuyIn(session);
  if (purse) showPrompts(session, purse);

  /** @param {number} seat */
  function pressSeat(seat) {
    if (controls?.pressSeat?.(seat)) return;
    if (!session.seat && !session.view?.seats.some((each) => each.seat === seat)) purse?.choose(seat);
    else session.emit({ type: "seat_chosen", seat });
  }

  await new Promise((heard) => {
    for (const type of /** @type {const} */ (["view", "down", "ended"])) session.on(type, heard);
  });
  const late = Promise.all([
    whenUsed(() => import("./after-first-view.js")),
    controls && game.loadExtras?.(),
  ]);
  const [rest, extras] = await late.catch(reloadWhenFree);
  rest.start(session, felt);
  extras?.start(session);
  document.body.dataset.ready = "";
}

/**
 * A page can't import a module again once it has failed, so only a reload brings it.
 * @param {unknown} failure
 * @returns {never}
 */
function reloadWhenFree(failure) {
  const needed = () => session.game && session.player;
  session.watch(() => session.connection.up && !needed() && setTimeout(() => location.reload(), 1000));
  throw failure;
}

import(`./games/${byId("stage").dataset.game}/game.js`).then(start, reloadWhenFree);
