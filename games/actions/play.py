"""Playing an action. People, bots and the clock all go through `make_move`.

A room first tries `judge` on its own snapshot and `storing.store` or `finishing.finish`. Whatever
they can't commit, and every refusal, comes to `act`, which judges it again under the table's lock.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.refusals import Conflict, id_reused
from games import engine
from games.actions.editing import editing
from games.actions.locking import Held
from games.actions.moves import Move, make_move
from games.actions.rulings import as_refusals
from games.actions.settling import settle
from games.actions.storing import earlier_action, log_actions
from games.reading.snapshot import Snapshot


class Request(NamedTuple):
    player: int  # from the login, never from a frame
    key: str
    hand: int
    turn: int | None
    type: str
    amount: int | None = None


def judge(snapshot: Snapshot, request: Request, now: float) -> Move:
    play, sitter = snapshot.play, snapshot.sitter(request.player)
    if play is None or play.id != request.hand or (request.type != "see" and play.hand.turn != request.turn):
        raise Conflict("stale", _("The hand has moved on, so this action was not played."))
    position = play.position_of(request.player)
    if position is None or sitter is None:
        raise Conflict("not_in_hand", _("You are not in this hand."))
    if sitter.leaving:
        raise Conflict("leaving", _("You have left the table."))
    with as_refusals():
        return make_move(
            snapshot, engine.Action(position, request.type, request.amount), now, key=request.key
        )


def act(table_id: int, request: Request) -> None:
    with editing(table_id) as held:
        earlier = earlier_action(table_id, request.player, request.key)
        if earlier is None:
            record(held, judge(held.snapshot(), request, held.now))
            return
        same_amount = earlier.amount == request.amount or (request.amount is None and request.type != "bet")
        if earlier.type != request.type or not same_amount:
            raise id_reused()


def record(held: Held, move: Move) -> None:
    """The caller holds the table's lock. A hand settles in the transaction of its last action."""
    log_actions([move])
    held.table.play = move.play
    held.changed = True
    if move.play.hand.over:
        settle(held)
