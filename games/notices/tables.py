"""What is announced of tables: one opens in a club, or a seat comes free."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.direction import fenced
from accounts.models import Player
from games.models import Table
from games.notices import outbox
from games.notices.models import Topic

# A busy evening opens many tables, and frees many seats. One call is enough.
CLUB_QUIET = timedelta(minutes=30)
SEAT_QUIET = timedelta(minutes=2)


def opened(table: Table, club: Club, host: Player) -> None:
    """The caller holds the club's lock."""
    tag, now = f"tables:{club.code}", outbox.now()
    if not outbox.told_since(tag, now - CLUB_QUIET):
        outbox.tell(
            club.members.values("player"),
            Topic.TABLES,
            lambda: (club.name, _("%(host)s has opened a table.") % {"host": fenced(host.name)}),
            f"/t/{table.code}/",
            tag=tag,
            until=now + CLUB_QUIET,
            but=host.pk,
            names=host,
        )


def seat_came_free(table: Table, player_id: int, is_theirs: bool) -> None:
    """To somebody on the waiting list, who is seated at once if their page is open."""
    tag, now = f"seat:{table.code}:{player_id}", outbox.now()

    def words() -> tuple[str, str]:
        text = _("It is yours. Come to the table.") if is_theirs else _("Open the table to take it.")
        title = (
            _("A seat came free at %(table)s") % {"table": fenced(table.name)}
            if table.name
            else _("A seat came free")
        )
        return title, text

    if not outbox.told_since(tag, now - SEAT_QUIET):
        outbox.tell([player_id], Topic.SEATS, words, f"/t/{table.code}/", tag=tag, until=now + SEAT_QUIET)
