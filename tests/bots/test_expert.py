import lzma
from collections import Counter
from math import prod
from random import Random

import pytest

from games import bots
from games.bots.baselines import BASELINES
from games.bots.expert import spots
from games.bots.expert.endings import style_of
from games.bots.simulation import PLAYERS, play_out, simulate
from games.engine import Rules, deal
from games.engine.cards import PACK
from tests.bench.best_response import FEINTS
from tests.bench.expert import SIX, TWO, score
from tests.bots.test_bots import after
from tests.engine.table import HIGH, LOW, PAIR, RUN, TRAIL, every_mix, random_deal, start


def choices(hand, text, habits):
    seen, events = after(hand, text)
    return Counter(bots.choose("expert", seen, events, Random(seed), habits).type for seed in range(50))


@pytest.mark.parametrize(
    ("rival", "style"),
    [("always-bet", "loose"), ("always-blind", "blind"), ("tight-only", "tight"), ("hard", "careful")],
)
def test_it_finds_out_how_a_rival_plays(rival, style):
    rng, habits = Random(1), [{}, {}]
    assert style_of(habits[1]) == "unknown"
    for number in range(150):
        cards = rng.sample(PACK, 6)
        hand = deal(Rules(10), [1000] * 2, [cards[:3], cards[3:]], number % 2)
        play_out(hand, ["expert", rival], rng, habits)
    assert style_of(habits[1] | {"boots": {}}) == style


def test_it_stops_trusting_a_style_whose_player_is_winning():
    for style, habits in FEINTS.items():
        assert style_of(habits | {"boots": {"won": 80, "lost": 120}}) == style
        assert style_of(habits | {"boots": {"won": 120, "lost": 80}}) == "unknown"


def test_in_a_crowd_the_same_bets_frighten_it_only_from_those_who_seldom_make_them():
    hand, text = start(RUN, PAIR, "AD QH 3C"), "0 see, 0 bet 20, 1 see, 1 bet 20, 2 see"
    tight, loose = (
        dict.fromkeys(("first_in_crowd", "first_in_crowd_pressed"), counts)
        for counts in ({"pack": 85, "bet": 15}, {"bet": 100})
    )
    assert choices(hand, text, [tight, tight, {}]) == {"pack": 50}
    assert choices(hand, text, [loose, loose, {}]) == {"side_show": 50}


@pytest.mark.parametrize("habits", [{}, *FEINTS.values()])
def test_whatever_it_believes_it_keeps_a_trail_and_does_not_bluff_a_blind_player(habits):
    assert "pack" not in choices(start(HIGH, TRAIL), "0 see, 0 bet 40, 1 see", [habits, {}])
    assert choices(start(HIGH, LOW), "0 bet 10, 1 see", [habits, {}]) == {"pack": 50}


def test_whatever_it_believes_it_ends_the_hand_under_any_house_rules():
    rng = Random(1)
    for rules in rng.sample(every_mix(), 150):
        hand, _, seats = random_deal(rules, rng)
        habits = [dict(each) for each in rng.choices(list(FEINTS.values()), k=len(seats))]
        assert len(play_out(hand, ["expert"] * len(seats), rng, habits)[1]) <= 25 * len(seats)


def test_in_a_simulation_habits_follow_their_player_round_the_table_until_the_sitting_ends(monkeypatch):
    known = []

    def watch_and_pack(turn, rng):
        known.append([set(turn.habits[seat].get("blind", ())) for seat in (turn.index, *turn.rivals)])
        return turn.do("pack")

    monkeypatch.setitem(PLAYERS, "expert", watch_and_pack)
    list(simulate(["expert", "always-bet"], Rules(10), 1000, 8, 1, sitting=4))
    assert known == [[set(), set()], [{"pack"}, set()], [{"pack"}, {"see"}], [{"pack"}, {"see"}]] * 2


@pytest.mark.parametrize("seen_may_show_blind", [False, True])
def test_the_stored_strategy_has_a_mix_for_every_spot(seen_may_show_blind):
    stored = lzma.decompress(spots.file_for(seen_may_show_blind).read_bytes())
    assert len(stored) == prod(spots.SHAPE)
    assert max(stored) < len(spots.MIXES)


@pytest.mark.parametrize(
    ("players", "hands"),
    [
        (TWO, 2000),
        pytest.param(SIX, 18_000, marks=pytest.mark.long),
        *(pytest.param(["expert", name], 3000, marks=pytest.mark.long) for name in BASELINES),
    ],
)
def test_it_beats_the_hard_bot_and_each_one_idea_player(players, hands):
    rate, margin = score(players, hands, seed=1)
    assert rate - margin > 15
