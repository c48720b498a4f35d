"""The decisions of a finished hand that cost a player most, by the hard bot's reckoning.

Each is judged from the view that the player had then, so how the cards fell can't count.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from games.bots.advice import Advice, advise
from games.bots.hard import chance_against, worth_of_staying
from games.bots.reads import Read, reads
from games.bots.simulation import EVENTS_SHOWN
from games.bots.turn import Turn
from games.engine import Action, Event, Hand, View, view
from games.engine.game import Json, Replay, Translate

MOST = 2
LEAST_BOOTS = 0.5  # less is within the error of the reckoning
# Looking is free, and the reckoning puts no price on a side show's answer or a choice of cards.
JUDGED = ("bet", "pack", "show", "side_show", "all_in")
STANDINGS = [(step + 0.5) / 20 for step in range(20)]  # that unseen cards may turn out to have
PAID_OFF = 0.5  # how often a rival pays into a pot that a better hand is building


class Slip(NamedTuple):
    move: int  # its index in the hand
    cost: float  # in chips, on average, against the advice
    advice: Advice

    def to_json(self, translate: Translate) -> Json:
        cost = max(1, round(self.cost))
        return {"move": self.move, "cost": cost, **self.advice.to_json(translate)}


def costliest(replay: Replay[Hand], player: int) -> list[Slip]:
    """In the order of play."""
    return sorted(sorted(slips(replay, player), key=lambda slip: -slip.cost)[:MOST])


def slips(replay: Replay[Hand], player: int) -> Iterator[Slip]:
    hand, events = replay.start, list[Event]()
    for number, move in enumerate(replay.moves):
        # What the clock did for them was no decision.
        if move.action.player == player and move.action.type in JUDGED and not move.cause:
            known, lately = view(hand, player), events[-EVENTS_SHOWN:]
            advice = advise(known, lately)
            cost = _worth(known, lately, advice.action) - _worth(known, lately, move.action)
            if cost >= LEAST_BOOTS * hand.rules.boot:
                yield Slip(number, cost, advice)
        hand = move.hand
        events += move.events


def _worth(known: View, events: Sequence[Event], action: Action) -> float:
    """The chips that this action is expected to bring, over packing."""
    if action.type == "pack":
        return 0
    turn, table = Turn(known, events), reads(known, events)
    raised = (action.amount or 0) - turn.price if action.type == "bet" else 0
    worth = (_worth_blind if turn.blind else _worth_seen)(turn, table, action.type, raised)
    # They can still pack on their next turn. Paying on then is a decision of its own.
    return max(worth, -turn.price - raised)


def _worth_seen(turn: Turn, table: list[Read], kind: str, raised: int) -> float:
    chance = chance_against(turn, table, turn.rivals)
    # Betting where a show would end it puts in one more payment.
    more = raised + turn.price * (kind == "bet" and "show" in turn.offers)
    return worth_of_staying(turn, table, chance) + more * _gain_for_a_chip(turn, chance)


def _worth_blind(turn: Turn, table: list[Read], kind: str, raised: int) -> float:
    """Averaged over what the cards may be."""
    seen = Turn(turn.view, turn.events)
    seen.me = seen.me._replace(seen=True)
    if not turn.view.rules.seen_may_show_blind and not turn.view.players[turn.rivals[0]].seen:
        seen.offers.pop("show", None)
    chances, worths = [], []
    for standing in STANDINGS:
        seen.spans = dict.fromkeys(range(len(table)), (standing, standing))
        chances.append(chance_against(seen, table, seen.rivals))
        worths.append(worth_of_staying(seen, table, chances[-1]))
    if kind == "see":
        return fmean(max(worth, 0) for worth in worths)
    if kind != "bet":
        return fmean(chances) * (sum(turn.view.pots) + turn.price) - turn.price
    # Cards that would have been packed lose the bet, and the rest have stayed in for less than a chaal.
    stays = fmean(worth + seen.price - turn.price if worth > 0 else -turn.price for worth in worths)
    return stays + raised * _gain_for_a_chip(turn, fmean(chances))


def _gain_for_a_chip(turn: Turn, chance: float) -> float:
    """Of one that is put in beyond need. The strongest rival matches it, and half of the rest."""
    gain = chance * (1 + (1 + len(turn.rivals)) / 2) - 1
    return gain * PAID_OFF if gain > 0 else gain
