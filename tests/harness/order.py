"""How a parallel run shares the files out, so that no core idles while a server starts or at the end."""

import os

import pytest

# The longest first: a file that starts its own servers, drives a browser, has a site, or fuzzes.
SLOW_FIXTURES = [{"hosted_site", "make_site"}, {"browser"}, {"own_site", "site"}, {"world"}]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Tests of real servers spend much of their time waiting. PostgreSQL's run goes beside them."""
    cores = os.cpu_count() or 1
    if not os.environ.get("TEST_DATABASE_URL"):
        return cores + 1
    return cores if config.option.markexpr == "long" else max(1, cores // 2)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Each file's tests stay together, so that what they share is started once."""
    fixtures = {}
    for item in items:
        fixtures.setdefault(item.path, set()).update(item.fixturenames)
    items.sort(key=lambda item: ([not slow & fixtures[item.path] for slow in SLOW_FIXTURES], item.path))
