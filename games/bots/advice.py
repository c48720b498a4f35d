"""The coach's advice: the hard bot's usual choice from a player's own view, and one sentence of why."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.bots import choices, hard
from games.bots.turn import Turn
from games.engine import Action, Event, View
from games.engine.errors import gettext_noop as _
from games.engine.game import Json, Translate

# By the branch that the hard bot took, so that each is the real cause.
REASONS = {
    "cheap_blind": _("The stake is low, and a blind bet costs half as much as a chaal."),
    "must_bet": _("You may not look yet, so stay in as cheaply as you can."),
    "strength": _("The betting suggests good cards against you, so look before you pay."),
    "look": _("Betting blind now would risk too much, and looking is free."),
    "accept": _("It is a chance to put a rival out without paying."),
    # Translators: in these, the chance is a percentage, such as 62%.
    "refuse": _("Your chance to win is about %(chance)s, so keep your rivals in and paying."),
    "too_dear": _("Your chance to win is about %(chance)s, too little for the price of playing on."),
    "worth_it": _("Your chance to win is about %(chance)s, enough for the price of playing on."),
    "compare": _("Your chance to win is about %(chance)s, enough to compare but not to raise."),
    "lure": _("Your chance to win is about %(chance)s, and a small bet keeps weaker hands in."),
    "build": _("Your chance to win is about %(chance)s, so build the pot."),
    "tie": _("A tie is likely, and whoever pays to compare loses a tie."),
    "drawn_out": _("Your hand is worth playing, and this has gone on long, so make for the end."),
    # Before the betting, by the action.
    "stand": _("No change of cards on offer is likely to be worth its price."),
    "exchange": _("A new card in its place is likely to help enough for the price."),
    "set_aside": _("Your other cards make your best hand."),
    "take": _("This is likely to leave you with the strongest hand."),
    "bid": _("This pile is likely to beat your cards by enough for the price."),
}
REASONS["turn_down"] = REASONS["take"]


class Advice(NamedTuple):
    action: Action  # with what it costs, if anything
    why: str
    chance: float

    def to_json(self, translate: Translate) -> Json:
        # An estimate is never rounded to a certainty.
        chance = f"{min(max(round(100 * self.chance), 1), 99)}%"
        action, reason = self.action, translate(REASONS[self.why]) % {"chance": chance}
        return {"type": action.type, "amount": action.amount, "reason": reason, **(action.details or {})}


class _Usual(Random):
    """Where the bot mixes its play, this takes the likelier way: the same answer each time, no bluff."""

    def random(self) -> float:
        return 0.5


def advise(view: View, events: Sequence[Event]) -> Advice:
    """For the player whom `view` waits for. It gets what a bot gets, and so knows no hidden card."""
    turn = Turn(view, events)
    if turn.choosing:
        action = choices.choose(turn, Random(0), hard.SKILL)
        why, chance = action.type, 0.0
    else:
        action, why, chance = hard.decide(turn, _Usual(0))
    return Advice(action._replace(amount=action.amount or turn.offers[action.type].min or None), why, chance)
