// Text in the reader's language and direction, and chips with Indian digit grouping.

/**
 * What base.html loads ahead of any module. English needs none. `more` is the address of the remaining texts.
 * @type {{texts: Record<string, string | string[]>, form(count: number): number, more: string} | undefined}
 */
const catalog = Reflect.get(window, "translations");
const FROM_THE_RIGHT = document.dir === "rtl";

/** For `Intl`, which would write some of our languages with their own digits. */
export const LOCALE = `${document.documentElement.lang}-IN-u-nu-latn`;

/** @param {string} text */
export function gettext(text) {
  const found = catalog?.texts[text] ?? text;
  return Array.isArray(found) ? found[0] : found;
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export function ngettext(one, many, count) {
  const forms = catalog?.texts[one];
  if (catalog && Array.isArray(forms)) return forms[catalog.form(count)];
  return count === 1 ? one : many;
}

/** @type {Promise<unknown> | undefined} */
let remaining;

/**
 * `whenUsed(() => import(…))`: a module that a first view can do without. Its texts wait with it.
 * @template Module
 * @param {() => Promise<Module>} load
 */
export async function whenUsed(load) {
  if (catalog?.more) {
    remaining ??= fetch(catalog.more)
      .then((answer) => answer.text())
      .then((texts) => Object.assign(catalog.texts, JSON.parse(texts)));
    await remaining;
  }
  return load();
}

/**
 * A name, cards or a signed amount inside a sentence, fenced so that neither can reorder the other.
 * @param {string} text
 */
export function fenced(text) {
  if (/^(?:[\d,.:]*|[\u2067\u2068][^\u2069]*\u2069)$/.test(text)) return text;
  const turned = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(
    text,
  );
  if (turned && FROM_THE_RIGHT) return `\u2067${text}\u2069`;
  return turned || FROM_THE_RIGHT ? `\u2068${text}\u2069` : text;
}

/**
 * Fill in `%(name)s` placeholders, each fenced. The result is plain text: set it with `textContent`.
 * @param {string} text
 * @param {Record<string, string | number>} named
 */
export function interpolate(text, named) {
  return text.replace(/%(?:\((\w+)\)s|%)/g, (_, key) => (key ? fenced(String(named[key])) : "%"));
}

/**
 * 100000 as "1,00,000". By hand, since some WebViews ship without the en-IN locale.
 * @param {number} amount
 */
export function chips(amount) {
  const digits = String(Math.abs(amount)).replace(/\B(?=(\d\d)*\d{3}$)/g, ",");
  return amount < 0 ? fenced(`−${digits}`) : digits;
}
