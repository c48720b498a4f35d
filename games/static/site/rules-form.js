// Keeps the preset, the boot and the folded house rules in step. The server reads the form rightly without it.
import { chips } from "./text.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("#rules-form"));
/** @type {{presets: Record<string, Record<string, string | number | boolean | null>>, caps: string[]}} */
const { presets, caps } = JSON.parse(document.querySelector("#presets")?.textContent ?? "");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * The number in a box, or NaN. Only the server refuses one.
 * @param {string} name
 */
function typed(name) {
  const digits = field(name)
    .value.replace(/[\s,]/g, "")
    // Of each sixteen characters, Urdu has its zero at the first, and India's other scripts at the seventh.
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/(?=\p{Nd})[\u0966-\u0d6f]/gu, (digit) => String((digit.charCodeAt(0) % 16) - 6));
  return /^\d{1,15}$/.test(digits) ? Number(digits) : Number.NaN;
}

function fillFromPreset() {
  for (const [key, value] of Object.entries(presets[field("preset").value] ?? {})) {
    if (typeof value === "number") {
      const amount = caps.includes(key) ? value * typed("boot") : value;
      // The server takes an empty cap for "no limit", so one that can't be worked out keeps its text.
      if (amount) field(key).value = chips(amount);
    } else if (typeof value === "boolean") field(key).value = value ? "True" : "False";
    else field(key).value = value ?? "";
  }
}

function showChoices() {
  const variant = field("variant").value;
  form
    .querySelector("#dealers-list")
    ?.toggleAttribute("hidden", !["dealers_choice", "lineup"].includes(variant));
  for (const summary of form.querySelectorAll("[data-shows]")) {
    const picked = form.querySelector(`[name="${summary.getAttribute("data-shows")}"]:checked ~ * b`);
    summary.textContent = picked?.textContent ?? "";
  }
  for (const button of form.querySelectorAll("[data-boot]")) {
    button.setAttribute("aria-pressed", String(Number(button.getAttribute("data-boot")) === typed("boot")));
  }
}

form.addEventListener("input", (event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name in presets.traditional) field("preset").value = "own";
  else if (name === "preset" && value === "own") form.querySelector("#house-rules")?.setAttribute("open", "");
  else if (name === "preset" || name === "boot") fillFromPreset();
  showChoices();
});

form.addEventListener("filled", () => {
  fillFromPreset();
  showChoices();
});

for (const button of form.querySelectorAll("[data-boot]")) {
  button.removeAttribute("hidden");
  button.addEventListener("click", () => {
    field("boot").value = chips(Number(button.getAttribute("data-boot")));
    fillFromPreset();
    showChoices();
  });
}

form.querySelector("#tick-buttons")?.removeAttribute("hidden");
for (const button of form.querySelectorAll("[data-ticks]")) {
  button.addEventListener("click", () => {
    const seats = (field("seats") && typed("seats")) || 0;
    for (const tick of form.querySelectorAll("input")) {
      if (tick.name !== "variants") continue;
      tick.checked =
        tick.matches(button.getAttribute("data-ticks") ?? "") && Number(tick.dataset.most) >= seats;
    }
  });
}

window.addEventListener("pageshow", showChoices);
showChoices();
