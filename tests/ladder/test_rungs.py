"""The ladder grows harder, and a knockout lasts about ten minutes. tests/bench/ladder.py has the figures."""

from itertools import pairwise
from statistics import median

import pytest

from accounts.characters import CHARACTERS
from games.bots import LEVELS
from games.ladder.rungs import RUNGS
from tests.ladder.simulated import knockout


def played(rung, count):
    return [knockout(rung.cast, "medium", seed) for seed in range(count)]


def test_every_character_is_met_and_the_levels_rise_from_the_lowest_to_the_highest():
    assert {name for rung in RUNGS for name, _ in rung.cast} == set(CHARACTERS)
    tops = [max(LEVELS.index(level) for _, level in rung.cast) for rung in RUNGS]
    assert tops == sorted(tops) and (tops[0], tops[-1]) == (0, len(LEVELS) - 1)


def test_the_first_rung_is_won_more_often_than_the_last_and_both_take_about_ten_minutes():
    first, last = played(RUNGS[0], 40), played(RUNGS[-1], 40)
    assert sum(each.won for each in first) > sum(each.won for each in last)
    assert all(8 <= median(each.seconds for each in outcomes) / 60 <= 13 for outcomes in (first, last))


@pytest.mark.long
def test_each_rung_is_won_less_often_than_the_one_below():
    wins = [sum(each.won for each in played(rung, 1000)) for rung in RUNGS]
    assert all(lower > higher for lower, higher in pairwise(wins)), wins
