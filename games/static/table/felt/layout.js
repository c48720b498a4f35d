// Finds the largest drawing in which the seats stand round the table without touching.

/** @typedef {{x: number, y: number, w: number, h: number}} Box by its middle */

// Sizes in em; the style sheets draw inside them.
const SEAT = { roomy: [6.4, 6.6], compact: [6, 3.9] };
const OWN = { upright: [13, 9.7], sideways: [20.5, 5.2] };
// A compact table draws one's own seat and the pot this much smaller.
const SHRINK = 0.82;
// From an oval to a near rectangle, which holds the most seats.
const ROUNDNESS = [2.6, 4, 40];
const PHONE_EM = 15;
// In large text: how much larger it tries to draw, and the em under which the faces give way to the print.
const LARGE = { growth: 1.5, roomyEm: 22 };
const STEPS = 160;
const MIN_GAP = 2;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count seats; the first is at the bottom, and the rest follow clockwise
 * @param {boolean} own whether the first seat is the viewer's, with large cards
 * @param {Table.Room} room what the centre needs
 * @param {boolean} large
 */
export function layOut(width, height, count, own, room, large) {
  const sideways = width > 1.7 * height && height < 480;
  const fitting = Math.max(12.5, Math.min(width, height * 1.25) / 23);
  // On a large screen, half of the extra room goes to the felt between the seats.
  const largest = Math.min(fitting, (fitting + PHONE_EM) / 2);
  for (const compact of [false, true]) {
    const most = (compact ? Math.max(14, largest * 0.8) : largest + 1) * (large ? LARGE.growth : 1);
    const least = compact ? 5 : large ? LARGE.roomyEm : 12;
    for (let em = most; em >= least; em -= 0.5) {
      for (const roundness of ROUNDNESS) {
        const plan = attempt({ width, height, count, own, room, sideways, compact, em, roundness });
        if (plan) return { ...plan, em, compact, sideways };
      }
    }
  }
  return null;
}

/**
 * @param {{width: number, height: number, count: number, own: boolean, room: Table.Room, sideways: boolean,
 *   compact: boolean, em: number, roundness: number}} trial
 */
function attempt({ width, height, count, own, room, sideways, compact, em, roundness }) {
  const shape = sideways ? "sideways" : "upright";
  const [w, h] = SEAT[compact ? "compact" : "roomy"].map((size) => size * em);
  const scaled = (/** @type {number} */ size) => size * em * (compact ? SHRINK : 1);
  const [firstW, firstH] = own ? OWN[shape].map(scaled) : [w, h];
  const [centreW, centreH] = room[shape].map(scaled);
  if (firstW > width || firstH + centreH > height) return null;
  const first = { x: width / 2, y: height - firstH / 2, w: firstW, h: firstH };
  const centre = { x: width / 2, y: (h + height - firstH) / 2, w: centreW, h: centreH };

  // The left half of the ring, from the bottom up; the right half mirrors it.
  const ring = [];
  for (let step = 0; step <= STEPS; step++) {
    const [across, down] = [Math.sin((Math.PI * step) / STEPS), Math.cos((Math.PI * step) / STEPS)];
    const reach = (across ** roundness + Math.abs(down) ** roundness) ** (-1 / roundness) / 2;
    ring.push({
      x: width / 2 - across * reach * (width - w),
      y: height / 2 + down * reach * (height - h),
      w,
      h,
    });
  }
  const top = count % 2 ? [] : [ring[STEPS]];
  if (top.some((box) => gap(box, centre) < MIN_GAP)) return null;
  const free = ring.filter((box) => gap(box, centre) >= MIN_GAP);
  const mirror = (/** @type {Box} */ box) => ({ ...box, x: width - box.x });

  const spread = (/** @type {number} */ apart) => {
    const pairs = Math.floor((count - 1) / 2);
    const placed = [first];
    for (const box of free) {
      if (placed.length > pairs) break;
      const clear = placed.every((other) => gap(box, other) >= MIN_GAP) && gap(box, mirror(box)) >= MIN_GAP;
      if (clear && gap(box, placed[placed.length - 1]) >= apart) placed.push(box);
    }
    const last = placed[placed.length - 1];
    const closes = pairs === 0 || gap(last, top[0] ?? mirror(last)) >= apart;
    return placed.length > pairs && closes ? placed.slice(1) : null;
  };
  let left = spread(compact ? MIN_GAP : em / 2);
  if (!left) return null;
  for (let [fits, fails] = [MIN_GAP, width + height]; fails - fits > 1; ) {
    const apart = (fits + fails) / 2;
    const wider = spread(apart);
    if (wider) [left, fits] = [wider, apart];
    else fails = apart;
  }

  const beside = left.filter((box) => Math.abs(box.y - centre.y) < (h + centreH) / 2);
  centre.w = Math.min(width - w, 24 * em, ...beside.map((box) => width - 2 * box.x - w));
  return { seats: [first, ...left, ...top, ...left.map(mirror).reverse()], centre, roundness };
}

/**
 * The distance between two boxes' edges: 0 if they touch.
 * @param {Box} a
 * @param {Box} b
 */
function gap(a, b) {
  const across = Math.abs(a.x - b.x) - (a.w + b.w) / 2;
  const down = Math.abs(a.y - b.y) - (a.h + b.h) / 2;
  return Math.hypot(Math.max(0, across), Math.max(0, down));
}
