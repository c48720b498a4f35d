"""One tap: a knockout is planned, entered, started and seated in one transaction."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.access import require_good_standing
from accounts.models import Player
from accounts.refusals import Conflict, Missing
from games.ladder.progress import progress_of, unfinished_table
from games.ladder.rungs import RUNGS, TERMS, Rung
from games.models import Table
from games.nights import entries, hosting, planning
from games.nights.director import tend_night
from games.tables import capacity
from games.tables.settings import MAX_TITLE


def play(player: Player, number: int | None = None) -> Table:
    """The table of the player's unfinished knockout, or else of a new one: by default, on their next rung."""
    require_good_standing(player)
    with transaction.atomic():
        # Or two tabs could each find none, and each start one.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        table = unfinished_table(player)
        if table is None:
            return _start(player, _open_rung(player, number))
    assert table.night is not None
    if number not in (None, table.night.rung):
        raise Conflict("unfinished", _("Finish your knockout first, or give it up."))
    hosting.set_paused(table.night, player, False)
    return table


def _open_rung(player: Player, number: int | None) -> Rung:
    progress = progress_of(player)
    if number is None:
        return progress.next
    if not 1 <= number <= len(RUNGS):
        raise Missing("no_rung", _("This page has no such button."))
    if not progress.steps[number - 1].is_open:
        raise Conflict("rung_closed", _("Win the knockout before this one first."))
    return RUNGS[number - 1]


def _start(player: Player, rung: Rung) -> Table:
    capacity.require_room()
    count = len(rung.cast)
    night = planning.plan_night(
        player,
        str(rung.name)[:MAX_TITLE],
        cast=rung.cast,
        rung=rung.number,
        bots=count,
        seats=count + 1,
        **TERMS,
    )
    entries.enter(night, player)
    hosting.start_now(night, player)
    tend_night(night.pk)
    return night.tables.get()
