"""Calling a player whose turn has come while their page is hidden.

The page says when it goes out of sight, since a phone may freeze it a moment later. The courier then looks
at that table by itself, so an action at a table costs nothing more.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Seat, Table, clock
from games.notices import outbox
from games.notices.models import HiddenPage, Recipient, Topic
from games.notices.subscriptions import signed_in

LONGEST_HIDDEN = timedelta(hours=1)


def hide(table_code: str, player: Player) -> bool:
    """Whether the player will be called."""
    seat = Seat.objects.filter(table__code=table_code, player=player).first()
    by_push = Q(Exists(signed_in().filter(recipient=OuterRef("pk"))), push__contains=Topic.TURNS)
    if not (
        seat and Recipient.objects.filter(by_push | Q(mail__contains=Topic.TURNS), player=player).exists()
    ):
        return False
    HiddenPage.objects.update_or_create(
        table_id=seat.table_id, player=player, defaults={"since": outbox.now()}
    )
    return True


def show(table_code: str, player: Player) -> None:
    HiddenPage.objects.filter(table__code=table_code, player=player).delete()


def call_the_awaited() -> None:
    """Once each time that a page is hidden: somebody who has walked away isn't called for hand after hand."""
    seat = Seat.objects.filter(table=OuterRef("table"), player=OuterRef("player"), leaving=False)
    for page in HiddenPage.objects.select_related("table").annotate(seated=Exists(seat)):
        play, row = page.table.running, HiddenPage.objects.filter(pk=page.pk, since=page.since)
        if not page.seated or page.since < outbox.now() - LONGEST_HIDDEN:
            row.delete()
        elif play and page.player_id in play.waits_for:
            with transaction.atomic():
                if row.delete()[0]:  # else they are back, or another courier has called them
                    # At an untimed table, `due` may be long past and the turn still theirs.
                    ends = clock.now() + page.table.turn_seconds if page.table.untimed else play.due
                    _call(page.table, page.player_id, ends)


def _call(table: Table, player_id: int, turn_ends: float) -> None:
    outbox.tell(
        [player_id],
        Topic.TURNS,
        lambda: (_("It's your turn"), table.name or _("The table is waiting for you.")),
        f"/t/{table.code}/",
        tag=f"table:{table.code}",
        until=clock.as_datetime(turn_ends),
    )
