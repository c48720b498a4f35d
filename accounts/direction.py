"""Text of two directions in one sentence. site/text.js does the same for the scripts."""

import re
import unicodedata

from django.utils.translation import get_language_bidi

_RANKS = re.compile(r"(?<![0-9A-Z\u2068‑-])[\dAKQJ]+(?:[-‑][\dAKQJ]+){2,}")


def is_right_to_left(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def fenced(name: object) -> str:
    """A name or a signed amount for a sentence of plain text, where neither can reorder the other.

    Only for what people read: the API's data and stored names have no fences. In HTML, `<bdi>` does it.
    """
    text = str(name)
    if get_language_bidi() or any(map(is_right_to_left, text)):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def ranks_in_order(sentence: str) -> str:
    """From the right, 9-8-7 would be drawn as 7-8-9, though A-K-Q would not turn."""
    return _RANKS.sub(lambda ranks: fenced(ranks[0]), sentence)
