"""Making a night, and changing it or its series before it starts."""

from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts import who_may_join
from accounts.access import require_good_standing
from accounts.clubs.models import Club
from accounts.clubs.rights import hold_club, member_of, require_admin
from accounts.limits.checks import spend
from accounts.limits.rates import GATHERINGS
from accounts.models import Player
from accounts.refusals import Conflict, Refused
from games.bots import LEVELS
from games.engine import Rules
from games.models import Night, clock
from games.nights import bots, repeats
from games.nights.hosting import hold_as_host, require_coming
from games.nights.lock import wake
from games.notices import nights as notices
from games.tables.settings import RANGES as TABLE_RANGES
from games.tables.settings import check_ranges, clean_title, fit_rules
from ledger.books import book_named

RANGES = {
    **TABLE_RANGES,
    "chips": (10, 10**9),
    "rebuys": (0, 20),
    "bots": (0, bots.MOST_BOTS),
    "late_entry_seconds": (0, 12 * 3600),
    "length_seconds": (10, 12 * 3600),
    "level_seconds": (5, 2 * 3600),
}
FURTHEST_AHEAD = timedelta(days=366)
MOST_OPEN_NIGHTS = 20  # for one host
MOST_HOSTED_BOTS = 32  # in those, since bots keep the clock busy with nobody there


@transaction.atomic
def plan_night(
    host: Player,
    name: str,
    club: Club | None = None,
    repeat: str | None = None,
    zone: str | None = None,
    cast: bots.Cast = (),
    **settings: Any,
) -> Night:
    """`settings` are fields of a night. A club's night is by default for its members, with its rules."""
    require_good_standing(host)
    who_may_join.require_entry(host)
    if host.hosted_nights.filter(ended_at=None).count() >= MOST_OPEN_NIGHTS:
        text = _("You can host at most %(most)s game nights at a time.")
        raise Conflict("too_many_nights", text % {"most": MOST_OPEN_NIGHTS})
    night = Night(host=host, club=club, by_link=club is None, rules=Rules(10))
    if club:
        require_admin(hold_club(club, host))
        if "rules" not in settings:
            night.rules, night.variants = Rules.from_json(club.rules), club.variants
            night.goes_round = club.goes_round
    _apply(night, {"name": name, "starts_at": clock.as_datetime(clock.now() + 3600), **settings})
    _check_room_for_bots(night)
    if repeat:
        night.series = repeats.series_like(night, repeat, zone, night.starts_at)
    spend(GATHERINGS, host.pk)
    night.book = book_named(f"night:{uuid4().hex}")
    wake(night)
    if night.bots:
        bots.fill(night, cast)
    notices.announced(night, by=host.pk)
    return night


def copy_of(night: Night, host: Player) -> dict[str, Any]:
    """What `plan_night` takes to hold it again: in its club for an admin, and otherwise by link."""
    member = night.club and night.club.members.filter(player=host).first()
    club = night.club if member and member.is_admin else None
    own = {"club": club, "by_link": night.by_link or club is None, "rules": night.rules}
    return repeats.settings_of(night) | own | {"starts_at": repeats.same_hour_again(night)}


@transaction.atomic
def change_night(night: Night, host: Player, onward: bool = False, **settings: Any) -> Night:
    """A new `starts_at` postpones it. Once it has started, only `by_link` can change.

    The later nights of its series change too if `onward` is set. `repeat` and `zone` are always theirs.
    """
    night = hold_as_host(night, host)
    if onward or settings.keys() - {"by_link"}:
        require_coming(night)
    was, company = night.starts_at, (night.bots, night.bot_level)
    repeat, zone = settings.pop("repeat", night.repeat), settings.pop("zone", None) or night.zone
    _apply(night, settings)
    if not repeat:
        night.series = None
    elif onward or (repeat, zone) != (night.repeat, night.zone):
        if night.club:
            require_admin(member_of(night.club, host.pk))
        _change_series(night, repeat, zone, settings if onward else {}, "starts_at" in settings)
    if company != (night.bots, night.bot_level):
        _check_room_for_bots(night)
        bots.fill(night)
    night.revision += 1
    wake(night)
    if abs(night.starts_at - was) >= timedelta(minutes=1):  # a form drops the seconds
        notices.moved(night, by=host.pk)
    return night


@transaction.atomic
def postpone(night: Night, host: Player, seconds: int) -> None:
    night = hold_as_host(night, host)
    start = max(night.starts_at.timestamp(), clock.now())
    change_night(
        night, host, starts_at=clock.as_datetime(start + min(seconds, FURTHEST_AHEAD.total_seconds()))
    )


def _change_series(night: Night, repeat: str, zone: str | None, changes: dict[str, Any], moved: bool) -> None:
    """What was changed for this night alone, a postponement too, stays out of the series."""
    old = night.series or repeats.series_like(night, repeat, zone, night.starts_at)
    pattern = Night(**old.settings, rules=old.rules, club_id=night.club_id)
    _apply(pattern, changes)
    new = repeats.series_like(pattern, repeat, zone, night.starts_at if moved else old.start_of(old.turn))
    keeps_its_days = not moved and (new.repeat, new.zone) == (old.repeat, old.zone)
    night.series = replace(new, first=old.first, turn=old.turn) if keeps_its_days else new


def _apply(night: Night, settings: dict[str, Any]) -> None:
    check_ranges(RANGES, {key: value for key, value in settings.items() if key in RANGES})
    if "starts_at" in settings:
        _check_start(settings["starts_at"])
    for key, value in settings.items():
        setattr(night, key, value)
    night.name = clean_title(night.name, required=True)
    night.rules, night.variants = fit_rules(night.rules, night.variants, night.seats)
    if night.chips < 10 * night.rules.boot:
        text = _("The starting chips must be at least ten boots: %(least)s.")
        raise Refused("too_few_chips", text % {"least": 10 * night.rules.boot})
    if not night.by_link and night.club_id is None:
        raise Refused("needs_link", _("A game night outside a club is entered by its link."))
    if night.bot_level not in LEVELS:
        raise Refused("bad_level", _("A bot's level is one of: %(levels)s.") % {"levels": ", ".join(LEVELS)})
    if night.bots and night.club_id:
        # They would take places, and so a season's points, from its members.
        raise Refused("no_bots", _("Bots don't play in a club's game nights."))


def _check_room_for_bots(night: Night) -> None:
    if not night.bots or night.rung:
        return
    others = Night.objects.filter(host=night.host_id, ended_at=None, rung=None).exclude(pk=night.pk)
    if night.bots + sum(others.values_list("bots", flat=True)) > MOST_HOSTED_BOTS:
        text = _("Your game nights can have at most %(most)s bots between them.")
        raise Conflict("too_many_bots", text % {"most": MOST_HOSTED_BOTS})


def _check_start(starts_at: datetime) -> None:
    now = clock.as_datetime(clock.now())
    # A form is sent a little after the minute that it names.
    if not now - timedelta(minutes=10) <= starts_at <= now + FURTHEST_AHEAD:
        raise Refused("bad_start", _("The start must lie between now and a year from now."))
