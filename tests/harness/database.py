"""The database of the tests' own process: a copy of a migrated one, which is emptied past its guards."""

import os
import shutil

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection
from django.test import TransactionTestCase

from tests.harness import prebuilt
from tests.harness.samples import drawn

POSTGRES = os.environ.get("TEST_DATABASE_URL")
# Where chips move and rows are locked, or odd values meet the database, no sample will do.
WHOLE_ON_POSTGRES = {"fuzz", "house", "ledger", "live", "races", "tables"}
SHARE_ON_POSTGRES = 0.25


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """In place of pytest-django's, which migrates from nothing. The copy goes with its folder or server.

    Django's way also connects to a second database, and the site's backend lends connections to only one.
    """
    name = connection.settings_dict["NAME"]
    if POSTGRES:
        with psycopg.connect(POSTGRES, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name} TEMPLATE migrated")
    else:
        shutil.copy(prebuilt.sqlite_file(), name)
    with django_db_blocker.unblock():
        # No migration is left, but permissions and groups follow the code.
        call_command("migrate", verbosity=0)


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


def pytest_addoption(parser):
    advice = "on PostgreSQL, count as long all but a seeded sample of the tests that seldom depend on it"
    parser.addoption("--sample", action="store_true", help=advice)


def pytest_configure(config):
    advice = "slow, and no database would change its outcome; on PostgreSQL it is long, or left out if long"
    config.addinivalue_line("markers", f"any_database: {advice}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL repeats the tests that use this database, but for those that any would suit."""
    if POSTGRES:
        config.hook.pytest_deselected(items=[item for item in items if not _is_repeated(item)])
        items[:] = filter(_is_repeated, items)
        for item in items:
            if item.get_closest_marker("any_database") or (config.option.sample and not _in_sample(item)):
                item.add_marker("long")


def _in_sample(item):
    """A test that really commits is always in: it has threads, or migrates."""
    marker = item.get_closest_marker("django_db")
    return bool(
        item.path.parent.name in WHOLE_ON_POSTGRES
        or "transactional_db" in item.fixturenames
        or (marker and marker.kwargs.get("transaction"))
        or drawn(SHARE_ON_POSTGRES, item.nodeid)
    )


def _is_repeated(item):
    return _uses_database(item) and not all(map(item.get_closest_marker, ("any_database", "long")))


def _uses_database(item):
    return bool(
        item.get_closest_marker("django_db")
        or {"db", "transactional_db", "live_server"} & set(item.fixturenames)
        or issubclass(item.cls or object, TransactionTestCase)
    )
