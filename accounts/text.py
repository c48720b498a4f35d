"""Text that people type for others to read: names, table names, chat."""

import unicodedata
from itertools import pairwise

import icu
from django.utils.translation import gettext as _

from accounts.refusals import Refused

MAX_NAME = 30
# Indian scripts and emoji need the two joiners, and the variation selectors choose a character's shape.
# Other format and ignorable characters only hide or reorder text.
_JOINERS = "\u200c\u200d"
_IGNORABLE = frozenset(icu.UnicodeSet("[[:Default_Ignorable_Code_Point:]-[:Variation_Selector:]]"))
# Unicode counts these as symbols or letters, but they are drawn as nothing.
_BLANKS = "\u2800\ufffc\U00013441\U00013442\U0001d159"
_INVISIBLE = _IGNORABLE.union(_BLANKS).difference(_JOINERS)
_CONFUSABLES = icu.SpoofChecker()
_CASELESS = icu.Normalizer2.getNFKCCasefoldInstance()
_MOST_MARKS = 4
# Several times the longest text that is taken anywhere, so what is cut off would be refused anyway.
_MOST_READ = 10_000


def one_line(text: str) -> str:
    """`text` with single spaces, nothing invisible, and no pile of marks on one letter."""
    # Piles are cut before normalizing too: that sorts each in quadratic time, while no other thread runs.
    text = _visible(" ".join(text.split())[:_MOST_READ], most_marks=30)
    return " ".join(_visible(unicodedata.normalize("NFC", text), _MOST_MARKS).split())


def _visible(text: str, most_marks: int) -> str:
    kept = []
    marks = 0
    for char in text:
        category = unicodedata.category(char)
        if char in _INVISIBLE or (category in ("Cc", "Cf", "Cs") and char not in _JOINERS):
            continue
        marks = marks + 1 if category[0] == "M" or char in _JOINERS else 0
        if marks <= most_marks:
            kept.append(char)
    return "".join(kept)


def is_blank(text: str) -> bool:
    return all(unicodedata.category(char)[0] in "MZ" or char in _JOINERS for char in text)


def clean_name(typed: str) -> str:
    name = one_line(typed)
    if is_blank(name):
        raise Refused("bad_name", _("Type a name."))
    if len(name) > MAX_NAME:
        raise Refused("bad_name", _("A name has at most %(most)s characters.") % {"most": MAX_NAME})
    return name


def name_key(name: str) -> str:
    """Names with the same key look alike, so only one player has each.

    It is Unicode's confusable skeleton (UTS #39), without letter case or ignorable characters.
    It is not for reading or sorting: the key of Amit is "arnlt".
    Keys are stored, so a change here needs a migration.
    """
    key = name[:200]
    # The skeleton comes first, or a Cyrillic capital would lose its likeness to a Latin one.
    # Folding then brings out more to map, and no character needs over three rounds.
    for _round in range(3):
        key = _CASELESS.normalize(_CONFUSABLES.getSkeleton(0, key))
    # I looks like l, and is also the capital of i.
    return " ".join(key.replace("i", "l").split())[:200]


def graphemes(text: str) -> list[str]:
    """What a reader takes for single letters, such as प्रि, শ্রী or a flag."""
    breaks, units = icu.BreakIterator.createCharacterInstance(icu.Locale.getRoot()), icu.UnicodeString(text)
    breaks.setText(units)
    return [str(units[start:end]) for start, end in pairwise([0, *breaks])]


def initial_of(name: str) -> str:
    return "".join(graphemes(name)[:1]).upper()


def cut_off(text: str, most: int) -> str:
    """`text` in at most this many graphemes, the last of them an ellipsis if some are left out."""
    letters = graphemes(text)
    return text if len(letters) <= most else "".join(letters[: most - 1]) + "…"
