import numpy as np
import pytest

from games.bots.expert.spots import MIXES, MOVES, PARTS
from tests.endings.__main__ import as_bytes
from tests.endings.game import BET, BLIND, GIVE_WAY, SEEN, SHOW, SPOTS, Game
from tests.endings.solving import hardened, leaning, self_play, winnings
from tests.endings.styles import SKETCHES, strategy_of


def always(blind, seen):
    strategy = np.zeros((*SPOTS, len(MOVES)), "f4")
    strategy[:, BLIND, ..., blind] = strategy[:, SEEN, ..., seen] = 1
    return strategy


def test_the_small_game_pays_what_the_rules_do():
    game, packs = Game(False), always(GIVE_WAY, GIVE_WAY)
    assert winnings(game, always(BET, BET), packs) == pytest.approx(100, abs=0.01)
    # First to act, a blind show pays two boots for half of three. Second, the rival has packed.
    assert winnings(game, always(SHOW, SHOW), packs) == pytest.approx((-50 + 100) / 2, abs=0.01)


def test_a_few_rounds_give_a_legal_strategy_that_gains_by_leaning():
    game = Game(False)
    tight = strategy_of(game, SKETCHES["tight"])
    safe = hardened(game, self_play(game, 2), tight, 4)
    assert np.allclose(safe.sum(-1), 1, atol=1e-4)
    assert not (safe * (1 - game.allowed)).any()
    assert winnings(game, leaning(game, safe, tight, rounds=1), tight) > winnings(game, safe, tight)


def test_a_mix_is_stored_as_the_nearest_in_ninths():
    (number,) = as_bytes(np.array([[[0.34, 0, 0.64, 0.02]]], "f4"))
    assert MIXES[number] == (PARTS // 3, 0, 2 * PARTS // 3, 0)
