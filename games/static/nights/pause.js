// The host's pause button, at the table of a night with bots. No other table loads it.

import { byId, write } from "../site/nodes.js";
import { session } from "../table/socket/open.js";

const button = byId("pause");
const isPaused = () => session.view?.table.night?.state === "paused";

button.addEventListener("click", () => {
  const path = `/api/v1/nights/${session.view?.table.night?.code}/controls/`;
  session.ask("POST", path, { do: isPaused() ? "resume" : "pause" });
});
session.watch(({ table: { night } }) => {
  button.hidden = !(isPaused() || night?.state === "running");
  write(button, (isPaused() ? button.dataset.resume : button.dataset.pause) ?? "");
});
