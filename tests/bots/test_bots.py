from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from games import bots
from games.bots.baselines import BASELINES
from games.bots.reads import reads
from games.bots.simulation import Tally, play_out, simulate
from games.engine import ALL_VARIANTS, Rules, apply, view, visible_cards
from games.engine.cards import PACK
from tests.bench.bots import CLOSE
from tests.engine.table import (
    HIGH,
    LOW,
    PAIR,
    RUN,
    TRAIL,
    every_mix,
    random_deal,
    random_steps,
    script,
    start,
)


def after(hand, text):
    events = ()
    for action in script(text):
        hand, news = apply(hand, action)
        events += news
    return view(hand, hand.to_act), events


def choices(hand, text, level="hard"):
    """How often, in 200 tries, the bot that is waited for takes each action."""
    seen, events = after(hand, text)
    actions = (bots.choose(level, seen, events, Random(seed)) for seed in range(200))
    return Counter(f"bet {a.amount}" if a.type == "bet" else a.type for a in actions)


def redealt(hand, viewer, rng):
    """The same hand, with every card that `viewer` can't see changed."""
    known = visible_cards(hand, viewer)
    taken = {hand.joker, *(card for cards in known for card in cards or ())}
    rest = [card for card in rng.sample(PACK, len(PACK)) if card not in taken]
    players = (
        player._replace(cards=cards or tuple(rest.pop() for _ in player.cards))
        for player, cards in zip(hand.players, known, strict=True)
    )
    return hand._replace(players=tuple(players))


def test_every_level_acts_legally_and_ignores_the_cards_that_it_cannot_see():
    for seed, rules in enumerate(Random(1).sample(every_mix(), 150)):
        rng, events = Random(seed), ()
        for _, hand, news in random_steps(random_deal(rules, rng)[0], rng):
            events += news
            for level in () if hand.over else bots.LEVELS:
                action, other = (
                    bots.choose(level, view(each, hand.to_act), events, Random(len(events)))
                    for each in (hand, redealt(hand, hand.to_act, rng))
                )
                assert action == other
                apply(hand, action)


def test_bots_end_the_hand_soon_under_every_mix_of_house_rules():
    for seed, rules in enumerate(every_mix()):
        rng = Random(seed)
        hand, _, seats = random_deal(rules, rng)
        _, actions = play_out(hand, rng.choices(bots.LEVELS, k=len(seats)), rng)
        assert len(actions) <= 20 * len(seats)


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("max_stake", [None, 10])
def test_unbeatable_hands_with_deep_stacks_and_no_side_show_still_come_to_an_end(level, max_stake):
    hands = ("AS KS 4S", "AH KH 4H", "AD KD 4D", "AC KC 4C")
    hand = start(*hands, stacks=[10**6] * 4, variant="ak47", side_show="off", max_stake=max_stake)
    assert max(len(play_out(hand, [level] * 4, Random(seed))[1]) for seed in range(20)) < 120


@pytest.mark.parametrize(
    "key",
    [
        key if key in ("classic", "muflis", "ak47") else pytest.param(key, marks=pytest.mark.long)
        for key in ALL_VARIANTS
    ],
)
def test_medium_beats_easy_and_hard_beats_medium_in_every_variant(key):
    for lower, higher in pairwise(("easy", "medium", "hard")):
        assert lead(higher, lower, key, 12_000 if key in CLOSE else 3000) > 0


@pytest.mark.parametrize("baseline", BASELINES)
def test_the_hard_bot_beats_each_one_idea_player(baseline):
    assert lead("hard", baseline, "classic", 2500) > 0


def lead(one, other, key, hands):
    """The lower end of the interval of what `one` wins."""
    tally = Tally()
    for played in simulate([one, other], Rules(10, variant=key), 1000, hands, 1):
        tally.add(played)
    rate, margin = tally.score(one)
    return rate - margin


def test_the_hard_bot_mostly_opens_blind_but_looks_when_the_stake_is_high():
    assert choices(start(LOW, RUN), "")["bet 10"] > 120
    assert choices(start(RUN, PAIR, LOW), "0 bet 20, 1 bet 40") == {"see": 200}


def test_the_hard_bot_sometimes_bluffs_and_otherwise_packs_a_bad_hand():
    taken = choices(start(LOW, RUN), "0 see")
    assert set(taken) == {"pack", "bet 40"}
    assert 5 < taken["bet 40"] < 60


def test_the_hard_bot_pays_for_a_show_against_blind_bets_but_not_against_the_same_chips_bet_seen():
    hand = start(RUN, "KD 9H 3C", seen_may_show_blind=True)
    assert choices(hand, "0 bet 20, 1 bet 20, 0 bet 40, 1 see") == {"show": 200}
    assert choices(hand, "0 see, 0 bet 40, 1 bet 20, 0 bet 80, 1 see") == {"pack": 200}


def test_the_hard_bot_asks_for_a_side_show_with_a_fair_hand_and_refuses_one_with_a_great_hand():
    text = "0 see, 0 bet 20, 1 see, 1 bet 20, 2 see"
    assert choices(start(HIGH, TRAIL, "6S 6H 4D"), text) == {"side_show": 200}
    assert choices(start(HIGH, TRAIL, PAIR), f"{text}, 2 side_show") == {"refuse": 200}
    assert choices(start(TRAIL, HIGH, PAIR), f"{text}, 2 side_show") == {"accept": 200}


def test_the_hard_bot_knows_that_the_worst_hand_is_the_best_in_muflis():
    assert "pack" not in choices(start(LOW, RUN, variant="muflis"), "0 see")


def test_a_raise_reads_as_stronger_than_a_chaal_and_a_blind_bet_as_nothing():
    table = reads(*after(start(HIGH, RUN, PAIR), "0 bet 10, 1 see, 1 bet 20, 2 see, 2 bet 40"))
    blind, chaal, raised = (read.beaten_by(0.8) for read in table)
    assert 0.8 == blind > chaal > raised


def test_a_bot_pauses_as_a_person_does_and_its_cards_do_not_show_in_the_pause():
    for text in ("", "0 see"):
        good, bad = (
            [bots.pause(after(start(cards, RUN), text)[0], Random(seed)) for seed in range(100)]
            for cards in (TRAIL, LOW)
        )
        assert good == bad
        assert 0.6 <= min(good) < max(good) <= 2.5
