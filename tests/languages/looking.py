"""Looks at a screen for boxes that don't hold their words, and keeps contact sheets of what it saw."""

import io
import os
from pathlib import Path

from PIL import Image, ImageDraw

from tests.browser.axe import scrolls_sideways

NARROW = {"viewport": {"width": 320, "height": 568}}
ON_A_SHEET, TALLEST, GAP = 6, 1300, 16
SPILLING = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const styles = (node, last) => node && node !== last?.parentElement
        ? [getComputedStyle(node), ...styles(node.parentElement, last)] : [];
    // Hidden from the eye, or a player's own text, which is cut off on purpose.
    const excused = style => style.clipPath !== "none" || style.textOverflow === "ellipsis"
        || style.visibility === "hidden";
    const faults = [];
    const pressed = "button, .button, summary, .tabs a, .ways a, .ready-made label";
    for (const button of document.querySelectorAll(pressed)) {
        if (!button.checkVisibility()) continue;
        const box = button.getBoundingClientRect();
        const note = what => faults.push(`${what}: ${button.innerText.replace(/\\s+/g, " ")}`);
        const scrolls = styles(button.parentElement).some(style => style.overflowX === "auto"
            && style.flexWrap === "nowrap" && style.display === "flex") || button.closest(".scroll");
        if (!scrolls && (box.left < -1 || box.right > innerWidth + 1)) note("off the screen");
        const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT), range = new Range();
        while (texts.nextNode()) {
            const text = texts.currentNode;
            if (styles(text.parentElement, button).some(excused)) continue;
            for (const word of text.data.matchAll(/[\\p{L}\\p{M}]+/gu)) {
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                const parts = [...range.getClientRects()].filter(part => part.width);
                if (parts.some(part => part.top > parts[0].top + part.height / 2)) note("a word is split");
                // A font's box is taller than its letters.
                const outside = it => it.left < box.left - 1 || it.right > box.right + 1
                    || it.top + it.height / 4 < box.top || it.bottom - it.height / 4 > box.bottom;
                if (parts.some(outside)) note("spills");
            }
        }
    }
    for (const line of document.querySelectorAll(".seat-line"))
        if (line.scrollWidth > line.clientWidth) faults.push(`cut off: ${line.textContent}`);
    return [...new Set(faults)];
}"""

CUT_OFF = """async (label, texts) => {
    const [usual, cut] = [label.textContent, []];
    for (const text of texts) {
        label.textContent = text;
        await null;
        const shown = label.getBoundingClientRect().width;
        label.style.maxWidth = "none";
        if (!shown || label.getBoundingClientRect().width > shown + 0.05) cut.push(text);
        label.style.maxWidth = "";
    }
    label.textContent = usual;
    return cut;
}"""


class Looker:
    """With SCREENSHOTS naming a folder, `finish` saves the screens there, six to a picture."""

    def __init__(self, page, name):
        self.page, self.name, self.faults, self.shots = page, name, [], []
        self.folder = os.environ.get("SCREENSHOTS")

    def look(self, what):
        found = self.page.evaluate(SPILLING) + ["scrolls sideways"] * scrolls_sideways(self.page)
        self.faults += [f"{what}: {fault}" for fault in found]
        if self.folder:
            shot = Image.open(io.BytesIO(self.page.screenshot(full_page=True)))
            self.shots.append((what, shot.crop((0, 0, shot.width, min(shot.height, TALLEST)))))

    def try_in(self, label, texts):
        """What a label on the felt says depends on the cards, so it is given each text that it could have."""
        self.faults += [f"cut off: {text}" for text in label.evaluate(CUT_OFF, texts)]

    def finish(self):
        for number, start in enumerate(range(0, len(self.shots), ON_A_SHEET), 1):
            shots = self.shots[start : start + ON_A_SHEET]
            step = GAP + max(shot.width for _what, shot in shots)
            size = (step * len(shots), GAP + max(shot.height for _what, shot in shots))
            sheet = Image.new("RGB", size, "white")
            for place, (what, shot) in enumerate(shots):
                ImageDraw.Draw(sheet).text((place * step, 2), what, "black")
                sheet.paste(shot, (place * step, GAP))
            Path(self.folder).mkdir(parents=True, exist_ok=True)
            sheet.save(Path(self.folder, f"{self.name}-{number:02}.png"))
        assert not self.faults, "\n".join(self.faults)
