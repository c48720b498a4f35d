// The table's socket: reconnects by itself, keeps the server's time, and resends what got no answer.

const SILENCE_MS = 5500; // no two frames are more than 4 s apart
const WAKE_PATIENCE_MS = 1200;
const CONNECT_PATIENCE_MS = 8000;
const BACKOFF_MS = { first: 400, most: 5000 };
const BLIND_TRIES = 3;
const CHECK_MS = 250;
const LOGIN_ENDED = 4401;
// Too many sockets, and a full site. Both pass, and a television has no button to try again with.
const NO_ROOM = [4429, 4503];
const NO_ROOM_SLOWER = 4;

/** @param {number} bytes */
export function randomHex(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Jitter keeps a restarted server from getting everyone back in the same instant.
 * @param {number} failures
 */
function backoff(failures) {
  return Math.min(BACKOFF_MS.most, BACKOFF_MS.first * 2 ** failures) * (0.3 + 0.7 * Math.random());
}

export class Connection {
  /**
   * @param {string} url
   * @param {(frame: Table.Message) => void} hear
   */
  constructor(url, hear) {
    this.url = url;
    this.hear = hear;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.up = false;
    this.ended = false;
    this.failures = 0;
    this.retry = 0;
    this.deadline = 0;
    this.heardAt = 0;
    this.version = -1;
    this.farewell = { message: "" };
    /** @type {number[]} */
    this.offsets = [];
    /** @type {Map<string, {frame: object, resend: boolean, tries: number, answer: (frame: any) => void}>} */
    this.unanswered = new Map();

    let checkedAt = Date.now();
    setInterval(() => {
      // A phone that slept says so by a leap of its wall clock, and often by nothing else.
      if (Date.now() - checkedAt > SILENCE_MS && !document.hidden) this.wake();
      checkedAt = Date.now();
      if (this.socket && performance.now() > this.deadline) this.drop();
    }, CHECK_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    window.addEventListener("pageshow", (event) => event.persisted && this.wake());
    window.addEventListener("online", () => this.wake());
    this.open();
  }

  /** The server's time, whatever the phone's clock says; null until a heartbeat has told it. */
  now() {
    // The heartbeat that travelled fastest gives the greatest offset, and the truest.
    return this.offsets.length ? performance.now() + Math.max(...this.offsets) : null;
  }

  /** @param {object} frame dropped while the socket is down */
  send(frame) {
    if (this.up && this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(frame));
  }

  /**
   * @param {object} frame
   * @param {{resend?: boolean}} [options] resend under the same id until the server has judged it
   * @returns {Promise<{type: string, code?: string, message?: string}>} `ok`, `error` or `down`
   */
  request(frame, { resend = false } = {}) {
    if (!this.up && !resend) return Promise.resolve({ type: "down" });
    const id = randomHex(12);
    return new Promise((answer) => {
      this.unanswered.set(id, { frame: { ...frame, id }, resend, tries: 0, answer });
      this.send({ ...frame, id });
    });
  }

  /** @param {{message: string, code?: string}} why there will be no more reconnecting */
  end({ message, code }) {
    this.ended = true;
    this.drop();
    this.hear({ type: "ended", message, code });
  }

  open() {
    clearTimeout(this.retry);
    this.deadline = performance.now() + CONNECT_PATIENCE_MS;
    this.socket = new WebSocket(this.url);
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = ({ code }) => {
      if (NO_ROOM.includes(code)) this.drop(this.farewell.message);
      // A changed password ends this login, but its new cookie is on the way: only a refusal is final.
      else if (code >= 4000 && code !== LOGIN_ENDED) this.end(this.farewell);
      else this.drop();
    };
  }

  /** Each failed socket makes Firefox delay the next, by up to a minute. So in an outage, ask first. */
  async again() {
    const { retry } = this;
    const away =
      this.failures > BLIND_TRIES &&
      (await new Promise((answer) => {
        setTimeout(answer, WAKE_PATIENCE_MS);
        // A 503 is the site's own, and its sockets open.
        fetch("/healthz", { cache: "no-store" }).then(({ status }) => answer(status === 502), answer);
      }));
    if (retry !== this.retry || this.ended) return;
    if (away) this.drop();
    else this.open();
  }

  /** @param {string} [reason] why the server has no room for now */
  drop(reason) {
    clearTimeout(this.retry);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.up = false;
    for (const [id, request] of this.unanswered) {
      if (request.resend && !this.ended) continue;
      this.unanswered.delete(id);
      request.answer({ type: "down" });
    }
    if (this.ended) return;
    this.retry = setTimeout(() => this.again(), backoff(this.failures++) * (reason ? NO_ROOM_SLOWER : 1));
    this.hear({ type: "down", failures: this.failures, reason });
  }

  wake() {
    if (this.ended) return;
    this.failures = 0;
    if (this.up && Math.abs(Date.now() - this.heardAt) < SILENCE_MS) {
      this.deadline = performance.now() + WAKE_PATIENCE_MS;
      this.send({ type: "ping" });
      return;
    }
    // The page's own clock stands still while a phone sleeps.
    this.offsets = [];
    this.drop();
    this.open();
  }

  /** @param {any} frame */
  receive(frame) {
    this.deadline = performance.now() + SILENCE_MS;
    this.heardAt = Date.now();
    if (frame.type === "heartbeat") this.offsets = [...this.offsets.slice(-4), frame.now - performance.now()];
    if (frame.type === "state") {
      // A new socket's first view always counts: after a restore, versions start lower.
      if (this.up && frame.version < this.version) return;
      this.version = frame.version;
      if (!this.up) this.resume();
    }
    const request = this.unanswered.get(frame.id);
    if (request?.resend && frame.code === "unavailable") {
      setTimeout(() => this.unanswered.has(frame.id) && this.send(request.frame), backoff(request.tries++));
    } else if (request) {
      this.unanswered.delete(frame.id);
      request.answer(frame);
    } else if (frame.type === "error") {
      this.farewell = frame;
    }
    this.hear(frame);
  }

  resume() {
    this.up = true;
    this.failures = 0;
    for (const { frame } of this.unanswered.values()) this.send(frame);
    this.hear({ type: "up" });
  }
}
