// Scripts and styles that only some players want, and that a first visit therefore doesn't pay for.

import { make } from "../../site/nodes.js";
import { gettext } from "../../site/text.js";

/** @param {URL} address */
export function addStyles({ href }) {
  if (document.querySelector(`link[href="${href}"]`)) return;
  const link = Object.assign(make("link"), { rel: "stylesheet", href });
  link.onerror = () => link.remove();
  document.head.append(link);
}

/**
 * Starts a part of the page as soon as it is wanted.
 * @template {Table.Session<any>} Session
 * @param {Session} session
 * @param {() => boolean} wanted
 * @param {() => Promise<{start(session: Session): void}>} load
 */
export function startWhen(session, wanted, load) {
  let asked = false;
  session.watch(() => {
    if (asked || !wanted()) return;
    asked = true;
    load().then(
      ({ start }) => start(session),
      () => session.tell(gettext("Part of this page didn't arrive. Load it again.")),
    );
  }, "preferences");
}
