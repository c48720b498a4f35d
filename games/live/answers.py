"""Answers to the frames that only ask: the hand's log, its proof, and a learner's hint."""

from django.utils.translation import gettext as _

from accounts.refusals import Conflict, Forbidden
from games.bots.advice import advise
from games.engine.catalog import GAMES
from games.engine.errors import EngineError
from games.engine.game import Json
from games.models.state import Play
from games.tables.state.hand_view import events_json
from games.tables.state.snapshot import Snapshot
from games.tables.state.table_view import proof_for


def _hand_for(snapshot: Snapshot, player: int | None) -> Play:
    if snapshot.play is None or snapshot.shuts_out(player):
        raise Conflict("no_hand", _("There is no hand to show."))
    return snapshot.play


def log(snapshot: Snapshot, player: int | None) -> Json:
    play = _hand_for(snapshot, player)
    return {
        "type": "log",
        "hand": play.id,
        "events": events_json(play.hand, play.log, play.logged, play.seats),
    }


def proof(snapshot: Snapshot, player: int | None) -> Json:
    play = _hand_for(snapshot, player)
    return {"type": "proof", "hand": play.id, "proof": proof_for(play, player)}


def hint(snapshot: Snapshot, player: int | None, even_blind: bool = False) -> Json:
    """A released client counts on the odds, so advice comes without them only if that was asked for."""
    play = _hand_for(snapshot, player)
    has_rivals = any(not sitter.bot and sitter.player != player for sitter in snapshot.sitters)
    night = snapshot.terms.night  # its rivals may sit at other tables, but the ladder has none
    if (has_rivals or (night and not night.rung)) and not GAMES[play.game].has_bank:
        raise Forbidden("no_hints", _("Hints are for tables with only bots for company."))
    game, position = GAMES[play.game], play.position_of(player)
    frame: Json = {"type": "hint", "hand": play.id}
    if game.has_bots and position in play.hand.waits_for:
        advice = advise(game.view(play.hand, position), [each.event for each in play.log])
        frame |= {"turn": play.hand.turn, "advice": advice.to_json(_)}
    try:
        return frame | game.hint(play.hand, position)
    except EngineError as error:
        if even_blind and "advice" in frame:
            return frame
        raise Conflict(error.code, _(error.template) % error.values) from None
