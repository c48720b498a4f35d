"""Compute the expert bot's two-handed strategies, and store them in the package. Nothing in it is random."""

import argparse
import lzma

import numpy as np

from games.bots.expert.spots import MIXES, PARTS, STYLES, file_for
from games.engine import PRESETS
from tests.endings.game import Game
from tests.endings.solving import hardened, leaning, self_play, winnings
from tests.endings.styles import SKETCHES, strategy_of


def as_bytes(strategy):
    """For each spot, the number of the nearest mix."""
    mixes = np.array(MIXES, "f4") / PARTS
    nearest = [(2 * stage @ mixes.T - (mixes**2).sum(1)).argmax(-1) for stage in strategy]
    return np.array(nearest, "u1").tobytes()


def strategies(game, safe):
    yield safe
    for name in STYLES[1:]:
        style = strategy_of(game, SKETCHES[name])
        lean = leaning(game, safe, style)
        before, after = (winnings(game, each, style) for each in (safe, lean))
        print(f"against {name}: {before:+.0f} boots in 100 hands, and {after:+.0f} leaning", flush=True)
        yield lean


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", choices=PRESETS, help="only its seen_may_show_blind counts")
    parser.add_argument("--rounds", type=int, default=400)
    options = parser.parse_args()
    seen_may_show_blind = PRESETS[options.preset](1).seen_may_show_blind
    game, file = Game(seen_may_show_blind), file_for(seen_may_show_blind)
    start = self_play(game, options.rounds // 3)
    safe = hardened(game, start, strategy_of(game, SKETCHES["careful"]), options.rounds)
    file.write_bytes(lzma.compress(b"".join(map(as_bytes, strategies(game, safe)))))
    print(f"{file.name}: {file.stat().st_size:,} bytes")
