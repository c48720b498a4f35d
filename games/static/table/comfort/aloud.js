// Speaks the turns aloud, in the page's language. The whole room hears, so it says none of the player's cards.

import { byId, write } from "../../site/nodes.js";
import { gettext } from "../../site/text.js";
import { prefers } from "../browser/storage.js";

/** @type {SpeechSynthesis | undefined} Android's WebView has none */
const speech = window.speechSynthesis;

/** One on the device comes first, since any other sends the words away. Then one with an Indian accent. */
function bestVoice() {
  const parts = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/);
  const [language] = parts(document.documentElement.lang);
  /** @param {SpeechSynthesisVoice} voice */
  const merit = ({ localService, lang }) => 2 * Number(localService) + Number(parts(lang).includes("in"));
  const voices = speech?.getVoices().filter(({ lang }) => parts(lang)[0] === language);
  return voices?.sort((a, b) => merit(b) - merit(a))[0];
}

/**
 * @param {string} text
 * @param {boolean} urgent it cuts short whatever is being said
 */
function say(text, urgent) {
  const voice = bestVoice();
  if (!speech || !voice || !prefers("aloud")) return;
  // Bots play faster than a voice speaks, so what has fallen behind is dropped.
  if (urgent || speech.pending) speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/**
 * An allow-list. The player's own moves are left out too: a choice can name the card that they took.
 * @param {Table.LogLine} line
 * @param {number | null | undefined} seat the viewer's
 */
function isForTheRoom({ look, event, quiet }, seat) {
  if (look === "deal" || look === "win") return true;
  return Boolean(event && !quiet && (event.seat !== seat || event.type === "lost"));
}

/** @param {Table.Session} session */
export function start(session) {
  const explain = () => {
    const mute = prefers("aloud") && !bestVoice();
    const text = gettext("This browser has no voice for your language, so nothing can be spoken.");
    write(byId("no-voice"), mute ? text : "");
    if (mute && document.activeElement === byId("prefer-aloud"))
      byId("no-voice").scrollIntoView({ block: "nearest" });
    if (!prefers("aloud")) speech?.cancel();
  };
  session.on("preferences", explain);
  // The list of voices comes late. Safari before 16 has no `addEventListener` here.
  if (speech) speech.onvoiceschanged = explain;
  explain();
  // So that whoever switches it on can set the volume.
  const confirm = () => say(gettext("The turns will be spoken aloud."), true);
  byId("prefer-aloud").addEventListener("change", confirm);
  if (byId("prefer-aloud").offsetParent) confirm();
  // An iPhone stays silent until it has once been asked to speak from within a tap.
  document.addEventListener("click", () => say("", false), { once: true });

  /** @type {string[]} the log is told of each view first, so these come before its turn */
  let lines = [];
  /** @type {string | undefined} */
  let called;
  session.on("line", ({ line }) => isForTheRoom(line, session.view?.you.seat) && lines.push(line.text));
  session.watch((view) => {
    const turn = session.connection.ended ? null : session.game.turn(view);
    const mine = turn && turn.id !== called ? [turn.words] : [];
    if (lines.length || mine.length) say([...lines, ...mine].join(" "), mine.length > 0);
    [lines, called] = [[], turn?.id];
  });
}
