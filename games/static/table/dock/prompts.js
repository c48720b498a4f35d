// What stands in the buttons' place while the viewer has no hand to play: sit, agree, come back, choose.

import { button, byId, make, refill } from "../../site/nodes.js";
import { chips, gettext, interpolate, ngettext } from "../../site/text.js";
import { openSheet } from "../sheets/sheets.js";

/** @typedef {Table.Choice} Choice */
/** @typedef {Table.Prompt} Prompt */

/**
 * @param {Table.Session} session
 * @param {import("./buy-in.js").BuyIn} purse
 */
export function showPrompts(session, purse) {
  const [node, actions] = [byId("prompt"), byId("actions")];
  let busy = false;
  /** @param {Prompt | null} prompt */
  const show = (prompt) => {
    const focused = (prompt ? actions : node).contains(document.activeElement);
    actions.hidden = Boolean(prompt);
    node.hidden = !prompt;
    refill(node, prompt, () => {
      const buttons = (prompt?.choices ?? []).map(([label, press, look]) => {
        const once = async () => {
          if (busy) return;
          busy = true;
          await press();
          busy = false;
        };
        return button(label, once, look);
      });
      if (prompt?.text) session.emit({ type: "speak", text: prompt.text });
      return [make("p", "", prompt?.text ?? ""), make("div", "choices", ...buttons)];
    });
    if (focused) (prompt ? node : actions).focus({ preventScroll: true });
  };
  session.watch(
    (view) => {
      if (session.connection.ended) return;
      const prompt = promptFor(session, purse, view);
      const more = session.game.afterHand?.(session, view) ?? [];
      show(prompt && { ...prompt, choices: [...more, ...prompt.choices] });
    },
    "wallet",
    "entrant",
    "presence",
  );
  session.on("ended", ({ message, code }) => {
    /** @type {Choice} */
    const notices = [gettext("Read your notices"), () => location.assign("/notices/"), "primary"];
    /** @type {Choice} the club's page is shut to a former member too */
    const front = [gettext("Find another table"), () => location.assign("/"), "primary"];
    const onward = { suspended: notices, no_table: front }[String(code)] ?? home(session);
    show({ text: message, choices: [onward, [gettext("Try again"), () => location.reload()]] });
  });
}

/**
 * @param {Table.Session} session
 * @returns {Choice}
 */
function home({ view, config }) {
  const label = view?.table.night ? gettext("Standings") : gettext("Find another table");
  return [label, () => location.assign(config.home_url), "primary"];
}

/**
 * @param {Table.Session} session
 * @param {import("./buy-in.js").BuyIn} purse
 * @param {Table.View} view
 * @returns {Prompt | null} null leaves the action buttons
 */
function promptFor(session, purse, view) {
  const { table, next, hand, seats } = view;
  const { seat, player } = session;
  /** @type {(label: string, body: object) => Choice} */
  const change = (label, body) => [label, () => session.ask("PATCH", "seats/me/", body), "primary"];
  if (table.night && !seat) return entrantPrompt(session, table.night);
  if (table.closed)
    return { text: gettext("Everyone's chips are back in their wallets."), choices: [home(session)] };
  if (!seat) return watcherPrompt(session, purse, view);
  // Even someone whom the host has removed plays the hand out.
  if (session.inPlay) return null;
  if (seat.leaving)
    return {
      text: table.night
        ? gettext("You leave when this hand ends.")
        : gettext("Your chips return to your wallet when this hand ends."),
      choices: [home(session)],
    };
  if (!seat.agreed) {
    const text = interpolate(gettext("The host changed the rules. The boot is %(boot)s."), {
      boot: chips(table.rules.boot),
    });
    const agree = change(gettext("Accept and play"), { agree: table.rules_version });
    return {
      text,
      about: table.rules_version,
      choices: [[gettext("See the rules"), () => openSheet("rules")], agree],
    };
  }
  if (seat.sitting_out) {
    return {
      text: gettext("You are sitting out."),
      choices: [change(gettext("I'm back"), { sitting_out: false })],
    };
  }
  const { rounds } = session.game;
  if (player && !rounds) return null;
  if (seat.moving) return { text: gettext("You are moving to another table."), choices: [] };
  if (seat.stack < table.min_stack && !table.night) {
    const need = ngettext(
      "You need %(amount)s chip to be dealt in.",
      "You need %(amount)s chips to be dealt in.",
      table.min_stack,
    );
    const text = interpolate(need, { amount: chips(table.min_stack) });
    return buyIn(session, purse, view, text, gettext("Add %(amount)s"));
  }
  if (next?.chooser === seat.seat) return session.game.choosePrompt?.(session, view) ?? null;
  if (rounds && !(table.paused && session.hosting)) return null;
  if (!rounds && hand && !hand.over)
    return { text: gettext("You will be dealt in at the next hand."), choices: [] };
  if (next) return null;
  if (table.night?.state === "paused" && session.config.may_pause)
    return { choices: [[gettext("Resume the game"), () => byId("pause").click(), "primary"]] };
  if (table.night) return { choices: [home(session)] };
  /** @type {Choice[]} */
  const choices = [[gettext("Invite friends"), () => openSheet("invite"), "primary"]];
  if (session.hosting && table.paused) {
    return {
      choices: [[gettext("Resume the game"), () => session.ask("PATCH", "", { paused: false }), "primary"]],
    };
  }
  if (session.hosting && !table.in_club && seats.length < table.seats) {
    choices.unshift([gettext("Add a bot"), () => session.ask("POST", "bots/", {})]);
  }
  return { text: table.paused ? "" : gettext("A hand needs two players who are ready."), choices };
}

