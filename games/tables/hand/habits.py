"""Each seat keeps what an expert bot has seen of its player, so that it goes when they do."""

import logging
from collections.abc import Sequence

from games.bots import LEARNER
from games.bots.habits import Habits, learn
from games.engine.catalog import GAMES
from games.models import Seat
from games.models.state import Play

log = logging.getLogger(__name__)


def habits_of(seats: Sequence[Seat]) -> list[Habits]:
    return [seat.habits or {} for seat in seats]


def habits_after(play: Play, seats: Sequence[Seat]) -> list[Habits | None]:
    """Of a finished hand's players, whose `seats` are in its order."""
    if play.logged > len(play.log) or all(seat.bot_level != LEARNER for seat in seats):
        return [seat.habits for seat in seats]
    onlooker = GAMES[play.game].view(play.hand, None)
    try:
        after = learn(habits_of(seats), onlooker, [each.event for each in play.log])
    except Exception:
        # A broken bot must not keep the hand from settling.
        log.exception("A bot failed to learn from hand %s", play.id)
        return [seat.habits for seat in seats]
    # What the clock did for a player is no habit of theirs.
    absent = {each.event.player for each in play.log if each.cause}
    return [seat.habits if index in absent else after[index] for index, seat in enumerate(seats)]
