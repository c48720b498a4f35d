// One visit to a table: the latest view, and the ways to hear from the server and to ask it things.

import { ApiError, call } from "../../site/api.js";
import { gettext } from "../../site/text.js";
import { calm } from "../felt/motion.js";
import { withTypedNames } from "../words.js";
import { Connection } from "./connection.js";

const TICK_MS = 250;
const FAILURES_BEFORE_ASKING = 3;
// The parts that load after the first view still need these.
const KEPT = ["state", "view", "chat", "presence", "entrant", "notices", "ended"];

/** @template {Table.View} [V=Table.View] */
export class Session {
  /**
   * @param {Table.Config} config
   * @param {Connection} [standIn] for a table that has no socket
   */
  constructor(config, standIn) {
    this.config = config;
    /** @type {Table.Game} `begin` sets it before any other part starts */
    this.game;
    /** @type {V | null} the one that the player sees */
    this.view = null;
    this.revealing = 0;
    /** @type {Map<string, ((frame: any) => void)[]>} */
    this.listeners = new Map();
    /** @type {Partial<Table.Events>} */
    this.latest = {};
    const origin = location.origin.replace("http", "ws");
    const url = `${origin}/ws/tables/${config.code}/${config.screen ? "?screen" : ""}`;
    const hear = (/** @type {Table.Message} */ frame) => this.emit(withTypedNames(frame, this.latest.state));
    this.connection = standIn ?? new Connection(url, hear);
    /** @type {Map<string, Promise<boolean>>} calls that are on their way */
    this.asked = new Map();
    this.on("state", (view) => this.follow(view));
    // The first heartbeat tells the time, and a hidden tab's timers fall behind.
    this.on("heartbeat", () => this.revealing && this.latest.state && this.follow(this.latest.state));
    this.on("ended", () => this.revealing && this.show([]));
    this.on("down", ({ failures, reason }) => {
      if (!reason && failures % FAILURES_BEFORE_ASKING === 0) this.checkLogin();
    });
    setInterval(() => document.hidden || this.emit({ type: "tick" }), TICK_MS);
  }

  /** @param {Table.Game} game a view that came before it may be in the middle of a reveal */
  begin(game) {
    [this.game, this.view] = [game, null];
    if (this.latest.state) this.follow(this.latest.state);
  }

  /** The viewer's seat, if they have one. */
  get seat() {
    return this.view?.seats.find(({ seat }) => seat === this.view?.you.seat);
  }

  /** The viewer's part in the running hand. */
  get player() {
    const hand = this.view?.hand;
    return hand && !hand.over ? hand.players.find(({ seat }) => seat === this.view?.you.seat) : undefined;
  }

  get onTurn() {
    return Boolean(this.view && this.game.turn(this.view));
  }

  get inPlay() {
    return Boolean(this.view && this.game.inPlay(this.view));
  }

  /** The viewer sits, and no other person does. A night, but for the ladder's, has people at other tables. */
  get amongBots() {
    const night = this.view?.table.night;
    if (night && !night.rung) return false;
    return Boolean(this.seat && this.view?.seats.every((each) => each.bot || each === this.seat));
  }

  get hosting() {
    return !this.config.screen && this.config.player !== null && this.view?.table.host === this.config.player;
  }

  /** @param {number | null | undefined} player whether they have the table open */
  isPresent(player) {
    return Boolean(this.latest.presence?.players.some((each) => each === player));
  }

  /**
   * @template {keyof Table.Events} Type
   * @param {Type} type
   * @param {(frame: Table.Events[Type]) => unknown} listener
   */
  on(type, listener) {
    this.listeners.set(type, [...(this.listeners.get(type) ?? []), listener]);
    const kept = this.latest[type];
    if (kept) listener(kept);
  }

  /**
   * Calls `draw` with each view, and again on each of these other events.
   * @param {(view: V) => unknown} draw
   * @param {(keyof Table.Events)[]} types
   */
  watch(draw, ...types) {
    for (const type of types.concat("view")) this.on(type, () => this.view && draw(this.view));
  }

  /** @param {Table.Message} frame */
  emit(frame) {
    const lines = frame.type === "chat" && [...(this.latest.chat?.lines ?? []), ...frame.lines].slice(-30);
    if (KEPT.includes(frame.type)) Reflect.set(this.latest, frame.type, lines ? { lines } : frame);
    for (const listener of this.listeners.get(frame.type) ?? []) listener(frame);
  }

  /** @param {Table.View} coming */
  follow(coming) {
    const skips = calm.matches || this.connection.ended;
    this.show((!skips && this.game?.reveal?.(this.view, coming, this.connection.now())) || []);
  }

  /** @param {{view: Table.View, ms: number}[]} steps shown one by one, and then the server's latest view */
  show([step, ...rest]) {
    clearTimeout(this.revealing);
    this.revealing = step ? setTimeout(() => this.show(rest), step.ms) : 0;
    this.view = /** @type {V} */ (step?.view ?? this.latest.state);
    this.emit({ type: "view" });
  }

  /**
   * Sends an action until the server has judged it, and tells the player if it refuses.
   * @param {Table.Action} action
   * @param {string} [late] said in place of the server's words, if the hand has moved on
   */
  async act(action, late) {
    const hand = this.view?.hand;
    if (!hand) return false;
    const frame = { type: "act", hand: hand.id, turn: hand.turn, action };
    const answer = await this.connection.request(frame, { resend: true });
    const refusal = answer.code === "stale" ? (late ?? answer.message) : answer.message;
    if (refusal) this.tell(refusal);
    return answer.type === "ok";
  }

  /** @param {string} text shown for a few seconds, and spoken */
  tell(text) {
    this.emit({ type: "tell", text });
  }

  /**
   * Calls the API, and tells the player if it refuses. A second press joins the call that is on its way.
   * @param {string} method
   * @param {string} path under this table, or from the root if it starts with a slash
   * @param {object} [body]
   */
  ask(method, path, body) {
    const key = JSON.stringify([method, path, body]);
    const send = async () => {
      try {
        await call(method, path.startsWith("/") ? path : `tables/${this.config.code}/${path}`, body);
        return true;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.tell(error.message);
        return false;
      } finally {
        this.asked.delete(key);
      }
    };
    const answer = this.asked.get(key) ?? send();
    this.asked.set(key, answer);
    return answer;
  }

  /** To a page, a refused handshake looks like a dead network; a plain request can tell them apart. */
  async checkLogin() {
    // A shared screen needs no login where strangers are let in. Elsewhere its page leads to the sign-in.
    const signedOut = this.config.screen
      ? (await fetch(location.href).catch(() => null))?.redirected
      : [401, 403].includes((await call("GET", "wallet/").catch((failure) => failure)).status);
    if (signedOut) this.connection.end({ message: gettext("You are no longer signed in.") });
  }
}
