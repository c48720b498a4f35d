// Table talk: lines, quick phrases and reactions, and whom this browser has muted.

import { button, byId, make, write } from "../../site/nodes.js";
import { gettext, interpolate } from "../../site/text.js";
import { addStyles } from "../browser/on-demand.js";
import { browserMemory } from "../browser/storage.js";
import { addLine } from "./log.js";
import { closeSheet } from "./sheets.js";

const RECENT_MS = 5000;
const MUTES_KEPT = 200;
/** @type {Record<string, string>} */
const PHRASES = {
  hello: gettext("Hello, everyone!"),
  good_luck: gettext("Good luck!"),
  well_played: gettext("Well played!"),
  your_turn: gettext("It's your turn!"),
  play_blind: gettext("Play blind!"),
  thanks: gettext("Thank you!"),
  one_moment: gettext("One moment…"),
  one_more: gettext("One more hand!"),
};
/** @type {Record<string, [string, string]>} */
const REACTIONS = {
  clap: ["👏", gettext("Clap")],
  laugh: ["😂", gettext("Laugh")],
  wow: ["😮", gettext("Wow")],
  sad: ["😢", gettext("Sad")],
  fire: ["🔥", gettext("Fire")],
  namaste: ["🙏", gettext("Namaste")],
};

export class Chat {
  /**
   * @param {Table.Session} session
   * @param {Table.Felt} felt
   */
  constructor(session, felt) {
    this.session = session;
    this.felt = felt;
    this.list = byId("chat-lines");
    this.unread = 0;
    this.sending = false;
    /** @type {number[]} */
    this.muted = browserMemory.get("muted", []);
    session.on("chat", ({ lines }) => {
      for (const line of lines) this.add(line);
    });
    session.watch(() => {
      const may = Boolean(session.seat || session.hosting);
      const muted = Boolean(session.latest.notices?.muted_until);
      byId("chat-tools").hidden = !may || muted;
      byId("chat-closed").hidden = may || muted;
    }, "notices");
    byId("sheet-chat").addEventListener("open", () => {
      addStyles(new URL("chat-beside.css", import.meta.url));
      this.countUnread(0);
    });
    // As it opens, and whenever a keyboard or a turn of the phone changes its room.
    new ResizeObserver(() => this.list.scrollTo(0, this.list.scrollHeight)).observe(this.list);

    const quick = (/** @type {string} */ kind, /** @type {string} */ text) => async () => {
      if (await this.send(kind, text)) closeSheet();
    };
    for (const [key, text] of Object.entries(PHRASES))
      byId("phrases").append(button(text, quick("phrase", key)));
    for (const [key, [sign, name]] of Object.entries(REACTIONS)) {
      byId("reactions")
        .appendChild(button(sign, quick("reaction", key), "quiet"))
        .setAttribute("aria-label", name);
    }
    const field = /** @type {HTMLInputElement} */ (byId("chat-field"));
    byId("chat-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = field.value;
      if (text.trim() && (await this.send("text", text)) && field.value === text) field.value = "";
    });
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  async send(kind, text) {
    if (this.sending) return false;
    this.sending = true;
    const answer = await this.session.connection.request({ type: "chat", kind, text });
    this.sending = false;
    const failure = answer.message ?? gettext("The connection dropped. Try again in a moment.");
    write(byId("chat-error"), answer.type === "ok" ? "" : failure);
    return answer.type === "ok";
  }

  /** @param {Table.Line} line */
  add(line) {
    // The last lines come again with each new socket.
    if (this.list.querySelector(`[data-line="${line.id}"]`)) return;
    const { session } = this;
    const reaction = line.kind === "reaction" && REACTIONS[line.text];
    const text = reaction ? reaction[0] : (line.kind === "phrase" && PHRASES[line.text]) || line.text;
    const own = line.player === session.config.player;
    const node = make(
      "li",
      own ? "own" : "",
      make("span", "", make("bdi", "who", line.name), make("bdi", "", text)),
    );
    Object.assign(node.dataset, { line: line.id, player: line.player });
    node.hidden = this.muted.includes(line.player);
    if (!own && !session.config.screen) {
      const more = node.appendChild(
        button("⋯", () => session.emit({ type: "line_chosen", line, text }), "quiet"),
      );
      more.setAttribute("aria-label", interpolate(gettext("Mute or report %(name)s"), { name: line.name }));
    }
    addLine(this.list, node);

    const now = session.connection.now();
    if (node.hidden || now === null || now - line.at > RECENT_MS) return;
    const seat = session.view?.seats.find(({ player }) => player === line.player);
    if (seat) this.felt.seats.get(seat.seat)?.say(text, Boolean(reaction));
    if (own) return;
    session.emit({ type: "speak", text: `${line.name}: ${text}` });
    if (!this.list.offsetParent) this.countUnread(this.unread + 1);
  }

  /** @param {number} count */
  countUnread(count) {
    this.unread = count;
    write(byId("unread"), count > 9 ? "9+" : String(count || ""));
  }

  /** @param {number} player */
  toggleMute(player) {
    const mute = !this.muted.includes(player);
    this.muted = mute
      ? [...this.muted, player].slice(-MUTES_KEPT)
      : this.muted.filter((each) => each !== player);
    browserMemory.set("muted", this.muted);
    for (const node of this.list.querySelectorAll(`[data-player="${player}"]`))
      node.toggleAttribute("hidden", mute);
  }
}
