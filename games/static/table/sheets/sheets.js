// The panels that open over the felt. They leave the actions free, so that an open one costs no turn.

import { button, byId, write } from "../../site/nodes.js";

/** @type {HTMLElement | null} */
let current = null;
/** @type {Element | null} */
let opener = null;
/** Whether this page has called `history.back()`, which the browser carries out a moment later. */
let goingBack = false;

/** @param {string} name */
export function openSheet(name) {
  if (!current) opener = document.activeElement;
  current?.classList.remove("open");
  current = byId(`sheet-${name}`);
  current.classList.add("open");
  document.body.dataset.sheet = name;
  current.focus({ preventScroll: true });
  current.dispatchEvent(new Event("open"));
  matchHistory();
}

export function closeSheet() {
  if (!current) return;
  const focused = current.contains(document.activeElement);
  current.classList.remove("open");
  current = null;
  delete document.body.dataset.sheet;
  if (focused && opener instanceof HTMLElement) (opener.offsetParent ? opener : byId("main")).focus();
  matchHistory();
}

/** The history has one more entry for as long as a sheet is open, so that Back closes the sheet. */
function matchHistory() {
  // A second step back before the first has been made would leave the table.
  if (goingBack || Boolean(current) === (history.state === "sheet")) return;
  if (current) return history.pushState("sheet", "");
  goingBack = true;
  history.back();
}

/** @param {string} name */
export function isOpen(name) {
  return current?.id === `sheet-${name}`;
}

/**
 * Asks before something that can't be undone.
 * @param {string} title also the button's words
 * @param {string} text what will happen
 * @param {() => unknown} go
 */
export function confirmFirst(title, text, go) {
  write(byId("confirm-title"), title);
  write(byId("confirm-text"), text);
  const press = () => {
    closeSheet();
    go();
  };
  byId("confirm-yes").replaceChildren(button(title, press, "danger"));
  openSheet("confirm");
}

window.addEventListener("popstate", () => {
  if (!goingBack) return closeSheet();
  goingBack = false;
  matchHistory();
});
// A reload keeps the entry of a sheet that was open.
matchHistory();
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const name = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (name && !isOpen(name)) openSheet(name);
  else if (name || target.closest("[data-closes]")) closeSheet();
});
// Focus must not rest on a seat that a sheet hides. The chat hides none.
byId("stage").addEventListener("focusin", () => isOpen("chat") || closeSheet());
