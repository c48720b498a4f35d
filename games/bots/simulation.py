"""Bots against each other, from a seed. Every deal is played once from each seat, so most luck cancels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from games.bots import LEARNER, STRATEGIES
from games.bots.baselines import BASELINES
from games.bots.habits import Habits, learn
from games.bots.turn import Turn
from games.engine import Action, Event, Hand, Rules, apply, view
from games.engine.cards import PACK
from games.engine.teen_patti.dealing import from_deck, places

PLAYERS = STRATEGIES | BASELINES
EVENTS_SHOWN = 200  # as at a live table
FEWEST_DEALS = 30  # with fewer, the normal interval can't be trusted


class Played(NamedTuple):
    deal: int  # shared by the hands that had the same cards
    seating: tuple[str, ...]
    hand: Hand
    actions: list[Action]


class Score(NamedTuple):
    """Boots won per 100 hands by one seat, give or take `margin` with 95% confidence."""

    rate: float
    margin: float | None


def simulate(
    players: Sequence[str], rules: Rules, stack: int, hands: int, seed: int, sitting: int | None = None
) -> Iterator[Played]:
    """Play `hands` hands, each from fresh stacks. Habits are forgotten after each `sitting` of hands."""
    decks, choices = Random(f"decks {seed}"), Random(f"choices {seed}")
    count = len(players)
    rules.check_players(count)
    own, middle = places(rules, range(count))
    used = [*(at for each in own for at in each), *middle]
    habits: list[Habits] = []
    for first in range(0, hands, count):
        deck = dict(zip(used, decks.sample(PACK, len(used)), strict=True))
        start = from_deck(rules, [stack] * count, count - 1, deck)
        for shift in range(min(count, hands - first)):
            seating = (*players[shift:], *players[:shift])
            if LEARNER in players and (first + shift) % (sitting or hands) == 0:
                habits = [{} for _ in players]
            yield Played(first // count, seating, *play_out(start, seating, choices, habits))
            habits = habits[1:] + habits[:1]  # they move round with their players


def play_out(
    hand: Hand, seating: Sequence[str], rng: Random, habits: list[Habits] | None = None
) -> tuple[Hand, list[Action]]:
    """The players' `habits`, if any are given, are brought up to date."""
    actions: list[Action] = []
    events: tuple[Event, ...] = ()
    while hand.to_act is not None:
        action = PLAYERS[seating[hand.to_act]](Turn(view(hand, hand.to_act), events, habits or ()), rng)
        hand, news = apply(hand, action)
        actions.append(action)
        events = (events + news)[-EVENTS_SHOWN:]
    if habits and len(events) < EVENTS_SHOWN:
        habits[:] = learn(habits, view(hand, None), events)
    return hand, actions


class Tally:
    """Running scores. The hands of one deal aren't independent, so the deal is the unit of error."""

    def __init__(self) -> None:
        self.hands = 0
        self.actions = 0
        self._deal = 0
        self._boot = 1
        self._seats: Counter[str] = Counter()
        self._won: Counter[str] = Counter()
        self._won_in_deal: Counter[str] = Counter()
        self._squares: Counter[str] = Counter()

    def add(self, played: Played) -> None:
        if not self.hands:
            self._seats, self._boot = Counter(played.seating), played.hand.rules.boot
        if played.deal != self._deal:
            self._squares.update({name: won**2 for name, won in self._won_in_deal.items()})
            self._deal, self._won_in_deal = played.deal, Counter()
        self.hands += 1
        self.actions += len(played.actions)
        for index, name in enumerate(played.seating):
            net = played.hand.won(index) - played.hand.players[index].paid
            self._won[name] += net
            self._won_in_deal[name] += net

    def score(self, name: str) -> Score:
        deals, won = self._deal + 1, self._won[name]
        per_100 = 100 / (self.hands * self._seats[name] * self._boot)
        if deals < FEWEST_DEALS:
            return Score(won * per_100, None)
        squares = self._squares[name] + self._won_in_deal[name] ** 2
        variance_of_total = (deals * squares - won**2) / (deals - 1)
        return Score(won * per_100, 1.96 * sqrt(variance_of_total) * per_100)
