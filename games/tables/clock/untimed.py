"""An untimed table: its turn clock stands still while its one person has the table open."""

from django.utils.translation import gettext as _

from accounts.refusals import Conflict
from games.models.state import Play
from games.tables.clock.uptime import last_seen
from games.tables.hand.moves import restarted
from games.tables.lock import Held


def holds_the_turn(held: Held, play: Play, player: int) -> bool:
    """Asked when a turn falls due. Whoever has gone gets a whole turn from then, so a reload is free."""
    table = held.table
    if not table.untimed:
        return False
    if player in held.connected:
        # A socket's end doesn't touch its table. This is soon enough for a turn that starts then.
        held.look_again = held.now + table.turn_seconds
        return True
    went = last_seen(table.pk, [player]).get(player, 0)
    if went <= play.turn_started:
        return False
    table.play, held.changed = restarted(play, went, table.turn_seconds), True
    return True


def set_untimed(held: Held, untimed: bool) -> None:
    table = held.table
    if untimed and _others_wait(held):
        raise Conflict("has_company", _("Only a table with one person and bots can have no time limit."))
    play = table.running
    if table.untimed and not untimed and play and any(_is_person(held, each) for each in play.waits_for):
        # However long they have thought, it was not on the clock.
        table.play = restarted(play, held.now, table.turn_seconds)
    table.untimed, held.changed = untimed, True


def end_untimed_in_company(held: Held) -> None:
    """Call it after any change to a table."""
    if held.table.untimed and _others_wait(held):
        set_untimed(held, False)


def _others_wait(held: Held) -> bool:
    """A closing and a removal wait for the hand's end, which one person must not put off for ever."""
    people = [seat for seat in held.seats if not seat.bot_level]
    return len(people) > 1 or held.table.closing or any(seat.removed for seat in people)


def _is_person(held: Held, player: int) -> bool:
    return not held.own_seat(player).bot_level
