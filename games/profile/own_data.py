"""All that the site holds on one player, as a zip file made piece by piece."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.core.serializers.json import DjangoJSONEncoder

from accounts.models import Player
from games.history.own_data import all_hands, whole_statement
from games.ladder.progress import progress_of
from games.models import ChatLine, Clawback
from games.moderation.models import Notice, Report
from games.notices import keeping
from games.profile.keepsakes import keepsakes_of
from ledger.models import Account

BATCH = 1000
FIELDS = ("id", "name", "avatar", "language", "is_member", "email", "joined_at", "last_login")


class _Spout:
    """A file that can't seek, so that the zip's bytes can be taken as they come."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, data: bytes) -> int:
        self.written += data
        return len(data)

    def flush(self) -> None:
        pass

    def take(self) -> bytes:
        taken, self.written = bytes(self.written), bytearray()
        return taken


def archive(player: Player) -> Iterator[bytes]:
    files: dict[str, Iterable[bytes]] = {
        "profile.json": [_json(_profile(player), indent=1)],
        "hands.jsonl": all_hands(player.pk),
        "statement.jsonl": whole_statement(player.pk),
        "chat.jsonl": _chat(player),
    }
    spout = _Spout()
    with ZipFile(cast(IO[bytes], spout), "w", ZIP_DEFLATED) as zipped:
        for name, pieces in files.items():
            with zipped.open(name, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece)
                    if spout.written:
                        yield spout.take()
    yield spout.take()


def _profile(player: Player) -> dict[str, Any]:
    lists: dict[str, Iterable[Any]] = {
        "former_names": player.former_names.values("name", "until"),
        "email_addresses": EmailAddress.objects.filter(user=player).values("email", "verified"),
        "second_factors": Authenticator.objects.filter(user=player).values("type", "created_at"),
        "providers": SocialAccount.objects.filter(user=player).values("provider", "uid", "extra_data"),
        "tokens": player.tokens.values("label", "created_at"),
        "wallets": Account.objects.filter(owner=player.pk, kind=Account.Kind.WALLET).values(
            "book__key", "balance"
        ),
        "seats": player.seats.values("table__code", "stack", "habits"),
        "clubs": player.memberships.values("club__name", "role", "joined_at"),
        "personal_links": player.personal_links.values("name", "email"),
        "recipes": player.recipes.values("name", "recipe", "created_at"),
        "nights": player.entries.values("night__name", "night__starts_at", "status", "rebuys", "final_chips"),
        "night_replies": player.night_replies.values("night__name", "night__starts_at", "answer"),
        "ladder": [
            {"rung": step.rung.number, "played": step.played, "won": step.won, "first_won": step.first_won}
            for step in progress_of(player).steps
            if step.played
        ],
        "keepsakes": [each._asdict() for each in keepsakes_of(player)],
        "reports": Report.objects.filter(reporter=player).values(
            "subject", "reason", "text", "state", "created_at"
        ),
        "clawbacks": Clawback.objects.filter(player=player).values("hand", "amount", "taken", "waiting"),
        "notices": Notice.objects.filter(player=player).values("deed__kind", "deed__reason", "deed__at"),
        **keeping.own_data(player),
    }
    return {
        **{field: getattr(player, field) for field in FIELDS},
        "username": None if player.is_guest else player.username,
        **{name: [_flat(row) for row in rows] for name, rows in lists.items()},
    }


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    return {key.rpartition("__")[2]: value for key, value in row.items()}


def _chat(player: Player) -> Iterator[bytes]:
    lines = (
        ChatLine.objects.filter(player=player)
        .order_by("pk")
        .values("id", "table__code", "kind", "text", "at")
    )
    last = 0
    while batch := list(lines.filter(pk__gt=last)[:BATCH]):
        yield b"".join(_json(_flat(dict(line))) for line in batch)
        last = batch[-1]["id"]


def _json(value: object, indent: int | None = None) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent).encode() + b"\n"
