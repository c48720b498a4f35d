"""A ladder's knockout played from a seed with no database, on the clock of a real table."""

from random import Random
from typing import NamedTuple

from accounts.characters import CHARACTERS
from games import bots
from games.bots.habits import learn
from games.bots.styles import in_style
from games.engine import apply, view
from games.engine.cards import PACK
from games.engine.teen_patti.dealing import from_deck, places
from games.ladder.rungs import TERMS
from games.models import Night

# The least, the most and the usual seconds that the stand-in for a person takes over each action.
THINKING = (1, 10, 3)


class Outcome(NamedTuple):
    won: bool
    seconds: float
    hands: int


def deal(rules, stacks, dealer, rng):
    own, _ = places(rules, range(len(stacks)))
    used = [at for each in own for at in each]
    return from_deck(rules, stacks, dealer, dict(zip(used, rng.sample(PACK, len(used)), strict=True)))


def knockout(cast, person, seed):
    """`person` is the level of the bot that stands in for them."""
    rng, night = Random(seed), Night(**TERMS)
    levels = {"person": person, **dict(cast)}
    order = rng.sample(list(levels), len(levels))
    chips, now, hands = dict.fromkeys(order, night.chips), 0.0, 0
    habits = {name: {} for name in order}
    while True:
        now += night.pause_seconds
        rules = night.rules_at(int(now // night.level_seconds))
        # If all would go out, the most chips wins.
        order = [name for name in order if chips[name] > rules.boot] or [max(order, key=chips.get)]
        if "person" not in order or len(order) == 1:
            return Outcome("person" in order, now, hands)
        hand, events = deal(rules, [chips[name] for name in order], 0, rng), ()
        known = [habits[name] for name in order]
        while hand.to_act is not None:
            name, seen = order[hand.to_act], view(hand, hand.to_act)
            now += rng.triangular(*THINKING) if name == "person" else bots.pause(seen, rng)
            action = bots.choose(levels[name], seen, events, rng, known)
            hand, news = apply(hand, in_style(CHARACTERS.get(name), action, seen, events, rng))
            events += news
        if bots.LEARNER in levels.values():
            habits.update(zip(order, learn(known, view(hand, None), events), strict=True))
        chips.update(zip(order, hand.stacks, strict=True))
        order, hands = [*order[1:], order[0]], hands + 1
