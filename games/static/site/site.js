// What every page does: switch the theme in place, send a form once, and install to the home screen.
import "./press.js";

const root = document.documentElement;

for (const button of document.querySelectorAll("[data-theme-switch]")) {
  const isDark = () => getComputedStyle(root).colorScheme === "dark";
  button.removeAttribute("hidden");
  button.setAttribute("aria-pressed", String(isDark()));
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    // A cookie, so that the next page arrives in the right colours and doesn't flash.
    // biome-ignore lint/suspicious/noDocumentCookie: the cookie store is missing on plain http and on iOS
    document.cookie = `theme=${root.dataset.theme}; path=/; max-age=34560000; samesite=lax`;
    button.setAttribute("aria-pressed", String(isDark()));
  });
}

// The list of languages closes as a menu does.
const languages = document.querySelector(".top .languages");
document.addEventListener("click", (event) => {
  if (languages && !event.composedPath().includes(languages)) languages.removeAttribute("open");
});
languages?.addEventListener("keydown", (event) => {
  if (Reflect.get(event, "key") !== "Escape") return;
  languages.removeAttribute("open");
  languages.querySelector("summary")?.focus();
});

// Over the table, the page's messages show one after another, and then leave the felt clear.
const MESSAGE_MS = 6000;
for (const [before, message] of [...document.querySelectorAll(".table-page main > .notice")].entries()) {
  setTimeout(() => message.remove(), (before + 1) * MESSAGE_MS);
}

window.addEventListener("beforeinstallprompt", (offer) => {
  // Left alone, the browser's own banner would cover the table's buttons.
  offer.preventDefault();
  const button = document.querySelector("[data-install]");
  button?.removeAttribute("hidden");
  button?.addEventListener(
    "click",
    () => {
      button.setAttribute("hidden", "");
      Reflect.get(offer, "prompt").call(offer);
    },
    { once: true },
  );
});

// Plain http has no service workers, and a private window may refuse them. The site works without.
window.addEventListener("load", () =>
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {}),
);
