"""The kinds of hand: their names, and their chances."""

from django.utils.translation import gettext_lazy as _

from games.engine import Made
from games.engine.ranking import Kind

# Best first, each with how many of the 22,100 sets of three cards make it.
KINDS = {
    Kind.TRAIL: (_("Trail"), 52),
    Kind.PURE_SEQUENCE: (_("Pure sequence"), 48),
    Kind.SEQUENCE: (_("Sequence"), 720),
    Kind.COLOUR: (_("Colour"), 1096),
    Kind.PAIR: (_("Pair"), 3744),
    Kind.HIGH_CARD: (_("High card"), 16_440),
}
ALL_HANDS = sum(ways for _name, ways in KINDS.values())


def made_name(made: Made) -> str:
    if made.kind == "number":
        return made.ranks
    return f"{KINDS[Kind[made.kind.upper()]][0]} {'‑'.join(made.ranks).replace('T', '10')}"
