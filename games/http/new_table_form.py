"""The form that opens a table."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engine.teen_patti.rules import Rules
from games.http.fields import NumberField
from games.http.ready_made import TABLES
from games.http.table_forms import ReadyMadeForm
from games.tables.settings import MAX_TITLE, RANGES


class NewTableForm(ReadyMadeForm):
    # A table's name and its place on the home page are asked anew each time.
    REMEMBERED = ("seats", "turn_seconds", "time_bank_seconds", "pause_seconds", "untimed")
    SETTINGS = ("name", *REMEMBERED, "listed")
    ready_made = TABLES

    name = forms.CharField(
        label=_("Name of the table"),
        help_text=_("Shown on the invitation. You can leave it empty."),
        max_length=MAX_TITLE,
        required=False,
    )
    seats = NumberField(
        *RANGES["seats"], label=_("Seats"), help_text=_("From 2 to 17."), initial=6, required=False
    )
    turn_seconds = NumberField(
        *RANGES["turn_seconds"],
        label=_("Seconds for a turn"),
        help_text=_("How long a player may think."),
        initial=30,
        required=False,
    )
    time_bank_seconds = NumberField(
        *RANGES["time_bank_seconds"],
        label=_("Extra seconds"),
        help_text=_("Each player's reserve, used when a turn runs out."),
        initial=30,
        required=False,
    )
    pause_seconds = NumberField(
        *RANGES["pause_seconds"],
        label=_("Seconds between hands"),
        help_text=_("Time to see who won before the next deal."),
        initial=5,
        required=False,
    )
    listed = forms.BooleanField(
        label=_("Show this table on the home page"),
        help_text=_("Anyone on this site can then join. Otherwise only people with the link can."),
        required=False,
    )
    untimed = forms.BooleanField(
        label=_("No clock while I am alone with bots"),
        required=False,
    )
    # A program's post leaves it out, and so its host still takes a seat by a call of their own.
    plays = forms.BooleanField(label=_("I play too"), initial=True, required=False)

    def __init__(self, data: QueryDict | None, last: Mapping[str, Any] | None = None) -> None:
        last = {"rules": Rules(boot=10), "variants": (), "seats": 6, "goes_round": False, **(last or {})}
        super().__init__(data, last["rules"], last["variants"], last["seats"], last["goes_round"])
        self.seat_count = 6  # what an empty box means
        self.initial.update({key: last[key] for key in self.REMEMBERED if key in last})

    def setting_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in (*self.SETTINGS, "plays")]

    def setting_errors(self) -> bool:
        return any(field.errors for field in self.setting_fields())

    def settings(self) -> dict[str, Any]:
        """Those that were given: an empty box means the usual value."""
        return {key: self.cleaned_data[key] for key in self.SETTINGS if self.cleaned_data[key] is not None}
