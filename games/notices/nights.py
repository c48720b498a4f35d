"""What is announced of a game night. Each call is made under the night's lock."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import Member
from accounts.direction import fenced
from accounts.models import Player
from games.models import Entrant, Night, Reply
from games.notices import dates, outbox
from games.notices.models import Topic

REMINDER = timedelta(hours=1)
# After this, "in an hour" and "now" are no longer true.
LATE = timedelta(minutes=15)
REGULARS_OF = 4  # earlier nights of a series outside a club


def announced(night: Night, by: int | None = None) -> None:
    if night.club_id or night.follows_id:
        players = _invited(night) if night.club_id else _regulars(night)
        _tell(night, players, Topic.NIGHTS, lambda: _("New game night: %(night)s"), night.starts_at, by)


def moved(night: Night, by: int | None = None) -> None:
    """Also to those who said no: the new time may suit them."""
    _tell(night, _invited(night), Topic.CHANGES, lambda: _("%(night)s has a new time"), night.starts_at, by)


def cancelled(night: Night, by: int | None = None) -> None:
    until = max(night.starts_at, outbox.now()) + REMINDER
    _tell(night, _may_come(night), Topic.CHANGES, lambda: _("%(night)s is cancelled"), until, by)


def started(night: Night) -> None:
    in_time = _said(night, Reply.Answer.MAYBE) if night.takes_entries else Q()
    players = Player.objects.filter(_taking_part(night) | in_time).values("pk")
    _tell(night, players, Topic.STARTS, lambda: _("%(night)s starts now"), night.starts_at + LATE)


def remind(night: Night, now: datetime) -> datetime:
    """Remind people if that is due, and say when to look at the night again."""
    at = night.starts_at - REMINDER
    if now < at:
        return at
    # Once, and not on the heels of the announcement or of a new time.
    if now < at + LATE and not outbox.told_since(_tag(night), at - LATE):
        _tell(night, _may_come(night), Topic.REMINDERS, lambda: _("%(night)s starts in an hour"), at + LATE)
    return night.starts_at


def _taking_part(night: Night) -> Q:
    entrants = night.entrants.filter(status=Entrant.Status.WAITING)
    return Q(pk__in=entrants.values("player"))


def _said(night: Night, *answers: str) -> Q:
    return Q(pk__in=night.valid_replies().filter(answer__in=answers).values("player"))


def _invited(night: Night) -> QuerySet[Any, Any]:
    club = Q(pk__in=Member.objects.filter(club=night.club_id).values("player"))
    answered = _taking_part(night) | _said(night, Reply.Answer.MAYBE, Reply.Answer.NO)
    return Player.objects.filter(answered | (club if night.club_id else Q(pk=night.host_id))).values("pk")


def _may_come(night: Night) -> QuerySet[Any, Any]:
    return _invited(night).exclude(_said(night, Reply.Answer.NO))


def _regulars(night: Night) -> QuerySet[Any, Any]:
    """A series outside a club has no members, so it calls those who have answered it lately."""
    earlier: list[int] = []
    each = night.follows
    while each and len(earlier) < REGULARS_OF:
        earlier.append(each.pk)
        each = each.follows
    entrants = Entrant.objects.filter(night__in=earlier)
    replies = Reply.objects.filter(night__in=earlier)
    known = Q(pk__in=entrants.values("player")) | Q(pk__in=replies.values("player")) | Q(pk=night.host_id)
    removed = entrants.filter(status=Entrant.Status.REMOVED).values("player")
    return Player.objects.filter(known).exclude(pk__in=removed).values("pk")


def _tag(night: Night) -> str:
    return f"night:{night.code}"


def _tell(
    night: Night,
    players: QuerySet[Any, Any],
    topic: Topic,
    title: Callable[[], str],
    until: datetime,
    by: int | None = None,
) -> None:
    def words() -> tuple[str, str]:
        when = dates.in_words(night.starts_at)
        return title() % {
            "night": fenced(night.name)
        }, f"{when} · {fenced(night.club.name)}" if night.club else when

    until = min(max(until, outbox.now() + timedelta(minutes=5)), outbox.now() + outbox.LIFETIME)
    outbox.tell(players, topic, words, f"/n/{night.code}/", tag=_tag(night), until=until, but=by)
