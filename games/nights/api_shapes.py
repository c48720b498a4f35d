"""The bodies and answers of the calls about game nights."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.bots import LEVELS
from games.http.serializers import Body, Listed, RulesField, goes_round_field, variants_field, whole_number
from games.models import Night, Reply
from games.models.series import Repeat
from games.nights.hosting import MOST_EXTENDED
from games.nights.planning import RANGES
from games.nights.repeats import ZONES

Answer = serializers.Serializer[Any]


def _setting(key: str) -> serializers.IntegerField:
    return whole_number(*RANGES[key], required=False)


class NightSettings(Body):
    name = serializers.CharField(max_length=1000, required=False)
    kind = serializers.ChoiceField(Night.Kind.values, required=False)
    starts_at = serializers.DateTimeField(required=False)
    by_link = serializers.BooleanField(required=False, help_text="Whoever has the code may look, and enter")
    rules = RulesField(required=False)
    variants = variants_field()
    goes_round = goes_round_field()
    chips = _setting("chips")
    seats = _setting("seats")
    turn_seconds = _setting("turn_seconds")
    time_bank_seconds = _setting("time_bank_seconds")
    pause_seconds = _setting("pause_seconds")
    rebuys = _setting("rebuys")
    late_entry_seconds = _setting("late_entry_seconds")
    length_seconds = _setting("length_seconds")
    level_seconds = _setting("level_seconds")
    bots = _setting("bots")
    bot_level = serializers.ChoiceField(LEVELS, required=False)
    repeat = serializers.ChoiceField(Repeat.values, required=False, allow_null=True)
    zone = serializers.CharField(
        max_length=64,
        required=False,
        allow_null=True,
        help_text="Whose local hour a series keeps, such as Europe/London. The site's, unless given",
    )

    def validate_zone(self, zone: str | None) -> str | None:
        if zone is not None and zone not in ZONES:
            raise serializers.ValidationError(_("Name a time zone, such as Asia/Kolkata."))
        return zone


class NightChange(NightSettings):
    onward = serializers.BooleanField(required=False, help_text="Change the later nights of its series too")


class NewNight(NightSettings):
    name = serializers.CharField(max_length=1000)
    club = serializers.CharField(max_length=16, required=False, help_text="The club's code")


class Control(Body):
    do = serializers.ChoiceField(["start", "pause", "resume", "extend", "end", "skip"])
    seconds = whole_number(1, MOST_EXTENDED, default=600, help_text="For extend")


class OwnAnswer(Body):
    answer = serializers.ChoiceField(Reply.Answer.values)


class Move(Body):
    table = whole_number(1, help_text="A table's number")


class NightSummary(Answer):
    code = serializers.CharField()
    name = serializers.CharField()
    kind = serializers.CharField()
    state = serializers.CharField()
    starts_at = serializers.DateTimeField()
    repeat = serializers.CharField(allow_null=True)


class NightList(Listed):
    results = NightSummary(many=True)


class OwnEntry(Answer):
    status = serializers.CharField()
    table = serializers.CharField(allow_null=True, help_text="The code of the table that the caller sits at")
    rebuys = serializers.IntegerField()
    may_rebuy = serializers.BooleanField()
    place = serializers.IntegerField(
        allow_null=True, help_text="Given once the caller is out, or the night over"
    )
    absent = serializers.BooleanField(help_text="The caller is out, or the night over, and they made no move")


class NightDetail(NightSettings):
    code = serializers.CharField()
    state = serializers.CharField()
    share_key = serializers.CharField(help_text="The results page is /results/{share_key}/")
    boot = serializers.IntegerField()
    seconds_left = serializers.FloatField(help_text="Until the boot rises, or a timed night ends")
    takes_entries = serializers.BooleanField()
    may_host = serializers.BooleanField()
    you = OwnEntry(allow_null=True)
    answer = serializers.CharField(allow_null=True, help_text="The caller's: yes, no or maybe")
    next = serializers.CharField(
        allow_null=True, help_text="The code of the night that followed in its series"
    )
    rebuy_seconds = serializers.FloatField(
        allow_null=True, help_text="How much longer a knockout with one player left waits for a rebuy"
    )


class NightAnswer(Answer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    answer = serializers.CharField(allow_null=True, help_text="Null for a club's member who has given none")


class NightAnswers(Listed):
    results = NightAnswer(many=True)


class NightStanding(Answer):
    place = serializers.IntegerField(allow_null=True)
    player = serializers.IntegerField()
    name = serializers.CharField()
    status = serializers.CharField()
    chips = serializers.IntegerField()
    rebuys = serializers.IntegerField()
    net = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True)
    absent = serializers.BooleanField(help_text="Has made no move of their own, and so has no place")
    bot = serializers.BooleanField()


class NightStandings(Listed):
    state = serializers.CharField()
    results = NightStanding(many=True)
