// Bringing chips from the wallet: to sit, to wait for a seat, or to top up.

import { call } from "../site/api.js";
import { gettext } from "../site/text.js";
import { askAmount } from "./amount.js";
import { randomHex } from "./connection.js";

const USUAL_BOOTS = 100;
const ASK_AGAIN_MS = 4000;

export class Chips {
  /** @param {Table.Session} session */
  constructor(session) {
    this.session = session;
    /** @type {{balance: number, may_refill: boolean} | null} */
    this.wallet = null;
    /** @type {{amount: number, id: string} | null} a top-up that waits for the hand's end */
    this.queued = null;
    /** @type {string | null} */
    this.readFor = null;
    session.watch(({ you, table }) => {
      if (table.night) return;
      const reason = `${you.seat}.${!session.player && (session.seat?.stack ?? 0) < table.min_stack}`;
      if (reason !== this.readFor) this.read();
      this.readFor = reason;
      this.sendTopUp();
    });
    // No table hears of a club's grant.
    setInterval(() => !document.hidden && this.waitsForGrant && this.read(), ASK_AGAIN_MS);
  }

  get waitsForGrant() {
    const { view, seat, connection } = this.session;
    if (!connection.up || !view?.table.in_club || view.table.night || view.table.closed) return false;
    const { min, max } = this.range(view);
    return max < min && (seat?.stack ?? 0) < view.table.min_stack;
  }

  async read() {
    this.wallet = await call("GET", `tables/${this.session.config.code}/wallet/`).catch(() => this.wallet);
    this.session.emit({ type: "wallet" });
  }

  async refill() {
    await this.session.ask("POST", "/api/v1/wallet/refill/");
    await this.read();
  }

  /**
   * What may be brought now; `max` is under `min` if the wallet is too thin.
   * @param {Table.View} view
   */
  range({ table }) {
    const stack = this.session.seat?.stack;
    const min = stack === undefined ? table.min_buy_in : Math.max(1, table.min_stack - stack);
    const max = Math.min(table.max_buy_in - (stack ?? 0), this.wallet?.balance ?? Infinity);
    return { min, max, step: 1, start: Math.max(min, Math.min(max, USUAL_BOOTS * table.rules.boot)) };
  }

  /**
   * @param {number} amount
   * @param {number} [seat]
   */
  async bring(amount, seat) {
    const { view } = this.session;
    if (this.session.seat) {
      this.queued = { amount, id: randomHex(12) };
      if (this.session.player) this.session.tell(gettext("The chips will be added when this hand ends."));
      return this.sendTopUp();
    }
    const full = view && view.seats.length >= view.table.seats;
    await this.session.ask("POST", full ? "waiting/" : "seats/", { buy_in: amount, seat });
  }

  async sendTopUp() {
    const { queued, session } = this;
    if (!queued || session.player) return;
    this.queued = null;
    if (session.seat) await session.ask("POST", "seats/me/top-ups/", queued);
    await this.read();
  }

  /** @param {number} [seat] */
  async choose(seat) {
    if (this.session.view?.table.night) return;
    await this.read();
    const { view, seat: seated } = this.session;
    if (!view) return;
    const range = this.range(view);
    if (range.max < range.min) {
      const most = seated && seated.stack >= view.table.max_buy_in;
      return this.session.tell(
        most
          ? gettext("You have the most chips that may be brought to this table.")
          : gettext("Your wallet has too few chips for this table."),
      );
    }
    askAmount({
      ...range,
      title: seated ? gettext("Add chips") : gettext("Chips to bring"),
      confirm: seated ? gettext("Add %(amount)s") : gettext("Sit with %(amount)s"),
      answer: (amount) => this.bring(amount, seat),
    });
  }
}
