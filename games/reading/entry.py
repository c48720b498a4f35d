"""Who may know that a table or a night exists. To anyone else it is simply not there."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import Member
from accounts.codes import read_code
from accounts.limits.checks import guessed
from accounts.models import Player
from accounts.refusals import Missing
from games.models import Entrant, Night, Presence, Seat, Table, Visitor

Place = tuple[int, int | None]  # a table's id, and a player's if the viewer has a login


def no_table() -> Missing:
    return Missing("no_table", _("There is no table with this code."))


def no_night() -> Missing:
    return Missing("no_night", _("There is no game night with this code."))


def nights_of(player_id: int) -> QuerySet[Night]:
    """Those that a player hosts or has entered, and their clubs'."""
    entered = Entrant.objects.filter(player=player_id).exclude(status=Entrant.Status.REMOVED)
    clubs = Member.objects.filter(player=player_id).values("club")
    # A members' night is the club's, and closes to a host who has left it.
    hosted = Q(host=player_id, by_link=True)
    return Night.objects.filter(hosted | Q(pk__in=entered.values("night")) | Q(club__in=clubs))


def night_with_code(code: str, player: Player | None) -> Night:
    night = Night.objects.filter(code=read_code(code)).select_related("club", "host").first()
    night = guessed(
        night if night and (night.by_link or _is_in_night(night.pk, player)) else None,
        lambda it: _is_in_night(it.pk, player),
    )
    if night is None:
        raise no_night()
    return night


def _is_in_night(night_id: int, player: Player | None) -> bool:
    return player is not None and nights_of(player.pk).filter(pk=night_id).exists()


def belongs_at(table: Table, player: Player | None) -> bool:
    """Whether a player who may enter the table has been there before, or is of its club or night."""
    if player is None:
        return False
    if table.night_id:
        return _is_in_night(table.night_id, player)
    there = (kind.objects.filter(table=table, player=player).exists() for kind in (Seat, Visitor, Presence))
    return bool(table.club_id) or table.host_id == player.pk or any(there)


def may_enter(table: Table, player: Player | None) -> bool:
    return not (
        (table.club_id or table.night_id) and lost_places([(table.pk, player.pk if player else None)])
    )


def check_entry(table: Table, player: Player | None) -> None:
    if not may_enter(table, player):
        raise no_table()


def lost_places(places: Collection[Place]) -> set[Place]:
    """Those of `places` that are shut to their viewer. Whoever still holds a seat may finish their hand."""
    private = Table.objects.filter(pk__in={table for table, _player in places}).filter(
        Q(night=None, club__isnull=False) | Q(night__by_link=False)
    )
    tables = {row[0]: row[1:] for row in private.values_list("pk", "club", "night")}
    doubtful = [(table, player) for table, player in places if table in tables]
    if not doubtful:
        return set()
    players = {player for _table, player in doubtful}
    members = set(Member.objects.filter(player__in=players).values_list("club", "player"))
    seated = set(Seat.objects.filter(player__in=players).values_list("table", "player"))
    entrants = Entrant.objects.filter(player__in=players).exclude(status=Entrant.Status.REMOVED)
    entered = set(entrants.values_list("night", "player"))

    def may_stay(table: int, player: int) -> bool:
        club, night = tables[table]
        return (table, player) in seated or (club, player) in members or (night, player) in entered

    return {(table, player) for table, player in doubtful if player is None or not may_stay(table, player)}
