// Shows the start in the host's own time zone, and only the length that fits the kind of night.

const form = /** @type {HTMLFormElement} */ (document.querySelector("#rules-form"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

if (!field("zone").value) {
  const start = new Date(form.getAttribute("data-starts") ?? "");
  const local = new Date(start.getTime() - start.getTimezoneOffset() * 60000);
  field("starts_at").value = local.toISOString().slice(0, 16);
  field("zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function showLength() {
  for (const part of form.querySelectorAll("[data-kind]"))
    part.toggleAttribute("hidden", part.getAttribute("data-kind") !== field("kind").value);
}

form.addEventListener("input", showLength);
form.addEventListener("filled", showLength);
window.addEventListener("pageshow", showLength);
showLength();

export {};
