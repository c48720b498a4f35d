"""Play that the stored strategy leaves out: in a crowd, or with side pots."""

from random import Random

from games.bots import hard
from games.bots.expert.ranges import Range, likely_tie
from games.bots.habits import share
from games.bots.turn import Turn
from games.engine import Action

BLIND_BETS = 2
LURES = 0.7  # how often a great hand starts with a plain bet
STUBBORN_AFTER = 3  # blind bets in one hand, which say more than any habit


def play(turn: Turn, table: list[Range], rng: Random) -> Action:
    if turn.blind:
        quiet = not any(table[rival].bets for rival in turn.rivals)
        cheap = turn.view.stake <= 2 * turn.view.rules.boot and turn.me.stack > 8 * turn.view.stake
        return turn.stay() if quiet and cheap and turn.me.blind_bets < BLIND_BETS else turn.look()
    chance = hard.chance_against(turn, [*table], turn.rivals)
    if "accept" in turn.offers:
        return turn.do("refuse" if chance > hard.VALUE and not turn.drawn_out else "accept")
    if _gain(turn, table, chance) < 0:
        return turn.do("pack")
    if turn.drawn_out:
        return turn.finish(rng)
    if chance > hard.VALUE:
        return turn.stay() if turn.chaals == 0 and rng.random() < LURES else turn.raise_stake()
    return (not likely_tie(turn) and turn.compare()) or turn.stay()


def _gain(turn: Turn, table: list[Range], chance: float) -> float:
    """Of playing on to the end, over packing now."""
    view = turn.view
    later = min(turn.price * _later_payments(turn, table), turn.me.stack - turn.price)
    # The blind pay half, and in a crowd only some pay to the end.
    rates = [1.0 if view.players[rival].seen else 0.5 for rival in turn.rivals]
    gain = chance * (view.pots[-1] + later * (max(rates) + sum(rates)) / 2)
    for pot, chips in enumerate(view.pots[:-1]):
        all_in = [i for i, p in enumerate(view.players) if p.last_pot is not None and p.last_pot >= pot]
        gain += chance * chips * hard.chance_against(turn, [*table], all_in)
    return gain - (1 - chance) * (turn.price + later)


def _later_payments(turn: Turn, table: list[Range]) -> float:
    """About how many more turns these particular rivals will take to leave, or to allow a show."""
    if "show" in turn.offers:
        return 0
    rules = turn.view.rules
    linger = [share(table[rival].habits, "later_in_crowd", "bet") for rival in turn.rivals]
    turns = min(sum(linger) - min(linger), 1) * (1.8 + 0.9 * turn.chaals)
    for rival in () if rules.seen_may_show_blind else turn.rivals:
        if not (player := turn.view.players[rival]).seen:
            wait = 0.5 / share(table[rival].habits, "blind", "see")
            wait *= 2 ** min(max(player.blind_bets - STUBBORN_AFTER, 0), 8)
            if rules.max_blind_bets is not None:
                wait = min(wait, rules.max_blind_bets - player.blind_bets + 1)
            turns = max(turns, wait)
    if rules.pot_limit is not None:
        turns = min(turns, (rules.pot_limit - sum(turn.view.pots)) / (1.5 * turn.price))
    return turns
