"""What the clock does about a turn: move a bot, pack a player, or give back the time that the site lost."""

import logging
import random

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from games import bots, engine
from games.actions.locking import Held
from games.actions.moves import Move, make_move, wait_until
from games.actions.play import record
from games.models import Action, Presence, Seat
from games.models.state import Play
from games.reading.service import Service, service_to

log = logging.getLogger(__name__)
MISSES_TO_SIT_OUT = 2


def tend_turn(held: Held, play: Play) -> None:
    """The caller holds the table's lock."""
    assert play.hand.to_act is not None
    position = play.hand.to_act
    seat = held.own_seat(play.players[position])
    if seat.leaving:
        record(held, _forfeit(held, play, Action.Cause.LEFT))
    elif held.now < play.due:
        return
    elif seat.bot_level:
        record(held, _bots_move(held, play, seat))
    elif (
        service := service_to(held.table.pk, seat.player_id, play.turn_started, play.due, held.now)
    ) is Service.BROKEN:
        _make_up_in_absence(held, play)
    elif service is Service.GOOD:
        if play.missed[position] + 1 >= MISSES_TO_SIT_OUT:
            held.update(seat, sitting_out=True)
        record(held, _forfeit(held, play, Action.Cause.TIMEOUT))


def make_up_for_outage(held: Held, play: Play) -> None:
    """The player on turn has just got through. If the site kept them out, their turn starts again now."""
    assert play.waits_for is not None
    # A fresh turn that began while they were still cut off has not reached them either.
    was_cut_off, _ = _presences(held, play).filter(left_at=play.turn_started).delete()
    service = service_to(held.table.pk, play.waits_for, play.turn_started, min(play.due, held.now), held.now)
    if was_cut_off or service is Service.BROKEN:
        _dead_presences(held, play).delete()
        start_turn_again(held, play)


def start_turn_again(held: Held, play: Play) -> None:
    due = wait_until(play.hand, False, held.now, held.table.turn_seconds, play.banks)
    held.table.play = replace(play, turn_started=held.now, due=due)
    held.changed = True


def _make_up_in_absence(held: Held, play: Play) -> None:
    """Each dead process is made up for once: its presence ends just as the fresh turn starts."""
    cut_off = Q(left_at=None) | Q(left_at=play.turn_started)
    _dead_presences(held, play).filter(cut_off).update(left_at=held.now)
    start_turn_again(held, play)


def _presences(held: Held, play: Play) -> QuerySet[Presence]:
    return Presence.objects.filter(table=held.table, player=play.waits_for)


def _dead_presences(held: Held, play: Play) -> QuerySet[Presence]:
    presences = _presences(held, play)
    held_open = presences.filter(left_at=None).select_related("lease")
    return presences.exclude(pk__in=[each.pk for each in held_open if each.lease.is_alive(held.now)])


def _forfeit(held: Held, play: Play, cause: str) -> Move:
    assert play.hand.to_act is not None
    action = engine.Action(play.hand.to_act, "pack" if play.hand.asker is None else "refuse")
    return make_move(held.snapshot(), action, held.now, cause)


def _bots_move(held: Held, play: Play, seat: Seat) -> Move:
    snapshot, view = held.snapshot(), engine.view(play.hand, play.hand.to_act)
    try:
        action = bots.choose(seat.bot_level, view, [each.event for each in play.log], random.SystemRandom())
        return make_move(snapshot, action, held.now)
    except Exception:
        # A broken bot must not hold up the people at its table.
        log.exception("A bot failed to choose in hand %s", play.id)
        return _forfeit(held, play, Action.Cause.CHOSEN)
