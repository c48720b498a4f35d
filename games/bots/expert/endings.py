"""Two-handed play: find the nearest spot of the small game, and draw a move from its stored strategy."""

import lzma
from bisect import bisect_left
from functools import cache
from math import log2
from random import Random

from games.bots.expert import spots
from games.bots.expert.ranges import Range, likely_tie
from games.bots.habits import Habits, share
from games.bots.turn import PATIENCE, Turn
from games.engine import Action

ENOUGH_SEEN = 6  # blind turns
_STAGE_NUMBERS = {stage: number for number, stage in enumerate(spots.STAGES)}


def style_of(habits: Habits) -> str:
    """The style that these habits clearly show. Against any other, it is safest to assume nothing."""
    # A style may be a feint, so it is trusted only while playing against it pays.
    if sum(habits.get("blind", {}).values()) < ENOUGH_SEEN or share(habits, "boots", "won") > 0.55:
        return "unknown"
    looks, packs = share(habits, "blind", "see"), share(habits, "first_of_two", "pack")
    if looks < 0.08:
        return "blind"
    if packs < 0.25 or share(habits, "shown", "weak") > 0.3:
        return "loose"
    if looks < 0.65:
        return "careful"
    return "tight" if packs > 0.6 else "unknown"


def play(turn: Turn, table: list[Range], rng: Random) -> Action:
    (move,) = rng.choices(spots.MOVES, _mix(turn, table, rng))
    if move == "give_way":
        return turn.look() if turn.blind else turn.do("pack")
    # Against a blind player, the only quick end is to raise, which is dear with a fair hand.
    if turn.payments >= (PATIENCE if turn.blind else 2 * PATIENCE):
        return turn.finish(rng)
    if move == "raise":
        return turn.raise_stake()
    return (move == "show" and not likely_tie(turn) and turn.compare()) or turn.stay()


def _mix(turn: Turn, table: list[Range], rng: Random) -> tuple[int, ...]:
    view, (rival,) = turn.view, turn.rivals
    spot = (
        spots.STYLES.index(style_of(table[rival].habits)),
        _stage(turn, rng),
        table[turn.index].stance(turn.me.seen),
        table[rival].stance(view.players[rival].seen),
        0 if turn.blind else bisect_left(spots.BANDS, sum(turn.spans[rival]) / 2),
    )
    at = 0
    for place, size in zip(spot, spots.SHAPE, strict=True):
        at = at * size + place
    return spots.MIXES[_stored(view.rules.seen_may_show_blind)[at]]


def _stage(turn: Turn, rng: Random) -> int:
    view, (pot,) = turn.view, turn.view.pots
    rival = view.players[turn.rivals[0]]
    left_by_others = pot - turn.me.paid - rival.paid
    chips: float = left_by_others + 2 * min(turn.me.stack + turn.me.paid, rival.stack + rival.paid)
    if view.rules.pot_limit is not None:
        chips = min(chips, view.rules.pot_limit / spots.ALL_IN)
    depth = min(max(round(log2(spots.DEPTHS[0] * view.stake / chips)), 0), len(spots.DEPTHS) - 1)
    # Rounded by chance, so that no size of bet is always mistaken for a smaller one.
    stakes = int(pot / view.stake + rng.random())
    return _STAGE_NUMBERS[depth, min(max(stakes, 2), spots.LAST_POTS[depth] - 1)]


@cache
def _stored(seen_may_show_blind: bool) -> bytes:
    return lzma.decompress(spots.file_for(seen_may_show_blind).read_bytes())
