"""What the site's faults have cost one player of their turn. It only reads the evidence."""

from typing import NamedTuple

from games.models import Presence
from games.models.service import GONE_SECONDS, LEASE_SECONDS
from games.models.state import Play
from games.tables.clock.uptime import Span, seconds_in
from games.tables.lock import Held

# An outage of this length may have made a browser give its socket up,
DROPS_SOCKETS = 3
# which the process finds out within this time of its end.
NOTICED_SECONDS = 2


class Loss(NamedTuple):
    known_until: float  # every process that matters to the player has accounted for its time this far
    spans: list[Span]  # in which they could not play
    dead: list[Presence]  # on processes that are gone, and not yet made up for
    dropped: bool  # they lost their socket to an outage, and are not back


def counts_from(play: Play) -> float:
    return max(play.turn_started, play.made_up_until)


def loss_of(held: Held, play: Play, player: int) -> Loss:
    uptime, start, now = held.uptime, counts_from(play), held.now
    presences = _presences(held, play, player)
    until, spans, dead, dropped = min(now, uptime.known_until), [], [], False
    for presence in presences:
        lease, left_at = presence.lease, presence.left_at
        outages = [each for each in uptime.outages_of(lease, held.table.pk) if each[0] < (left_at or now)]
        spans += outages
        if left_at is not None:
            dropped |= any(start < ended > left_at - NOTICED_SECONDS for ended in _long_ends(outages))
        elif not lease.is_gone(now):
            # Their action may be among those that the process has read and not yet committed.
            unanswered = (at for table, at in lease.unanswered if table == held.table.pk)
            until = min(until, lease.renewed_at, *unanswered)
        elif presence.excused_at < lease.renewed_at:
            dead.append(presence)
    if not _stayed(presences, start, now):
        spans += [(start, _last_jam(held)), *_standstills(held)]
    dropped = dropped and player not in held.connected
    return Loss(until, spans + uptime.blackouts(start, until), dead, dropped)


def seconds_lost(losses: list[Loss], play: Play, until: float) -> float:
    """Players who are waited for together share a clock, so it is that of whoever lost most."""
    return max(seconds_in(loss.spans, counts_from(play), until) for loss in losses)


def cut_off(held: Held, play: Play, player: int) -> tuple[bool, list[Presence]]:
    """For a player who has just got through: whether the site had kept them out, and their dead sockets."""
    start, now = play.turn_started, held.now
    presences = _presences(held, play, player)
    dead = [each for each in presences if each.left_at is None and not each.lease.is_alive(now)]
    outages = [span for each in presences for span in held.uptime.outages_of(each.lease)]
    stayed = _stayed(presences, start, now)
    kept_out = not stayed and (
        _last_jam(held) > start
        or any(ended > start for ended in _long_ends(outages + held.uptime.blackouts(start, now)))
    )
    return kept_out or bool(dead), dead


def _presences(held: Held, play: Play, player: int) -> list[Presence]:
    """Those that bear on this turn."""
    own = [each for each in held.presences if each.player_id == player]
    return [
        each
        for each in own
        if (each.left_at is None or each.left_at > play.turn_started) and not _moved_on(held, play, each, own)
    ]


def _moved_on(held: Held, play: Play, presence: Presence, own: list[Presence]) -> bool:
    """A dead process no longer counts once the player has reached another."""
    died, start = presence.lease.renewed_at, play.turn_started
    if presence.lease.is_alive(held.now):
        return False
    before_the_turn = died < start - LEASE_SECONDS and any(died < each.joined_at < start for each in own)
    return before_the_turn or presence.back_at >= died


def _stayed(presences: list[Presence], start: float, now: float) -> bool:
    return any(
        each.joined_at <= start and each.left_at is None and not each.lease.is_gone(now) for each in presences
    )


def _last_jam(held: Held) -> float:
    """Until then, a player with no socket may have been waiting at the door."""
    return max((lease.jammed_at for lease in held.uptime.leases.values()), default=0.0)


def _standstills(held: Held) -> list[Span]:
    """A process that stands still can't record a socket that it has just let in, until that gives up."""
    leases = held.uptime.leases.values()
    gaps = [span for lease in leases for span in held.uptime.outages_of(lease)]
    gaps += [(each.renewed_at, held.now) for each in leases if not (each.ended or each.is_alive(held.now))]
    return [(began, min(ended, began + GONE_SECONDS)) for began, ended in gaps]


def _long_ends(outages: list[Span]) -> list[float]:
    return [ended for began, ended in outages if ended - began >= DROPS_SOCKETS]
