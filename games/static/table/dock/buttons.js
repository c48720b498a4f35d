// A game's action buttons. Each keeps its place and its key for the whole visit, and one acts at a time.

import { byId, keepFitting, make, write } from "../../site/nodes.js";
import { chips } from "../../site/text.js";
import { prefers } from "../browser/storage.js";

/**
 * What a button says and does. Without `press` it is dimmed, and `why` tells the reason.
 * @typedef {{label: string, price?: number, press?: () => void, why?: string, look?: string, on?: boolean}} Face
 */

/** @param {(code: string) => void} press by the key's place, so that a Hindi keyboard has the same shortcuts */
export function onShortcut(press) {
  document.addEventListener("keydown", ({ code, repeat, ctrlKey, altKey, metaKey, target }) => {
    const typing = target instanceof Element && target.matches("input, select, textarea");
    if (repeat || ctrlKey || altKey || metaKey || typing) return;
    if (prefers("keys") && !byId("actions").hidden) press(code);
  });
}

export class Buttons {
  /**
   * @param {Table.Session} session
   * @param {Record<string, string>} keys each button's name and letter, in their order on the page
   * @param {() => void} redraw called when an action is sent, and when it is answered
   */
  constructor(session, keys, redraw) {
    this.session = session;
    this.redraw = redraw;
    /** @type {Record<string, Face>} */
    this.faces = {};
    /** @type {{name: string, version?: number, answered: boolean} | null} */
    this.sent = null;
    for (const [name, key] of Object.entries(keys)) {
      const node = byId("actions").appendChild(make("button", "act", make("span"), " ", make("b")));
      Object.assign(node, { id: `act-${name}`, type: "button", onclick: () => this.press(name) });
      node.setAttribute("aria-keyshortcuts", key);
      keepFitting(/** @type {HTMLElement} */ (node.firstChild));
    }
    onShortcut((code) => {
      const name = Object.keys(keys).find((each) => `Key${keys[each]}` === code);
      if (name) this.press(name);
    });
  }

  /** The button whose action is on its way. After an `ok` it stays so until a view shows the effect. */
  get pending() {
    const { sent } = this;
    return sent && (!sent.answered || sent.version === this.session.view?.version) ? sent.name : null;
  }

  /** @param {string} name */
  press(name) {
    const face = this.faces[name];
    if (!face || this.pending) return;
    if (face.press) face.press();
    else if (face.why) this.session.tell(face.why);
  }

  /**
   * @param {string} name
   * @param {Table.Action} action
   * @param {string} [late] what to say if the hand has moved on
   */
  async act(name, action, late) {
    if (this.pending) return;
    const sent = { name, version: this.session.view?.version, answered: false };
    this.sent = sent;
    this.redraw();
    if (await this.session.act(action, late)) sent.answered = true;
    else this.sent = null;
    this.redraw();
  }

  /** @param {Record<string, Face>} faces */
  draw(faces) {
    this.faces = faces;
    for (const [name, face] of Object.entries(faces)) {
      const node = byId(`act-${name}`);
      const price = face.price === undefined ? "" : chips(face.price);
      write(node.children[0], face.label);
      write(node.children[1], price);
      node.dataset.look = face.look ?? "";
      node.classList.toggle("long", price.length > 8);
      node.setAttribute(
        "aria-disabled",
        String(!face.press || !!this.pending || this.session.connection.ended),
      );
      node.setAttribute("aria-busy", String(this.pending === name));
      if (face.on === undefined) node.removeAttribute("aria-pressed");
      else node.setAttribute("aria-pressed", String(face.on));
      node.title = (!face.press && face.why) || "";
    }
  }
}
