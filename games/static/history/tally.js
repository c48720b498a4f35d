// The tally as a picture. The browser draws it, since it has fonts for the players' scripts.

const WIDTH = 1080;
const MARGIN = 80;
const ROW = 84;
const SUITS = /** @type {Record<string, string>} */ ({ S: "♠", H: "♥", D: "♦", C: "♣" });

const theme = getComputedStyle(document.documentElement);
const token = (/** @type {string} */ name) => theme.getPropertyValue(`--${name}`);
const words = (/** @type {Element | null} */ node) => node?.textContent?.replace(/\s+/g, " ").trim() ?? "";
const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];

function draw() {
  const lines = all("[data-line]");
  const scores = all("[data-score]");
  const cards = document.querySelector("[data-cards]")?.getAttribute("data-cards")?.split(" ") ?? [];
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = 380 + 64 * lines.length + (cards.length ? 190 : 0) + ROW * scores.length;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {(text: string, x: number, y: number, size: number, colour: string, align?: CanvasTextAlign, room?: number) => void} */
  const write = (text, x, y, size, colour, align = "center", room = WIDTH - 2 * MARGIN) => {
    pen.font = `600 ${size}px ${token("font")}`;
    pen.fillStyle = token(colour);
    pen.textAlign = align;
    pen.direction = document.dir === "rtl" ? "rtl" : "ltr";
    pen.fillText(text, x, y, room);
  };
  pen.fillStyle = token("felt-deep");
  pen.fillRect(0, 0, WIDTH, canvas.height);
  pen.strokeStyle = token("gold");
  pen.lineWidth = 6;
  pen.strokeRect(24, 24, WIDTH - 48, canvas.height - 48);

  let y = 150;
  write(words(document.querySelector("[data-title]")), WIDTH / 2, y, 72, "gold");
  y += 16;
  for (const line of lines) {
    y += 64;
    write(words(line), WIDTH / 2, y, 40, "cream");
  }
  cards.forEach(([rank, suit], index) => {
    const x = WIDTH / 2 + 124 * (index - cards.length / 2) + 7;
    const ink = "HD".includes(suit) ? "red" : "black";
    pen.fillStyle = token("white");
    pen.fillRect(x, y + 30, 110, 154);
    write(rank.replace("T", "10"), x + 55, y + 96, 60, ink);
    write(SUITS[suit], x + 55, y + 162, 60, ink);
  });
  y += cards.length ? 220 : 30;
  for (const row of scores) {
    const net = words(row.lastElementChild);
    y += ROW;
    write(words(row.firstElementChild), MARGIN, y, 52, "white", "left", 620);
    write(net, WIDTH - MARGIN, y, 52, net.includes("−") ? "rose" : "mint", "right", 280);
  }
  write(words(document.querySelector("[data-foot]")), WIDTH / 2, canvas.height - 70, 32, "cream");
  return canvas;
}

const button = document.getElementById("picture");
// Drawn ahead, because Safari shares only in the very moment of a tap.
if (button)
  draw().toBlob((blob) => {
    if (!blob) return;
    const files = [new File([blob], "teen-patti-tally.png", { type: blob.type })];
    const link = Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(blob),
      download: files[0].name,
    });
    button.hidden = false;
    button.addEventListener("click", () => {
      // It rejects when the player thinks better of it.
      if (navigator.canShare?.({ files })) navigator.share({ files }).catch(() => {});
      else link.click();
    });
  });
