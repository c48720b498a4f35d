"""The bodies of the calls about players, tables and seats."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from games.bots import LEVELS
from games.engine import ALL_VARIANTS
from games.engine.catalog import DEFAULT_GAME, GAMES
from games.engine.game import MAX_CHIPS, GameRules
from games.engine.teen_patti import recipe
from games.engine.teen_patti.rules import CHOICES
from games.engine.teen_patti.variant_keys import key_of, variant_of
from games.engine.teen_patti.variants import CUSTOM, VARIANT_NAMES
from games.models.tables import MAX_BOOT
from games.tables.engine_errors import as_refusals
from games.tables.offered import ALL
from games.tables.settings import RANGES

MOST_ITEMS = 50
MOST_IN_A_CALL, FURTHEST = 200, 10**6  # of a list's rows
_JSON_TYPES: dict[type["serializers.Field[Any, Any, Any, Any]"], type] = {
    serializers.IntegerField: int,
    serializers.BooleanField: bool,
    serializers.CharField: str,
}


class Body(serializers.Serializer[Any]):
    """A request's body. A misspelt key is an error, never ignored, and so is a value of another JSON type."""

    @classmethod
    def of(cls, request: Request, **context: object) -> dict[str, Any]:
        body = cls(data=request.data, context=context)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    @classmethod
    def of_query(cls, request: Request) -> dict[str, Any]:
        query = cls(data=request.query_params.dict(), context={"all_text": True})
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)

    def to_internal_value(self, data: Any) -> Any:
        for key, value in data.items() if isinstance(data, Mapping) else ():
            if key not in self.fields:
                nearest = get_close_matches(key[:40], list(self.fields), n=1, cutoff=0)[0]
                text = _('There is no such field. Did you mean "%(nearest)s"?') % {"nearest": nearest}
                raise serializers.ValidationError({key[:40]: [text]})
            if not self.context.get("all_text") and (fault := _wrong_type(self.fields[key], value)):
                raise serializers.ValidationError({key: [fault]})
        return super().to_internal_value(data)


def _wrong_type(field: object, value: object) -> str | None:
    """DRF would take 1 for true, "10" and 10.0 for 10, and 7 for "7"."""
    for kind, json_type in _JSON_TYPES.items():
        if isinstance(field, kind) and value is not None and type(value) is not json_type:
            return str(field.error_messages["invalid"])
    # DRF counts the items only after it has read them all.
    if isinstance(field, serializers.ListField) and isinstance(value, list) and len(value) > MOST_ITEMS:
        return _("A list has at most %(most)s items.") % {"most": MOST_ITEMS}
    return None


def whole_number(low: int = 0, high: int = MAX_CHIPS, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=low, max_value=high, **options)


_CAP = {"type": "integer", "minimum": 1, "nullable": True}
_RECIPE = {
    "type": "object",
    "description": 'With the variant "custom"',
    "additionalProperties": False,
    "properties": {
        "name": {"type": "string", "maxLength": recipe.MAX_NAME},
        **{key: {"type": "integer", "minimum": a, "maximum": b} for key, (a, b) in recipe.COUNTS.items()},
        "middle": {"type": "array", "items": {"type": "string", "enum": list(recipe.ROLES)}},
        "wild": {"type": "array", "items": {"type": "string"}},
        "ranking": {"type": "string", "enum": list(recipe.RANKINGS)},
    },
}


@extend_schema_field(
    {
        "type": "object",
        "required": ["boot"],
        "additionalProperties": False,
        "properties": {
            "boot": {"type": "integer", "minimum": 1},
            **{key: {"type": "string", "enum": list(choices)} for key, choices in CHOICES.items()},
            "seen_may_show_blind": {"type": "boolean"},
            "max_stake": _CAP,
            "pot_limit": _CAP,
            "max_blind_bets": _CAP,
            "max_wager": {**_CAP, "description": "Only against the house, with `boot` and `top_run`"},
            "min_blind_bets": _CAP,
            "recipe": _RECIPE,
        },
    },
    component_name="Rules",
)
class RulesField(serializers.Field[GameRules, Any, dict[str, Any], Any]):
    """Of the game that its context names."""

    def to_internal_value(self, data: Any) -> GameRules:
        with as_refusals():
            return GAMES[self.context.get("game", DEFAULT_GAME)].read_rules(data)

    def to_representation(self, value: GameRules) -> dict[str, Any]:
        return value.to_json()


@extend_schema_field({"type": "string", "description": "A variation, or `custom:` and a recipe's JSON"})
class VariantKeyField(serializers.Field[str, Any, str, Any]):
    def to_internal_value(self, data: Any) -> str:
        if not (isinstance(data, str) and data.startswith(f"{CUSTOM}:")):
            return str(serializers.ChoiceField(list(ALL_VARIANTS)).run_validation(data))
        with as_refusals():
            return key_of(variant_of(data))

    def to_representation(self, value: str) -> str:
        return value


