// Rewrites each <time> in the reader's own time zone, which the server doesn't know.

import { LOCALE } from "./text.js";

const format = new Intl.DateTimeFormat(LOCALE, {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

function rewrite() {
  for (const time of document.querySelectorAll("time"))
    time.textContent = format.format(new Date(time.dateTime));
}

document.addEventListener("refreshed", rewrite);
rewrite();
