// The preferences that change how a table looks.

import { addStyles } from "../browser/on-demand.js";
import { prefers } from "../browser/storage.js";

export function applyLooks() {
  document.body.classList.toggle("four-colours", prefers("four_colours"));
  document.body.classList.toggle("keys", prefers("keys"));
  document.documentElement.classList.toggle("large-text", prefers("large_text"));
  if (prefers("large_text")) addStyles(new URL("large-text.css", import.meta.url));
}
