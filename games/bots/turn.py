"""What a bot knows on its turn, and the legal ways to do what it wants."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from random import Random

from games.bots.habits import Habits
from games.engine import Action, Event, View
from games.engine.cards import PACK, Cards, Held
from games.engine.odds import standing
from games.engine.teen_patti.hand import BETTING_TYPES
from games.engine.teen_patti.making import Board
from games.engine.teen_patti.odds import ladder, span
from games.engine.teen_patti.views import SpreadView

# After this many payments in a hand, a bot of any level stops building the pot and makes for the end.
PATIENCE = 8
WORK = 256  # plain hands judged to see what rivals may hold, for all of them together


class Turn:
    def __init__(self, view: View, events: Sequence[Event], habits: Sequence[Habits] = ()) -> None:
        if view.viewer is None or view.viewer != view.to_act:
            raise ValueError("A bot acts only when the hand waits for it.")
        self.view = view
        self.events = events
        self.habits = habits  # each player's, or nothing among strangers
        self.index = view.viewer
        self.me = view.players[view.viewer]
        self.offers = {offer.type: offer for offer in view.offers}
        self.rivals = [i for i, p in enumerate(view.players) if p.status == "betting" and i != self.index]
        self.payments = sum(
            [e.player == self.index and e.amount > 0 and e.type in BETTING_TYPES for e in events]
        )
        self.variant = view.rules.variation
        self.choosing = view.spread is not None and view.spread.round is not None
        # With cards on foreheads there is nothing to look at, and the others' cards say all there is to know.
        self.blind = not self.me.seen and not self.variant.foreheads

    @property
    def chaals(self) -> int:
        """Payments made since seeing the cards."""
        return self.payments if self.variant.foreheads else max(self.payments - self.me.blind_bets, 0)

    @property
    def drawn_out(self) -> bool:
        return self.payments >= PATIENCE

    @property
    def price(self) -> int:
        """The least that it costs to stay in."""
        return min(self.view.stake * (2 if self.me.seen else 1), self.me.stack)

    @property
    def cards(self) -> Cards:
        return tuple(filter(None, self.me.cards or ()))

    @property
    def spread(self) -> SpreadView:
        assert self.view.spread is not None
        return self.view.spread

    @property
    def board(self) -> Board:
        return self.spread.boards[self.index]

    def strength(self, cards: Cards) -> int:
        return self.variant.strength(cards, self.view.rules.top_run, self.board)

    def standing(self, cards: Held | None = None) -> float:
        """The share of a rival's possible hands that this bot beats. `cards` are instead of its own."""
        if self.view.spread is None:
            return standing(tuple(filter(None, cards or self.cards)), self.view.rules, self.view.joker)
        shares = [sum(self.spans[rival]) / 2 for rival in self.rivals]
        return min(shares) if self.variant.foreheads else float(prod(shares) ** (1 / len(shares)))

    @cached_property
    def spans(self) -> dict[int, tuple[float, float]]:
        """For each player with a claim: the share of their hands that this bot beats, and beats or ties.

        It counts their open cards, and what is wild for them.
        """
        players = self.view.players
        others = [i for i, p in enumerate(players) if p.status in ("betting", "all_in") and i != self.index]
        if self.view.spread is None:
            return dict.fromkeys(others, (share := self.standing(), share))
        variant, top_run = self.variant, self.view.rules.top_run
        shown = {i: (self.spread.boards[i], tuple(filter(None, players[i].cards or ()))) for i in others}
        if variant.foreheads:
            mine = sorted([self.strength((card,)) for card in PACK if card not in self.spread.known])
            theirs = {i: span(mine, self.strength(cards)) for i, (_, cards) in shown.items()}
            return {i: (1 - with_ties, 1 - outright) for i, (outright, with_ties) in theirs.items()}
        # In a few sizes only, so that the samples are found in the cache again.
        work = WORK >> (len(set(shown.values())) - 1).bit_length()
        strength = self.strength(self.cards)
        return {
            i: span(ladder(variant, top_run, board, cards, variant.cards_each, work), strength)
            for i, (board, cards) in shown.items()
        }

    def do(self, kind: str, **details: int) -> Action:
        return Action(self.index, kind, details=details or None)

    def look(self) -> Action:
        """Or bet blind, while the table's rules demand it."""
        return self.do("see") if "see" in self.offers else self.stay()

    def stay(self) -> Action:
        """The smallest bet, or all-in if that is too much."""
        bet = self.offers.get("bet")
        return Action(self.index, "bet", bet.min) if bet else self.do("all_in")

    def raise_stake(self) -> Action:
        bet = self.offers.get("bet")
        return Action(self.index, "bet", bet.max) if bet else self.do("all_in")

    def compare(self) -> Action | None:
        """A show or a side show, if either may be bought."""
        return next((self.do(kind) for kind in ("show", "side_show") if kind in self.offers), None)

    def finish(self, rng: Random) -> Action:
        """Take the shortest way to the end: compare hands, or else make the chips run out."""
        if comparison := self.compare():
            return comparison
        # Three strong hands at a capped stake, with no side show, would bet for an hour: one gives way.
        capped = self.view.stake == self.view.rules.max_stake
        if capped and len(self.rivals) > 1 and rng.random() < 0.25:
            return self.do("pack")
        return self.raise_stake()
