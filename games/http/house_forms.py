"""The forms that open a table against the house, and change its rules."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.errors import EngineError
from games.engine.game import MAX_CHIPS
from games.engine.house.game import HouseGame
from games.engine.house.rules import BOOT_STEP, HouseRules
from games.http.fields import NumberField
from games.http.house_rules import PRESET_RULES
from games.http.new_table_form import NewTableForm
from games.http.numbers import grouped
from games.models.tables import MAX_BOOT
from games.tables.settings import RANGES

_TOP_RUN = next(rule for rule in PRESET_RULES if rule.key == "top_run")


class HouseRulesForm(forms.Form):
    """Once valid, `cleaned_data` has the new `rules`."""

    boot = NumberField(
        BOOT_STEP,
        MAX_BOOT,
        label=_("Smallest wager"),
        help_text=_("A multiple of 20, so that every payout is whole."),
        initial=BOOT_STEP,
    )
    max_wager = NumberField(
        BOOT_STEP,
        MAX_CHIPS,
        label=_("Limit on each spot"),
        help_text=_("Left empty, it is 100 times the smallest wager."),
        required=False,
    )
    top_run = forms.ChoiceField(
        label=_TOP_RUN.label, help_text=_TOP_RUN.help, choices=_TOP_RUN.choices or (), required=False
    )

    def __init__(self, data: QueryDict | None, game: HouseGame, rules: HouseRules | None = None) -> None:
        super().__init__(data, initial=rules.to_json() if rules else None)
        self.game = game
        if not game.layout.ranks_hands:
            del self.fields["top_run"]

    def open_fields(self) -> list[forms.BoundField]:
        return list(self)

    def clean(self) -> None:
        if self.errors:
            return
        given = {key: value for key in HouseRulesForm.base_fields if (value := self.cleaned_data.get(key))}
        if given.get("max_wager", given["boot"]) < given["boot"]:
            text = gettext("This can't be under the boot of %(boot)s. Raise it, or leave it empty.")
            return self.add_error("max_wager", text % {"boot": grouped(given["boot"])})
        try:
            self.cleaned_data.update(rules=self.game.read_rules(given), variants=[])
        except EngineError as error:
            self.add_error("boot", gettext(error.template) % error.values)


class NewHouseTableForm(HouseRulesForm):
    REMEMBERED = ("seats", "turn_seconds")
    SETTINGS = ("name", *REMEMBERED, "listed")

    name = NewTableForm.base_fields["name"]
    turn_seconds = NumberField(*RANGES["turn_seconds"], label=_("Seconds to wager"), required=False)
    listed = NewTableForm.base_fields["listed"]
    plays = NewTableForm.base_fields["plays"]

    def __init__(self, data: QueryDict | None, game: HouseGame, last: dict[str, Any]) -> None:
        super().__init__(data, game, last.get("rules"))
        self.initial.update(game.usual_settings, **{key: last[key] for key in self.REMEMBERED if key in last})
        # Left empty, the limit follows a new smallest wager.
        if last and last["rules"].max_wager == game.read_rules({"boot": last["rules"].boot}).max_wager:
            self.initial["max_wager"] = None
        fewest, most = RANGES["seats"][0], game.usual_settings["seats"]
        self.fields["seats"] = NumberField(fewest, most, label=_("Seats"), required=False)

    def open_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in ("player_name", "boot") if key in self.fields]

    def setting_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in ("max_wager", "top_run", *self.SETTINGS, "plays") if key in self.fields]

    def setting_errors(self) -> bool:
        return any(field.errors for field in self.setting_fields())

    def settings(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in self.SETTINGS}
