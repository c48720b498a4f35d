"""pytest's fixtures for real sites. A failed test's report carries the logs of the sites that it used."""

from contextlib import ExitStack
from itertools import dropwhile

import pytest

from tests.harness.needs import Missing, need, skip_or_fail
from tests.harness.sites import EmbeddedSite, HostedSite, Site


@pytest.fixture(scope="session")
def _shared_site():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def site(_shared_site):
    """A running embedded site that tests share: use your own players and tables, and don't stop it."""
    return _shared_site.enter_context(EmbeddedSite())


@pytest.fixture(scope="module", autouse=True)
def _no_site_past_its_last_use(request, _shared_site):
    """Even an idle site keeps its clock, and most files come after the last that needs one."""
    to_come = dropwhile(lambda item: item.path != request.path, request.session.items)
    if not any("site" in item.fixturenames for item in to_come):
        _shared_site.close()


@pytest.fixture
def own_site():
    """A running embedded site for one test, which may do anything to it."""
    with EmbeddedSite() as running:
        yield running


@pytest.fixture(scope="module")
def _hosted_site():
    need("postgres"), need("redis")
    with HostedSite(webs=2, workers=1) as running:
        yield running


@pytest.fixture
def hosted_site(_hosted_site):
    """Two web processes and a worker, shared by a module. What a test kills is back for the next."""
    site = _hosted_site
    for part in (site.postgres, site.redis, *site.webs, *site.workers):
        part.resume()
    site.start()
    for web in site.webs:
        web.wait_ready()
    yield site
    while site.players:
        site.players.pop().close()


@pytest.fixture
def make_site(request):
    """`make_site(hosted=False, start=True, **options)`: any number of sites, thrown away after the test."""
    with ExitStack() as stack:

        def make(hosted=False, start=True, **options):
            if hosted:
                need("postgres"), need("redis")
            made = HostedSite(**options) if hosted else EmbeddedSite(**options)
            stack.callback(made.remove)
            request.node.funcargs[made.folder.name] = made
            return made.start() if start else made

        yield make


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Whichever way a test comes to want a missing program, it is skipped with the advice."""
    try:
        return (yield)
    except Missing as missing:
        skip_or_fail(str(missing))


pytest_runtest_setup = pytest_runtest_call


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        used = {
            value for value in (getattr(item, "funcargs", None) or {}).values() if isinstance(value, Site)
        }
        for each in used:
            for part in each.webs + each.workers:
                report.sections.append((part.log_path.name, part.log()[-3000:]))
    return report
