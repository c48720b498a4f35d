"""The rules' part of the forms for tables, nights and clubs."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.game import MAX_CHIPS
from games.engine.teen_patti.rules import PRESETS, Rules
from games.http.fields import NumberField
from games.http.game_choice import GameChoiceForm
from games.http.house_rules import BOOT, PRESET_RULES, HouseRule
from games.http.numbers import grouped
from games.http.ready_made import FIELD as READY_MADE
from games.http.ready_made import ReadyMade
from games.models.tables import MAX_BOOT

OWN_RULES = "own"
PRESET_NAMES = {"traditional": _("Traditional"), "party": _("Party"), OWN_RULES: _("Our own")}
# These two are multiples of the boot in a preset, and may not be under it.
CAPS = ("max_stake", "pot_limit")


def preset_of(rules: Rules) -> str:
    matching = (key for key, make in PRESETS.items() if make(rules.boot) == rules.with_variant("classic"))
    return next(matching, OWN_RULES)


def _rule_field(rule: HouseRule) -> forms.Field:
    shared: dict[str, Any] = {"label": rule.label, "help_text": rule.help, "required": False}
    if rule.choices is None:
        return NumberField(1, MAX_CHIPS, placeholder=_("No limit"), **shared)
    by_text = {str(value): value for value in rule.choices}
    return forms.TypedChoiceField(choices=list(rule.choices.items()), coerce=by_text.__getitem__, **shared)


class RulesForm(GameChoiceForm):
    """Starts from `rules` and `variants`. Once valid, `cleaned_data` has the new ones under those names."""

    USUAL_BOOTS = (2, 10, 50, 100, 500)

    preset = forms.ChoiceField(label=_("Rules"), choices=list(PRESET_NAMES.items()))
    boot = NumberField(1, MAX_BOOT, label=BOOT.label, help_text=BOOT.help)

    def __init__(
        self,
        data: QueryDict | None,
        rules: Rules,
        variants: Sequence[str] = (),
        seats: int = 6,
        goes_round: bool = False,
    ) -> None:
        super().__init__(data, rules, variants, seats, goes_round)
        self.initial = {**rules.to_json(), "preset": preset_of(rules), **self.initial}
        self.fields.update({rule.key: _rule_field(rule) for rule in PRESET_RULES})

    def house_fields(self) -> list[forms.BoundField]:
        return [self[rule.key] for rule in PRESET_RULES]

    def house_errors(self) -> bool:
        return any(field.errors for field in self.house_fields())

    def presets_json(self) -> dict[str, Any]:
        """For the script that fills in the fields as a preset is picked."""
        units = {key: make(1) for key, make in PRESETS.items()}
        values = {key: {r.key: getattr(unit, r.key) for r in PRESET_RULES} for key, unit in units.items()}
        return {"presets": values, "caps": CAPS}

    def clean(self) -> None:
        if self.errors:
            return
        boot = self.cleaned_data["boot"]
        values = {rule.key: self._chosen(rule.key, boot) for rule in PRESET_RULES}
        for key in CAPS:
            if values[key] is not None and values[key] < boot:
                text = gettext("This can't be under the boot of %(boot)s. Raise it, or leave it empty.")
                self.add_error(key, text % {"boot": grouped(boot)})
        variant = self.settle_game()
        fewest, most = values["min_blind_bets"], values["max_blind_bets"]
        if fewest and most and fewest > most:
            text = gettext("This can't be above the most blind bets, which is %(most)s.")
            self.add_error("min_blind_bets", text % {"most": grouped(most)})
        if not self.errors:
            self.cleaned_data["rules"] = Rules(boot, **values).with_variant(variant)

    def _chosen(self, key: str, boot: int) -> Any:
        """A rule that was changed by hand stands. The preset decides the rest, also without scripts."""
        before, typed = getattr(self.before, key), self.cleaned_data[key]
        if key in self.data and typed not in ("", before):
            return typed
        preset = PRESETS.get(self.cleaned_data["preset"])
        return getattr(preset(boot), key) if preset else before


class ReadyMadeForm(RulesForm):
    """One of `ready_made` fills in several fields. A field that was changed by hand stands."""

    ready_made: Sequence[ReadyMade] = ()

    def full_clean(self) -> None:
        """In a browser, the page's script has done this already."""
        for each in self.ready_made:
            if each.key == self.data.get(READY_MADE):
                self.data = self.data.copy()  # type: ignore[attr-defined]
                for key, value in each.values.items():
                    if self.data.get(key) in (None, str(self.initial[key])):
                        self.data[key] = value
        super().full_clean()

    def ready_made_chosen(self) -> str:
        for each in self.ready_made:
            if all(str(self[key].value()) == value for key, value in each.values.items()):
                return each.key
        return OWN_RULES

    def ready_made_json(self) -> dict[str, dict[str, str]]:
        return {each.key: each.values for each in self.ready_made}
