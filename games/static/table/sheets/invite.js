// The sheet that shares the table's link.

import { copyFrom } from "../../site/copy.js";
import { byId } from "../../site/nodes.js";
import { gettext } from "../../site/text.js";
import { openSheet } from "./sheets.js";

/** @param {Table.Session} session */
export function showInvitation(session) {
  const { url } = session.config.share;
  const text = gettext("Come and play Teen Patti with me!");
  const field = /** @type {HTMLInputElement} */ (byId("invite-link"));
  // Not `interpolate`: a chat app could take its closing fence for a part of the link.
  const message = `${text} ${url}`;
  byId("invite-whatsapp").setAttribute("href", `https://wa.me/?text=${encodeURIComponent(message)}`);
  byId("invite-share").hidden = !navigator.share;
  // It rejects when the player thinks better of it.
  byId("invite-share").addEventListener("click", () => navigator.share({ text, url }).catch(() => {}));
  byId("invite-copy").addEventListener("click", async () => session.tell(await copyFrom(field)));
  if (session.config.invite) openSheet("invite");
}
