"""Text of two directions in one sentence. site/text.js does the same for the scripts."""

import unicodedata

from django.utils.translation import get_language_bidi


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
