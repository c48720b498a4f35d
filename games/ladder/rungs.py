"""The ladder's rungs, and the terms that they share. `python -m tests.bench.ladder` measures a change."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.characters import CHARACTERS, FACES, STYLES
from games.engine import Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

TERMS: dict[str, Any] = {
    # The caps keep one hand from ending a knockout in its first minute, and a show can be had of anybody.
    "rules": Rules(
        10, look="any_time", side_show="both_seen", seen_may_show_blind=True, max_stake=40, pot_limit=640
    ),
    "kind": "knockout",
    "chips": 1000,
    "level_seconds": 120,
    "turn_seconds": 60,
    "pause_seconds": 4,
    "late_entry_seconds": 0,
}


class Rival(NamedTuple):
    name: str
    face: str
    style: "StrOrPromise"
    habit: "StrOrPromise"


class Rung(NamedTuple):
    number: int
    name: "StrOrPromise"
    cast: tuple[tuple[str, str], ...]  # each bot's name and level

    @property
    def rivals(self) -> list[Rival]:
        return [Rival(name, FACES[name], *STYLES[CHARACTERS[name]]) for name, _level in self.cast]


def _rung(number: int, name: "StrOrPromise", **levels: str) -> Rung:
    return Rung(number, name, tuple((bot, level) for level, bots in levels.items() for bot in bots.split()))


RUNGS = (
    _rung(1, _("The chai stall"), easy="Baaz Ullu Kauwa"),
    _rung(2, _("The rooftop"), easy="Kabootar Adrak Imarti"),
    _rung(3, _("The night train"), easy="Saunf", medium="Baaz Ullu Kauwa"),
    _rung(4, _("The wedding"), medium="Adrak Rasgulla", hard="Imarti Bagula"),
    _rung(5, _("The haveli"), hard="Kabootar Kauwa", expert="Laung Saras"),
    _rung(6, _("The palace"), expert="Kabootar Saunf Laung Saras Kalonji"),
)
