"""Sweeping away the guests and tables that never played."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, QuerySet
from django.utils import timezone

from accounts.clubs.models import JoinRequest, Member
from accounts.models import Player
from games.models import ChatLine, Hand, HandPlayer, KeptRecipe, Night, Presence, Reply, Seat, Table
from games.profile.erasure import erase
from games.tables.commit import editing
from games.tables.hosting import close_after_hand

KEPT_DAYS = 30


class Swept(NamedTuple):
    tables: int
    guests: int


def tidy() -> Swept:
    """Each goes in a transaction of its own, and is judged again there: the site runs meanwhile."""
    long_ago = timezone.now() - timedelta(days=KEPT_DAYS)
    tables, guests = _unplayed_tables(long_ago), _idle_guests(long_ago)
    # The tables first, since a guest stays for as long as they host one.
    swept_tables = sum(_sweep_table(tables, pk) for pk in tables.values_list("pk", flat=True))
    return Swept(swept_tables, sum(_sweep_guest(guests, pk) for pk in guests.values_list("pk", flat=True)))


def _unplayed_tables(long_ago: datetime) -> QuerySet[Table]:
    here = {"table": OuterRef("pk")}
    return Table.objects.filter(
        ~Exists(Hand.objects.filter(ended_at__isnull=False, **here)),
        ~Exists(Seat.objects.filter(bot_level="", **here)),
        ~Exists(Presence.objects.filter(**here)),
        created_at__lt=long_ago,
        club=None,
        night=None,
    )


def _sweep_table(unplayed: QuerySet[Table], table_id: int) -> bool:
    """One that a report, a moderator's deed or an unused window points at stays on file, closed."""
    with transaction.atomic():
        with editing(table_id) as held:
            if not unplayed.filter(pk=table_id).exists():
                return False
            was_open = not held.table.closing
            if was_open:
                close_after_hand(held)
        with suppress(ProtectedError), transaction.atomic():
            ChatLine.objects.filter(table=table_id).delete()
            Table.objects.filter(pk=table_id).delete()
            return True
        return was_open


def _idle_guests(long_ago: datetime) -> QuerySet[Player]:
    theirs = {"player": OuterRef("pk")}
    # A ladder's knockout has no other person in it, who might look up its result.
    nights = Night.objects.exclude(state=Night.State.CANCELLED).exclude(
        state=Night.State.OVER, rung__isnull=False
    )
    ties = (
        HandPlayer.objects.filter(**theirs),
        Seat.objects.filter(**theirs),
        Presence.objects.filter(**theirs),
        Member.objects.filter(**theirs),
        JoinRequest.objects.filter(**theirs),
        nights.filter(entrants__player=OuterRef("pk")),
        Reply.objects.filter(night__ended_at=None, **theirs),
        KeptRecipe.objects.filter(**theirs),
        nights.filter(host=OuterRef("pk")),
        Table.objects.filter(host=OuterRef("pk"), closing=False),
    )
    guests = Player.objects.filter(is_member=False, is_staff=False, is_bot=False, erased_at=None)
    return guests.filter(*(~Exists(tie) for tie in ties), joined_at__lt=long_ago)


@transaction.atomic
def _sweep_guest(idle: QuerySet[Player], player_id: int) -> bool:
    """A nameless row stays, because the ledger, which is never cut, names its id."""
    if guest := idle.filter(pk=player_id).first():
        erase(guest)
    return guest is not None
