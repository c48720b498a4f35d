// The host's sheet: pause, lock, watchers, the clock, bots, the waiting list, and closing the table.

import { button, byId, make, refill } from "../../site/nodes.js";
import { gettext } from "../../site/text.js";
import { closeSheet, confirmFirst, isOpen } from "./sheets.js";

const SWITCHES = /** @type {const} */ (["paused", "locked", "watchers", "untimed"]);

/** @param {Table.Session} session */
export function showHostControls(session) {
  const box = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (byId(`host-${name}`));
  /** @type {Set<string>} switches whose change is on its way, which a view must not flip back */
  const changing = new Set();
  for (const name of SWITCHES) {
    box(name).addEventListener("change", async () => {
      const wanted = box(name).checked;
      changing.add(name);
      if (!(await session.ask("PATCH", "", { [name]: wanted }))) box(name).checked = !wanted;
      changing.delete(name);
    });
  }
  for (const node of document.querySelectorAll("[data-bot]")) {
    node.addEventListener("click", async () => {
      if (await session.ask("POST", "bots/", { level: node.getAttribute("data-bot") }))
        session.tell(gettext("A bot has sat down."));
    });
  }
  byId("host-close").addEventListener("click", () => {
    const text = gettext("Any running hand is played out. Then everyone's chips return to their wallets.");
    confirmFirst(gettext("Close the table"), text, () => session.ask("DELETE", ""));
  });

  session.watch(({ table, seats, waiting, you }) => {
    const hosting = session.hosting && !table.closed;
    for (const node of document.querySelectorAll("[data-for-host]")) node.toggleAttribute("hidden", !hosting);
    if (!hosting && isOpen("host")) closeSheet();
    for (const name of SWITCHES) if (!changing.has(name)) box(name).checked = Boolean(table[name]);
    byId("host-untimed-part").hidden = seats.filter(({ bot }) => !bot).length > 1;
    const others = seats.filter(({ seat }) => seat !== you.seat).map(({ seat, name }) => ({ seat, name }));
    byId("host-players-part").hidden = !others.length;
    refill(byId("host-players"), others, () =>
      others.map(({ seat, name }) => {
        const node = button("", () => session.emit({ type: "seat_chosen", seat }));
        node.append(make("bdi", "", name));
        return node;
      }),
    );
    byId("host-waiting-part").hidden = !waiting.length;
    refill(byId("host-waiting"), waiting, () =>
      waiting.map(({ player, name }) => {
        const node = button("", () => session.ask("DELETE", `waiting/${player}/`), "danger");
        node.append(make("bdi", "", name));
        return node;
      }),
    );
  });
}
