"""Knockouts that are started at the same moment."""

from functools import partial

import pytest

from accounts.guests import create_guest
from games.ladder import starting
from games.models import Night
from tests.races.test_races import _audited, at_once  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_tabs_start_one_knockout_and_two_players_share_the_first_bots():
    asha, ravi = create_guest("Asha"), create_guest("Ravi")
    one, again, other = at_once(*(partial(starting.play, player) for player in (asha, asha, ravi)))
    assert one == again != other
    assert [night.tables.get().seats.count() for night in Night.objects.all()] == [4, 4]
