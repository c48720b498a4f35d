"""The home page's wall of games: its tiles, and the stakes and company that a tap on one plays with."""

from functools import cache
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts import wallets
from accounts.viewers import viewer_of
from games.bots import LEVELS
from games.engine.game import Json
from games.engine.house.game import HOUSE_GAMES
from games.engine.teen_patti.variants import ALL_VARIANTS
from games.http.fields import NumberField
from games.http.game_choice import SEVERAL
from games.http.game_names import offered_house_games
from games.http.pictures import picture
from games.models.tables import MAX_BOOT
from games.tables import stakes
from games.web.quick_seat import MIX, PEOPLE

STEP_NAMES = {"small": _("Gentle"), "friendly": _("Friendly"), "bold": _("Daring"), "royal": _("Royal")}
COMPANY = {
    "easy": _("Three easy bots"),
    "medium": _("Three medium bots"),
    "hard": _("Three hard bots"),
    "expert": _("Three expert bots"),
    PEOPLE: _("People at an open table"),
}
USUAL_COMPANY = "medium"
FAVOURITES = ("muflis", "ak47", "joker", "matha", "999", "lallan_kallan")
HOUSE_CARDS = {"andar_bahar": "7S 7H", "twenty_twenty": "AS KH", "dealer": "QH 6S 4D"}


class Step(NamedTuple):
    key: str
    name: object
    boot: int
    affordable: bool


class WallForm(forms.Form):
    game = forms.ChoiceField(
        choices=[(key, key) for key in (*ALL_VARIANTS, MIX, *HOUSE_GAMES)], required=False
    )
    boot = NumberField(1, MAX_BOOT, required=False)
    level = forms.ChoiceField(
        label=_("Play with"), choices=[(key, COMPANY[key]) for key in (*LEVELS, PEOPLE)], required=False
    )

    def __init__(self, data: QueryDict | None, request: HttpRequest) -> None:
        super().__init__(data, initial={"level": request.session.get("bot_level", USUAL_COMPANY)})
        self.request = request
        viewer = viewer_of(request)
        self.funds = wallets.funds(viewer) if viewer else wallets.Funds(settings.STARTING_CHIPS, 0, False)

    def steps(self) -> list[Step]:
        """They follow all of the player's chips, so that sitting down somewhere doesn't move them."""
        boots = stakes.boots_for(self.funds.balance + self.funds.at_tables)
        return [Step(key, STEP_NAMES[key], it, 10 * it <= self.funds.balance) for key, it in boots.items()]

    def usual_boot(self) -> int:
        """That of the step last chosen, or the next below it that the wallet can pay for."""
        boots = {step.key: step.boot for step in self.steps()}
        last = boots[self.request.session.get("stakes", stakes.USUAL_STEP)]
        return max((it.boot for it in self.steps() if it.affordable and it.boot <= last), default=1)

    def remember(self) -> None:
        session, chosen = self.request.session, self.cleaned_data
        session["bot_level"] = chosen["level"] or self.initial["level"]
        for step in self.steps():
            if step.boot == chosen["boot"] != self.usual_boot():
                session["stakes"] = step.key


def tiles() -> dict[str, Any]:
    variations = _variations(get_language())
    name, rule = SEVERAL[MIX]
    mix = {"key": MIX, "name": name, "rule": rule, "cards": "5H AS 7D", "wild": [1]}
    return {
        "favourites": [mix, *(variations[key] for key in FAVOURITES)],
        "others": [tile for key, tile in variations.items() if key not in ("classic", *FAVOURITES)],
        "house": [
            {"key": it["game"], "name": it["name"], "rule": it["summary"], "cards": HOUSE_CARDS[it["game"]]}
            for it in offered_house_games()
        ],
    }


@cache
def _variations(language: str) -> dict[str, Json]:
    """Each shows the hand of its example, as the engine marks it."""
    return {
        key: {"key": key, "name": gettext(it.name), "rule": gettext(it.rule), **picture(it)["rows"][0]}
        for key, it in ALL_VARIANTS.items()
    }
