from random import Random

import pytest

from games import bots
from games.bots.habits import FADING, USUAL, decisions, learn, share
from games.engine import apply, view
from tests.bots.test_bots import redealt
from tests.engine.table import HIGH, LOW, PAIR, RUN, every_mix, random_deal, random_steps, script, start


def played(hand, text):
    events = ()
    for action in script(text):
        hand, news = apply(hand, action)
        events += news
    return view(hand, None), events


def learnt(hand, text, times=1):
    habits, (seen, events) = [{} for _ in hand.players], played(hand, text)
    for _ in range(times):
        habits = learn(habits, seen, events)
    return habits


def test_each_decision_is_filed_under_its_moment():
    text = "0 bet 20, 1 see, 1 bet 42, 2 see, 2 pack, 0 see, 0 bet 84, 1 show"
    assert list(decisions(*played(start(HIGH, RUN, PAIR), text))) == [
        (0, "blind", "raise"),
        (1, "blind", "see"),
        (1, "first_in_crowd", "bet"),
        (2, "blind", "see"),
        (2, "first_in_crowd_pressed", "pack"),
        (0, "blind", "see"),
        (0, "first_of_two_pressed", "raise"),
        (1, "later_of_two", "compare"),
    ]


def test_a_bluff_is_remembered_only_if_the_whole_table_saw_it():
    assert learnt(start(LOW, RUN), "0 see, 0 bet 40, 1 show")[0]["shown"] == {"weak": 1}
    assert "shown" not in learnt(start(LOW, RUN), "0 see, 0 bet 40, 1 pack")[0]
    side_show = "0 see, 0 bet 20, 1 see, 1 bet 20, 2 see, 2 side_show, 1 accept, 0 pack"
    assert not any("shown" in each for each in learnt(start(HIGH, LOW, RUN), side_show))


def test_habits_are_not_learnt_from_a_seats_own_view():
    with pytest.raises(ValueError, match="onlooker"):
        learn([{}, {}], view(start(LOW, RUN), 0), ())


def test_old_habits_fade_so_the_counts_stay_small():
    habits = learnt(start(LOW, RUN), "0 see, 0 pack", times=1000)
    assert habits[0]["first_of_two"]["pack"] == pytest.approx(1 / (1 - FADING), abs=0.1)
    assert share({}, "first_of_two", "pack") == pytest.approx(USUAL["first_of_two"]["pack"])
    assert share(habits[0], "first_of_two", "pack") > 0.95
    for _ in range(100):
        habits = learn(habits, *played(start(LOW, RUN), "0 see, 0 bet 20, 1 pack"))
    assert share(habits[0], "first_of_two", "pack") < 0.4


def test_hidden_cards_change_neither_what_the_expert_remembers_nor_what_it_then_does():
    memory = others = [{}] * 17
    for seed, rules in enumerate(Random(2).sample(every_mix(), 120)):
        rng, events = Random(seed), ()
        for _, hand, news in random_steps(random_deal(rules, rng)[0], rng):
            events, count = events + news, len(hand.players)
            if not hand.over:
                seat = hand.to_act
                action, other = (
                    bots.choose("expert", view(each, seat), events, Random(len(events)), habits[:count])
                    for each, habits in ((hand, memory), (redealt(hand, seat, rng), others))
                )
                assert action == other
                apply(hand, action)
        memory, others = (
            learn(habits[:count], view(each, None), events) + habits[count:]
            for each, habits in ((hand, memory), (redealt(hand, None, rng), others))
        )
        assert memory == others
    assert memory[0].keys() == USUAL.keys()
