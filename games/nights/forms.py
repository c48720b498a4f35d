"""The form that sets up a game night."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.bots import LEVELS
from games.http.fields import NumberField
from games.http.new_table_form import NewTableForm
from games.http.ready_made import NIGHTS
from games.http.table_forms import ReadyMadeForm
from games.models import Night
from games.models.series import Repeat
from games.nights.planning import RANGES
from games.nights.repeats import ZONES
from games.tables.settings import MAX_TITLE

LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard"), "expert": _("Expert")}


def _minutes(key: str, label: object, help_text: object = "") -> NumberField:
    low, high = RANGES[key]
    return NumberField(-(-low // 60), high // 60, label=label, help_text=help_text, required=False)


class NightForm(ReadyMadeForm):
    # A browser silently refuses to send a form whose required field is folded away.
    use_required_attribute = False

    TABLES = ("seats", "turn_seconds", "time_bank_seconds", "pause_seconds")
    IN_MINUTES = ("length_seconds", "level_seconds", "late_entry_seconds")
    AS_TYPED = ("name", "kind", "by_link", "chips", "rebuys", "bots", "bot_level", *TABLES)

    name = forms.CharField(label=_("Name of the night"), max_length=MAX_TITLE)
    kind = forms.ChoiceField(choices=Night.Kind.choices)
    # The browser fills in its zone. Without scripts, the time is the site's.
    zone = forms.CharField(widget=forms.HiddenInput, required=False)
    starts_at = forms.DateTimeField(
        label=_("Start"),
        help_text=_("Everyone sees it in their own time zone. You can also start it earlier by hand."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    repeat = forms.ChoiceField(
        label=_("Repeat"),
        choices=[("", _("Does not repeat")), *Repeat.choices],
        help_text=_("At the same local hour. A monthly night keeps its date, or takes the month's last day."),
        required=False,
    )
    onward = forms.BooleanField(
        label=_("Change the later nights too"),
        help_text=_(
            "They get these settings, and a new start if you give one. Otherwise only this night changes."
        ),
        required=False,
    )
    by_link = forms.BooleanField(
        label=_("Guests may enter by the link"),
        help_text=_("Otherwise the night is for the club's members alone."),
        required=False,
    )
    chips = NumberField(
        *RANGES["chips"],
        label=_("Starting chips"),
        help_text=_("Everyone gets the same, for this night only. Wallets are not touched."),
    )
    length_seconds = _minutes("length_seconds", _("Minutes of play"))
    level_seconds = _minutes(
        "level_seconds", _("Minutes until the boot rises"), _("It goes to 2, 3, 5, 10, 20… times the first.")
    )
    rebuys = NumberField(
        *RANGES["rebuys"],
        label=_("Rebuys for each player"),
        help_text=_("A player who runs out may take the starting chips again, this many times."),
        required=False,
    )
    late_entry_seconds = _minutes(
        "late_entry_seconds",
        _("Minutes of late entry"),
        _("How long after the start people can still enter."),
    )
    bots = NumberField(
        *RANGES["bots"], label=_("Bots"), help_text=_("They enter beside your guests."), required=False
    )
    bot_level = forms.TypedChoiceField(
        label=_("How well the bots play"),
        choices=[(key, LEVEL_NAMES[key]) for key in LEVELS],
        empty_value=None,
        required=False,
    )
    plays = NewTableForm.base_fields["plays"]

    def __init__(self, data: QueryDict | None, night: Night) -> None:
        """`night` has the values to start from, and need not be saved."""
        super().__init__(data, night.rules, night.variants, night.seats, night.goes_round)
        self.night = night
        self.fields |= {key: NewTableForm.base_fields[key] for key in self.TABLES}
        self.initial.update({key: getattr(night, key) for key in (*self.AS_TYPED, "starts_at", "repeat")})
        self.initial.update({key: -(-getattr(night, key) // 60) for key in self.IN_MINUTES})
        if night.pk:
            del self.fields["plays"]
        else:
            self.ready_made = NIGHTS
            self.initial["name"] = night.name or gettext("Teen Patti night")
        if night.club_id is None:
            del self.fields["by_link"]
        else:
            del self.fields["bots"], self.fields["bot_level"]
        if night.series is None:
            del self.fields["onward"]

    def full_clean(self) -> None:
        zone = self.data.get("zone")
        with timezone.override(ZoneInfo(zone) if zone in ZONES else None):
            super().full_clean()

    def clean(self) -> None:
        """Only the length that fits the kind is judged: the other is hidden, so nobody could mend it."""
        lengths = ["length_seconds", "level_seconds"]
        used, hidden = lengths[::-1] if self.cleaned_data.get("kind") == Night.Kind.KNOCKOUT else lengths
        self.errors.pop(hidden, None)
        if used not in self.errors and self.cleaned_data[used] is None:
            self.add_error(used, self.fields[used].error_messages["required"])
        super().clean()

    def company_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in ("by_link", "bots", "bot_level", "plays") if key in self.fields]

    def table_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in (*self.TABLES, "rebuys", "late_entry_seconds")]

    def table_errors(self) -> bool:
        return any(field.errors for field in self.table_fields())

    def settings(self) -> dict[str, Any]:
        given = self.cleaned_data
        settings = {
            key: given[key]
            for key in (*self.AS_TYPED, "rules", "variants", "goes_round")
            if given.get(key) is not None
        }
        settings |= {key: given[key] * 60 for key in self.IN_MINUTES if given.get(key) is not None}
        starts_at: datetime = given["starts_at"]
        if self.night.pk is None or starts_at != self.night.starts_at.replace(second=0, microsecond=0):
            settings["starts_at"] = starts_at
        if "repeat" in self.data:
            settings["repeat"] = given["repeat"] or None
        if self.night.series:  # which keeps its zone, wherever the host is today
            settings["onward"] = given["onward"]
        elif given["zone"] in ZONES:
            settings["zone"] = given["zone"]
        return settings
