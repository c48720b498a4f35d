"""What every test gets: seeded property tests, and a database that can be emptied in spite of its guards."""

import gc
import os

import pytest
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.harness.fixtures", "tests.harness.browser"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# As in the `teenpatti` command: by default, collections take a tenth of a test's time.
gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_guards():
    """Django empties the tables after a transactional test, which the append-only triggers forbid."""
    flush = TransactionTestCase._fixture_teardown

    def flush_unguarded(self):
        from ledger.guards import lifted

        with lifted():
            flush(self)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush_unguarded)
        yield


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL repeats only the tests that use this process's database."""
    if os.environ.get("TEST_DATABASE_URL"):
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def _uses_database(item):
    return bool(
        item.get_closest_marker("django_db")
        or {"db", "transactional_db", "live_server"} & set(item.fixturenames)
        or issubclass(item.cls or object, TransactionTestCase)
    )
