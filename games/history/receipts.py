"""A hand's receipt: what a player paid and won, the rules that decided it, and the ledger's lines."""

from collections.abc import Callable

from django.utils.translation import gettext

from games.engine.game import Json
from games.engine.records import game_in, referee
from games.history.records import Record, moment
from games.history.voids import void_key
from ledger.models import Entry


def receipt_of(record: Record, settlement_id: int | None, naming: Callable[[str], str] = str) -> Json:
    """`record` is the player's own copy, so no sentence here can tell of a card that they haven't seen."""
    replay, you = referee(record), record["you"]
    replay = replay._replace(names=tuple(map(naming, replay.names)))
    me, after = record["players"][you], replay.stacks[you]
    names = {each["id"]: each["name"] for each in record["players"]}
    names[None] = gettext("The bank")
    void = None
    if record["voided_at"]:
        undoing = Entry.objects.filter(transfer__key=void_key(record["id"]), owner=me["id"])
        void = {"at": record["voided_at"], "transfer": _transfer(list(undoing), me["id"], names)}
    return {
        "hand": record["id"],
        "book": record["book"],
        "stack_before": me["stack"],
        "stack_after": after,
        "net": after - me["stack"],
        **game_in(record).receipt(replay, you, gettext),
        "transfer": _transfer(
            list(Entry.objects.filter(transfer=settlement_id).order_by("pk")), me["id"], names
        ),
        "void": void,
    }


def _transfer(entries: list[Entry], player_id: int, names: dict[int | None, str]) -> Json | None:
    if not entries:
        return None
    transfer = entries[0].transfer
    own = next(entry for entry in entries if entry.owner == player_id)
    return {
        "id": transfer.pk,
        "at": moment(transfer.created_at),
        "amount": own.amount,
        "balance_after": own.balance_after,
        "entries": [{"name": names[entry.owner], "amount": entry.amount} for entry in entries],
    }
