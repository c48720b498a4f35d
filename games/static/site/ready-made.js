// Keeps the ready-made choices and the folded fields in step. The server reads the form rightly without it.

const form = /** @type {HTMLFormElement} */ (document.querySelector("#rules-form"));
/** @type {Record<string, Record<string, string>>} */
const readyMade = JSON.parse(document.querySelector("#ready-made")?.textContent ?? "");
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

const houseRules = [...form.querySelectorAll("#house-rules [name]")].map(
  (box) => box.getAttribute("name") ?? "",
);
const names = [...Object.values(readyMade).flatMap(Object.keys), ...houseRules];
/** The host's own choices, kept while they look at the ready-made ones. */
let own = {};

function show() {
  const chosen = field("ready_made").value;
  if (chosen === "own") {
    own = Object.fromEntries(names.map((name) => [name, field(name).value]));
    form.querySelector(".ready-made .own")?.removeAttribute("hidden");
  }
  for (const about of form.querySelectorAll("[data-about]"))
    about.toggleAttribute("hidden", about.getAttribute("data-about") !== chosen);
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "ready_made") {
    for (const [name, value] of Object.entries(readyMade[target.value] ?? own)) field(name).value = value;
    form.dispatchEvent(new Event("filled"));
  } else {
    const fits = Object.entries(readyMade).find(([, values]) =>
      Object.entries(values).every(([name, value]) => field(name).value === value),
    );
    field("ready_made").value = fits?.[0] ?? "own";
  }
  show();
});

window.addEventListener("pageshow", show);
show();

export {};
