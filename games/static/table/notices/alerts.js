// Calls a player back for their turn: the tab's title, a chime and a vibration. Also the table's small sounds.

import { gettext, interpolate } from "../../site/text.js";
import { prefers } from "../browser/storage.js";

const HURRY_MS = 5000;
/** Each note is a pitch in Hz, a start and a length in seconds, and a loudness. */
const SOUNDS = {
  turn: [
    [659, 0, 0.35, 0.25],
    [988, 0.13, 0.5, 0.25],
  ],
  hurry: [
    [880, 0, 0.1, 0.25],
    [880, 0.2, 0.1, 0.25],
  ],
  chips: [
    [2400, 0, 0.04, 0.05],
    [3000, 0.05, 0.05, 0.04],
  ],
  card: [[620, 0, 0.04, 0.07]],
  deal: [0, 1, 2, 3, 4, 5].map((card) => [520 + 30 * card, 0.09 * card, 0.03, 0.06]),
  win: [523, 587, 659, 784, 880, 1047].map((pitch, step) => [pitch, 0.4 + 0.08 * step, 0.4, 0.14]),
};

/** @type {AudioContext | null} */
let audio = null;

/** @param {keyof typeof SOUNDS} name */
function play(name) {
  if (audio?.state !== "running" || !prefers("sound")) return;
  for (const [pitch, delay, length, loudness] of SOUNDS[name]) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.onended = () => volume.disconnect();
    tone.start(start);
    tone.stop(start + length);
  }
}

/** @param {"turn" | "hurry"} name */
function nudge(name) {
  play(name);
  if (audio && prefers("sound")) navigator.vibrate?.([90, 60, 90]);
}

/** @param {Table.Session} session */
export function alertOnTurn(session) {
  // Browsers allow sound and vibration only after a tap or a key.
  for (const type of ["click", "keydown"]) {
    document.addEventListener(type, () => {
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume().catch(() => {});
    });
  }
  const title = document.title;
  /** @type {string | undefined} */
  let called;
  let hurry = 0;
  session.watch((view) => {
    const mine = session.connection.ended ? null : session.game.turn(view);
    const clock = !view.table.untimed && view.hand?.clock;
    document.title = mine ? interpolate(gettext("Your turn! %(title)s"), { title }) : title;
    const now = session.connection.now();
    clearTimeout(hurry);
    const untilHurry = mine && clock && now !== null ? clock.ends - HURRY_MS - now : 0;
    if (untilHurry > 0) hurry = setTimeout(() => nudge("hurry"), untilHurry);

    if (mine && mine.id !== called) {
      nudge("turn");
      session.emit({ type: "speak", text: mine.words });
    }
    called = mine?.id;
  }, "ended");
  session.on("dealt", () => document.hidden || play("deal"));
  session.on("sound", ({ name }) => document.hidden || play(name));
  session.on("event", ({ event }) => {
    if (event.type === "win" && event.seat === session.view?.you.seat) play("win");
    else if (event.amount && !document.hidden) play("chips");
  });
}
