"""Ready-made tables and nights: one choice that fills in a form, and the choice that a host made last."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.http.game_choice import DEALERS_CHOICE, MIX, SEVERAL

FIELD = "ready_made"


class ReadyMade(NamedTuple):
    key: str
    name: object
    about: object
    cards: str  # its picture; a card with a star after it is drawn wild
    values: dict[str, str]  # by field, as they would be typed

    @property
    def hand(self) -> str:
        return self.cards.replace("*", "")

    @property
    def wild(self) -> list[int]:
        return [place for place, card in enumerate(self.cards.split()) if "*" in card]


TABLES = (
    ReadyMade(
        "traditional",
        _("Traditional"),
        _("A-2-3 is the best run, you look on your turn, and there are no limits."),
        "AS 2S 3S",
        {"preset": "traditional", "variant": "classic"},
    ),
    ReadyMade(
        "party",
        _("Party"),
        _("As in the apps: A-K-Q is best, look any time, four blind bets, and a pot limit."),
        "AH KH QH",
        {"preset": "party", "variant": "classic"},
    ),
    ReadyMade(MIX, *SEVERAL[MIX], "5H AS* 7D", {"preset": "party", "variant": MIX}),
    ReadyMade(
        DEALERS_CHOICE, *SEVERAL[DEALERS_CHOICE], "JC* QD KS*", {"preset": "party", "variant": DEALERS_CHOICE}
    ),
)
NIGHTS = (
    ReadyMade(
        "hour",
        _("One hour"),
        _("The most chips when the time is up."),
        "AS 2S 3S",
        {"kind": "timed", "length_seconds": "60", "variant": "classic"},
    ),
    ReadyMade(
        "diwali",
        _("Diwali party"),
        _("Two hours, with a different party favourite each hand."),
        "5H AS* 7D",
        {"kind": "timed", "length_seconds": "120", "variant": MIX},
    ),
    ReadyMade(
        "knockout",
        _("Knockout"),
        _("The last player left, as the boot keeps rising."),
        "AH AS AD",
        {"kind": "knockout", "level_seconds": "10", "variant": "classic"},
    ),
    ReadyMade(
        "quick",
        _("Quick knockout"),
        _("The boot rises every three minutes."),
        "KC KD",
        {"kind": "knockout", "level_seconds": "3", "variant": "classic"},
    ),
)


def remember(request: HttpRequest, what: str, settings: dict[str, Any]) -> None:
    request.session[f"last_{what}"] = {**settings, "rules": settings["rules"].to_json()}


def last_choice(request: HttpRequest, what: str, read_rules: Any = Rules.from_json) -> dict[str, Any]:
    """Empty for a program's post, which expects the usual for each field that it leaves out."""
    last = request.session.get(f"last_{what}")
    if not last or (request.method == "POST" and FIELD not in request.POST):
        return {}
    return {**last, "rules": read_rules(last["rules"])}
