// Makes and updates DOM nodes. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => unknown} press
 * @param {string} [look] classes beside "button"
 */
export function button(label, press, look = "") {
  const node = make("button", `button ${look}`, label);
  node.type = "button";
  node.addEventListener("click", press);
  return node;
}

/** @param {string} id of an element that the template has */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}.`);
  return node;
}

/**
 * Text that hasn't changed is left alone, so that a screen reader doesn't say it again.
 * @param {Element} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds `node` only when `facts` have changed, so that a button doesn't vanish under a finger.
 * @param {HTMLElement} node
 * @param {unknown} facts
 * @param {() => (Node | string)[]} build
 */
export function refill(node, facts, build) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  const focused = node.contains(document.activeElement);
  node.replaceChildren(...build());
  if (focused) {
    node.tabIndex = -1;
    node.focus({ preventScroll: true });
  }
}

const SMALLEST_TEXT = 60; // per cent

/**
 * Where a box keeps its size in every language, words that are too long for it get smaller.
 * @param {HTMLElement} text a block, whose parent is the box
 */
export function keepFitting(text) {
  const box = /** @type {HTMLElement} */ (text.parentElement);
  const words = document.createRange();
  // Not by `scrollWidth`, which is rounded: a fraction of a pixel brings on an ellipsis.
  const spills = () => {
    words.selectNodeContents(text);
    const { top, width } = text.getBoundingClientRect();
    const room = Math.min(width - 2 * Number.parseFloat(getComputedStyle(text).paddingLeft), box.clientWidth);
    const wide = words.getBoundingClientRect().width > room + 0.05;
    return width > 0 && (wide || top < box.getBoundingClientRect().top - 0.5);
  };
  const fit = () => {
    text.style.fontSize = "";
    if (!spills()) return;
    const [own, outer] = [text, box].map((node) => Number.parseFloat(getComputedStyle(node).fontSize));
    for (let size = 95; size >= SMALLEST_TEXT && spills(); size -= 5)
      text.style.fontSize = `${(size * own) / outer}%`;
  };
  new ResizeObserver(fit).observe(box);
  // A lit button is bolder, and so its words are wider.
  const attributeFilter = ["aria-disabled"];
  new MutationObserver(fit).observe(box, { childList: true, subtree: true, attributeFilter });
}
