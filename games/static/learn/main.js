// Starts the guided game: the real table's felt and controls, with a course of set hands in its socket's place.

import { byId } from "../site/nodes.js";
import { applyLooks } from "../table/comfort/looks.js";
import { showStatus } from "../table/dock/status.js";
import { Felt } from "../table/felt/felt.js";
import { game } from "../table/games/teen_patti/game.js";
import { keepLog } from "../table/sheets/log.js";
import { offerRanking } from "../table/sheets/rules.js";
import { Session } from "../table/socket/session.js";
import { Course } from "./course.js";
import { showGuide } from "./guide.js";

/** @type {Learn.Config} */
const config = JSON.parse(byId("config").textContent ?? "");
const course = new Course(config.steps, () => `${config.words.not_now} ${byId("guide-tap").textContent}`);
/** @type {Table.Session<any>} */
const session = new Session(config, /** @type {any} */ (course));
course.hear = session.emit.bind(session);
session.begin(game);

applyLooks();
const felt = new Felt(byId("stage"), game.Painter, { variants: config.variants });
let shown = 0;
session.watch((view) => {
  felt.draw(view, { animate: course.at > shown });
  shown = course.at;
  // A word about the last step would point at the wrong button.
  session.tell("");
});
showStatus(session);
game.addControls(session, felt);
keepLog(session);
offerRanking(session);
showGuide(session, course, config.words);
course.resume();
document.body.dataset.ready = "";