def variants_field() -> serializers.ListField:
    return serializers.ListField(child=VariantKeyField(), max_length=MOST_ITEMS, required=False)


def goes_round_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        required=False, help_text="`variants` are played in turn, and nobody chooses"
    )


def untimed_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        required=False, help_text="No turn clock while the table's one person has it open"
    )


class NewGuest(Body):
    name = serializers.CharField(max_length=1000)


class Guest(serializers.Serializer[Any]):
    token = serializers.CharField()
    name = serializers.CharField()
    id = serializers.IntegerField()


class Wallet(serializers.Serializer[Any]):
    balance = serializers.IntegerField()
    at_tables = serializers.IntegerField()
    may_refill = serializers.BooleanField()


class TableWallet(serializers.Serializer[Any]):
    min_buy_in = serializers.IntegerField(help_text="For this caller, who may have left with winnings")
    max_buy_in = serializers.IntegerField()
    balance = serializers.IntegerField()
    may_refill = serializers.BooleanField()


class Window(Body):
    limit = whole_number(1, MOST_IN_A_CALL, required=False, help_text="Asks for one page of the list")
    offset = whole_number(0, FURTHEST, required=False, help_text="How many to pass over")


class Listed(serializers.Serializer[Any]):
    next_offset = serializers.IntegerField(
        required=False, help_text="Only if `limit` or `offset` was given, and more follow"
    )


class LobbyWish(Body):
    game = serializers.ChoiceField([*GAMES, ALL], required=False, help_text="Teen Patti, unless given")
    variant = serializers.ChoiceField(
        [*VARIANT_NAMES, ALL], required=False, help_text="The first nine, unless this or `game` asks for more"
    )
    min_boot = whole_number(1, MAX_BOOT, required=False)
    max_boot = whole_number(1, MAX_BOOT, required=False)
    free_seats = whole_number(0, 17, required=False, help_text="At least this many")


class LobbyQuery(LobbyWish, Window):
    pass


class NewTable(Body):
    game = serializers.ChoiceField(list(GAMES), required=False, help_text="Teen Patti, unless given")
    rules = RulesField(required=False, help_text="Needed, unless `club` is given")
    club = serializers.CharField(max_length=16, required=False, help_text="The code of the caller's club")
    name = serializers.CharField(max_length=1000, allow_blank=True, required=False)
    seats = whole_number(*RANGES["seats"], required=False)
    turn_seconds = whole_number(*RANGES["turn_seconds"], required=False)
    time_bank_seconds = whole_number(*RANGES["time_bank_seconds"], required=False)
    pause_seconds = whole_number(*RANGES["pause_seconds"], required=False)
    listed = serializers.BooleanField(required=False)
    untimed = untimed_field()
    variants = variants_field()
    goes_round = goes_round_field()

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and "game" in data:
            try:
                self.context["game"] = self.fields["game"].run_validation(data["game"])
            except serializers.ValidationError as error:
                raise serializers.ValidationError({"game": error.detail}) from None
        return super().to_internal_value(data)


class TableCode(serializers.Serializer[Any]):
    code = serializers.CharField()


class ListedTable(TableCode):
    game = serializers.ChoiceField(list(GAMES))
    name = serializers.CharField()
    rules = RulesField()
    seats = serializers.IntegerField(source="seat_count")
    taken = serializers.IntegerField()
    playing = serializers.IntegerField(help_text="People who have the table open and aren't sitting out")


class Lobby(Listed):
    results = ListedTable(many=True)


class TableChange(Body):
    rules = RulesField(required=False)
    variants = variants_field()
    goes_round = goes_round_field()
    paused = serializers.BooleanField(required=False)
    locked = serializers.BooleanField(required=False)
    watchers = serializers.BooleanField(required=False)
    untimed = untimed_field()
    host = whole_number(required=False)
    voice_link = serializers.CharField(required=False, allow_blank=True)


class Score(Body):
    player = serializers.IntegerField()
    name = serializers.CharField()
    net = serializers.IntegerField()


class Tally(Body):
    results = Score(many=True)


class BuyIn(Body):
    buy_in = whole_number()


class NewSeat(BuyIn):
    seat = whole_number(required=False, allow_null=True)


class SeatNumber(Body):
    seat = whole_number()


class SeatChange(Body):
    sitting_out = serializers.BooleanField(required=False)
    agree = whole_number(required=False, help_text="The table's rules_version")


class TopUp(Body):
    amount = whole_number(1)
    id = serializers.CharField(max_length=64, required=False)


class NewBot(Body):
    level = serializers.ChoiceField(LEVELS, default="medium")
    seat = whole_number(required=False, allow_null=True)


class DealersChoice(Body):
    variant = VariantKeyField()
