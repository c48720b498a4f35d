// What the browser remembers. Where storage is refused or full, it lasts until the page closes.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {"localStorage" | "sessionStorage"} area */
function memory(area) {
  return {
    /**
     * @template T
     * @param {string} key
     * @param {T} fallback
     * @returns {T}
     */
    get(key, fallback) {
      try {
        return JSON.parse(unsaved.get(key) ?? window[area].getItem(`teenpatti.${key}`) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     */
    set(key, value) {
      try {
        window[area].setItem(`teenpatti.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, JSON.stringify(value));
      }
    },
  };
}

export const browserMemory = memory("localStorage");
export const tabMemory = memory("sessionStorage");

const DEFAULTS = {
  sound: true,
  four_colours: false,
  keys: true,
  tips: true,
  hints: false,
  large_text: false,
  aloud: false,
};

/** @param {keyof typeof DEFAULTS} name */
export function prefers(name) {
  return browserMemory.get(name, DEFAULTS[name]);
}
