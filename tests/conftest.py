"""What every test gets: seeded property tests, English, and the harness's fixtures."""

import gc

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.plays import Time

pytest_plugins = [
    "tests.harness.fixtures",
    "tests.harness.browser",
    "tests.harness.database",
    "tests.harness.order",
    "tests.harness.stack_room",
]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# As in the `teenpatti` command: by default, collections take a tenth of a test's time.
gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture
def time(db, monkeypatch):
    return Time(monkeypatch)
