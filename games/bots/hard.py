"""The hard bot: it weighs its chance of winning, given how the others have bet, against the price."""

from math import prod
from random import Random
from typing import NamedTuple

from games.bots import choices
from games.bots.reads import Read, reads
from games.bots.turn import Turn
from games.engine import Action

VALUE = 0.72  # with a better chance than this, a bigger pot is worth more than a quick end
BLUFFS = 0.12
STUBBORN = 4  # blind bets, after which a player is taken never to look
SKILL = choices.Skill(whims=0, gain_for_a_boot=0.14)


class Decision(NamedTuple):
    action: Action
    why: str  # a key of `advice.REASONS`
    chance: float = 0  # of winning, where that was weighed


def play(turn: Turn, rng: Random) -> Action:
    return choices.choose(turn, rng, SKILL) if turn.choosing else decide(turn, rng).action


def decide(turn: Turn, rng: Random) -> Decision:
    """In the betting."""
    table = reads(turn.view, turn.events)
    if turn.blind:
        return _play_blind(turn, table, rng)
    chance = chance_against(turn, table, turn.rivals)
    return Decision(*_play_seen(turn, table, chance, rng), chance)


def _play_seen(turn: Turn, table: list[Read], chance: float, rng: Random) -> tuple[Action, str]:
    if "accept" in turn.offers:
        # Accepting is a free shot at a rival. Only a hand that wants them to go on paying refuses.
        answer = "refuse" if chance > VALUE and not turn.drawn_out else "accept"
        return turn.do(answer), answer
    if worth_of_staying(turn, table, chance) < 0:
        bluffs = _may_bluff(turn, table) and rng.random() < BLUFFS
        return (turn.raise_stake(), "bluff") if bluffs else (turn.do("pack"), "too_dear")
    if turn.drawn_out:
        return turn.finish(rng), "drawn_out"
    if chance > VALUE:
        # An early raise would drive out the weak hands that pay for the pot.
        lures = turn.chaals == 0 and rng.random() < 0.7
        if turn.raise_stake() == turn.stay():
            return turn.stay(), "worth_it"
        return (turn.stay(), "lure") if lures else (turn.raise_stake(), "build")
    if comparison := turn.compare():
        return (turn.stay(), "tie") if _likely_tie(turn, table) else (comparison, "compare")
    return turn.stay(), "worth_it"


def _likely_tie(turn: Turn, table: list[Read]) -> bool:
    """Whoever pays for a comparison loses a tie, so then it is better to let the rival pay."""
    beats, beats_or_ties = map(table[turn.rivals[0]].beaten_by, turn.spans[turn.rivals[0]])
    return len(turn.rivals) == 1 and beats_or_ties - beats > 1 - beats_or_ties


def chance_against(turn: Turn, table: list[Read], against: list[int]) -> float:
    chances = [sum(map(table[rival].beaten_by, turn.spans[rival])) / 2 for rival in against]
    # On foreheads, the one unknown is this bot's own card: if it beats the best rival, it beats them all.
    return min(chances, default=1) if turn.variant.foreheads else prod(chances)


def _play_blind(turn: Turn, table: list[Read], rng: Random) -> Decision:
    """Blind bets cost half, so they pay while the stake is low and nobody has shown strength."""
    pressure = sum([table[rival].pressure for rival in turn.rivals])
    cheap = turn.view.stake <= 2 * turn.view.rules.boot and turn.me.stack > 8 * turn.view.stake
    if cheap and pressure <= 1 and turn.me.blind_bets < 3 and rng.random() < 0.8:
        return Decision(turn.stay(), "cheap_blind")
    why = "must_bet" if "see" not in turn.offers else "strength" if pressure > 1 else "look"
    return Decision(turn.look(), why)


def worth_of_staying(turn: Turn, table: list[Read], chance: float) -> float:
    """The chips that playing on to the end is expected to bring, over packing now."""
    view = turn.view
    cost = min(turn.price * _turns_left(turn), turn.me.stack)
    # Rivals pay along until this bot's last payment, the blind at half price; in a crowd, some will pack.
    rates = [1.0 if view.players[rival].seen or not turn.me.seen else 0.5 for rival in turn.rivals]
    paid_along = (cost - turn.price) * (max(rates) + sum(rates)) / 2
    winnings = view.pots[-1] + paid_along + cost
    for pot, chips in enumerate(view.pots[:-1]):
        all_in = [i for i, p in enumerate(view.players) if p.last_pot is not None and p.last_pot >= pot]
        winnings += chips * chance_against(turn, table, all_in)
    return chance * winnings - cost


def _turns_left(turn: Turn) -> float:
    """About how many more payments it takes to get the hands compared."""
    if "show" in turn.offers:
        return 1
    rules = turn.view.rules
    blind = [p.blind_bets for rival in turn.rivals if not (p := turn.view.players[rival]).seen]
    wait = 0.0
    if blind and turn.me.seen and not rules.seen_may_show_blind:
        # No show can be bought against a blind player, and one who never looks makes it cost the stack.
        wait = 1 + max(blind) / 2 if max(blind) < STUBBORN else turn.me.stack / turn.price
        if rules.max_blind_bets is not None:
            wait = min(wait, rules.max_blind_bets - min(blind) + 1)
    # A crowd that has stayed for long will stay longer.
    crowd = min(len(turn.rivals) - 1, 3) * (0.6 + 0.3 * turn.chaals)
    turns = 1 + max(wait, crowd)
    if rules.pot_limit is not None:
        turns = min(turns, 1 + (rules.pot_limit - sum(turn.view.pots)) / (1.5 * turn.price))
    return turns


def _may_bluff(turn: Turn, table: list[Read]) -> bool:
    """Once a hand, cheaply, and against few rivals, none of whom has shown strength or can't pack."""
    return (
        turn.chaals == 0
        and len(turn.rivals) <= 2
        and len(turn.view.pots) == 1
        and turn.me.stack > 10 * turn.price
        and all(table[rival].pressure <= 1 for rival in turn.rivals)
    )
