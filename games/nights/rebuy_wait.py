"""How long a knockout with one player or only bots left waits for somebody to rebuy."""

from collections.abc import Iterable

from games.models import Entrant, Night, clock

REBUY_SECONDS = 30


def ends_at(night: Night, entrants: Iterable[Entrant]) -> float | None:
    """None if nobody may rebuy. The wait begins again after a pause or an outage."""
    since = [max(each.out_at or 0, night.steady_since) for each in entrants if each.may_rebuy(night)]
    return max(since) + REBUY_SECONDS if since else None


def seconds_left(night: Night) -> float | None:
    """None unless the night is waiting for a rebuy."""
    if not (night.is_knockout and night.is_on and night.rebuys):
        return None
    in_play = night.entrants.filter(status__in=Entrant.IN_PLAY)
    if in_play.count() > 1 and in_play.filter(bot_level="").exists():
        return None
    end = ends_at(night, night.entrants.filter(status=Entrant.Status.OUT, rebuys__lt=night.rebuys))
    return None if end is None else max(0.0, end - clock.synced_now())