/**
 * @param {Table.Session} session
 * @param {import("./buy-in.js").BuyIn} purse
 * @param {Table.View} view
 * @returns {Prompt}
 */
function watcherPrompt(session, purse, view) {
  const { seats, waiting, claims, you } = view;
  const claim = claims.find(({ player }) => player === you.player);
  if (claim) {
    let text = gettext("You have asked for your seat back. The host decides.");
    if (claim.granted) text = gettext("The seat is yours when this hand ends.");
    if (session.isPresent(seats.find(({ seat }) => seat === claim.seat)?.player))
      text = gettext("That seat's holder has the table open. If it is you, close it in the other browser.");
    return { text, choices: [[gettext("Never mind"), () => session.ask("DELETE", `claims/${you.player}/`)]] };
  }
  const place = waiting.findIndex(({ player }) => player === you.player) + 1;
  if (place) {
    const text = interpolate(gettext("You are number %(place)s on the waiting list. Keep this page open."), {
      place,
    });
    return { text, choices: [[gettext("Leave the list"), () => session.ask("DELETE", "waiting/")]] };
  }
  const prompt = newcomerPrompt(session, purse, view);
  const seat = you.refused_claim ?? null;
  if (seat === null) return prompt;
  return {
    text: [gettext("Your claim on the seat was turned down."), prompt.text].join(" "),
    about: [seat, prompt.about],
    choices: [[gettext("Ask again"), () => session.ask("POST", "claims/", { seat })], ...prompt.choices],
  };
}

/**
 * @param {Table.Session} session
 * @param {import("./buy-in.js").BuyIn} purse
 * @param {Table.View} view
 * @returns {Prompt}
 */
function newcomerPrompt(session, purse, view) {
  const { table, seats, you } = view;
  if (table.closing) return { text: gettext("This table closes after this hand."), choices: [home(session)] };
  if (table.locked && table.host !== null && !session.hosting)
    return { text: gettext("The host has locked this table to newcomers."), choices: [home(session)] };
  if (seats.length >= table.seats) {
    return buyIn(session, purse, view, gettext("The table is full."), gettext("Wait for a seat"));
  }
  const text = you.shut_out
    ? gettext("The host allows no watchers. Take a seat to play.")
    : gettext("You are watching. Take a seat to play.");
  return buyIn(session, purse, view, text, gettext("Sit with %(amount)s"));
}

/**
 * At a game night, seats are given and not taken.
 * @param {Table.Session} session
 * @param {Table.Night} night
 * @returns {Prompt}
 */
function entrantPrompt(session, night) {
  const entrant = session.latest.entrant?.entrant;
  /** @type {(label: string, path: string) => Choice} */
  const comeBack = (label, path) => {
    const press = async () => {
      await session.ask("POST", `/api/v1/nights/${night.code}/${path}/`);
      session.emit({ type: "entry_changed" });
    };
    return [label, press, "primary"];
  };
  const standings = home(session);
  if (night.state === "over") return { text: gettext("The night is over"), choices: [standings] };
  switch (entrant?.status) {
    case "waiting":
    case "seated":
      return { text: gettext("Finding you a seat…"), choices: [] };
    case "away":
      return {
        text: gettext("You are away. Your chips still count."),
        choices: [comeBack(gettext("Take my seat"), "entrants")],
      };
    case "out":
      return {
        text: gettext("You have too few chips to play on."),
        choices: [entrant.may_rebuy ? comeBack(gettext("Rebuy"), "rebuys") : standings],
      };
    default:
      return { text: gettext("You are watching."), choices: [standings] };
  }
}

/**
 * @param {Table.Session} session
 * @param {import("./buy-in.js").BuyIn} purse
 * @param {Table.View} view
 * @param {string} text
 * @param {string} label
 * @returns {Prompt}
 */
function buyIn(session, purse, view, text, label) {
  const { min, max, start } = purse.range(view);
  if (max < min) {
    /** @type {Choice} */
    const refill = [gettext("Claim free chips"), () => purse.refill(), "primary"];
    const [elsewhere, go] = home(session);
    const leave = async () => (!session.seat || (await session.ask("DELETE", "seats/me/"))) && go();
    return {
      text: purse.shortfall(view),
      choices: [purse.wallet?.may_refill ? refill : [elsewhere, leave, "primary"]],
    };
  }
  return {
    text: purse.comeback(view) || text,
    about: start,
    choices: [
      [gettext("Other amount"), () => purse.choose()],
      [interpolate(label, { amount: chips(start) }), () => purse.bring(start), "primary"],
    ],
  };
}
