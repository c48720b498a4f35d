"""An exhaustive test's two sizes: a seeded sample for `make test`, and the whole for `make test-long`."""

from random import Random

import pytest


def sample_and_whole(share):
    """Gives a test the argument `share`: this one, and 1 in a long run."""
    return pytest.mark.parametrize("share", [share, pytest.param(1, marks=pytest.mark.long)])


def drawn(share, *case):
    """Whether the sample has this case. It is seeded by the case alone, so a new one changes no other's."""
    return Random(str(case)).random() < share
