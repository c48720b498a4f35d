"""Nights that repeat: beginning a series, and making its next night."""

from datetime import datetime
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from msgspec.structs import replace

from accounts import news
from accounts.clubs.models import Member
from accounts.models import Player
from games.models import Night, clock
from games.models.series import Repeat, Series
from games.nights import bots
from games.nights.lock import wake
from games.notices import nights as notices
from games.tables.who_may_see import nights_of
from ledger.books import book_named

ZONES = available_timezones()
# With the rules, all that one night takes from another.
SETTINGS = (
    *("name", "kind", "by_link", "variants", "goes_round", "chips", "seats", "rebuys", "turn_seconds"),
    *("time_bank_seconds", "pause_seconds", "late_entry_seconds", "length_seconds", "level_seconds"),
    *("bots", "bot_level"),
)
MOST_LAPSED = 8  # in a row; a forgotten series must not call people for ever


def settings_of(night: Night) -> dict[str, Any]:
    return {key: getattr(night, key) for key in SETTINGS}


def series_like(pattern: Night, repeat: str, zone: str | None, first: datetime) -> Series:
    zone = zone or timezone.get_default_timezone_name()
    local = first.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    return Series(repeat, zone, local, pattern.rules, settings_of(pattern))


def same_hour_again(night: Night) -> datetime:
    """The first later time on its weekday and at its hour that is still ahead."""
    weekly = series_like(night, Repeat.WEEKLY, night.zone, night.starts_at.replace(second=0, microsecond=0))
    return weekly.start_of(weekly.turn_after(clock.as_datetime(clock.now())))


def make_next(night: Night, now: float, by: int | None = None, lapsed: bool = False) -> None:
    """Call it under the night's lock, as the night stops being a coming one, which happens once."""
    series = night.series
    if series is None:
        return
    host = host_after(night)
    series = replace(series, lapsed=series.lapsed + 1 if lapsed else 0)
    if host is None or series.lapsed >= MOST_LAPSED:
        night.series = None
        return
    series = replace(series, turn=series.turn_after(clock.as_datetime(now)))
    following = Night(
        **series.settings,
        rules=series.rules,
        series=series,
        follows=night,
        starts_at=series.start_of(series.turn),
        host_id=host,
        club_id=night.club_id,
        voice_link=night.voice_link,
        book=book_named(f"night:{uuid4().hex}"),
    )
    wake(following)
    if following.bots:
        bots.fill(following)
    notices.announced(following, by)
    if night.club_id:
        news.announce(news.club(night.club_id))


def host_after(night: Night, leaving: int | None = None) -> int | None:
    """A club's series passes to its longest-standing admin once its host is none."""
    if night.club_id is None:
        able = list(Player.objects.filter(pk=night.host_id, erased_at=None).values_list("pk", flat=True))
    else:
        admins = Member.objects.filter(club=night.club_id).exclude(role=Member.Role.MEMBER)
        able = list(admins.order_by("pk").values_list("player", flat=True))
    able = [each for each in able if each != leaving]
    return night.host_id if night.host_id in able else next(iter(able), None)


def next_for(night: Night, viewer: Player | None) -> Night | None:
    """The night that followed this one, if the viewer may see it."""
    if night.series is None:
        return None
    found = Night.objects.filter(follows=night).first()
    if found is None or found.by_link:
        return found
    return found if viewer and nights_of(viewer.pk).filter(pk=found.pk).exists() else None
