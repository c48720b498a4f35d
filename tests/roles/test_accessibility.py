"""Every page in routes.txt, in a browser on the smallest screen, as the role that sees the most of it."""

import pytest
from django.conf import settings

from tests.browser.axe import faults_of
from tests.harness.samples import drawn
from tests.roles.cast import ROLES
from tests.roles.rows import REQUESTS

FULLEST_FIRST = ("host", "club admin", "moderator", "guest", "anonymous")
# The page for trying the API is Swagger UI's own. The others are a script, JSON and parts of pages.
NOT_OUR_PAGES = ("/api/", "/admin/jsi18n/", "/rules/pictures/", "/rules/ranking/", "/recipes/try/")


def pages():
    for row in REQUESTS:
        path = row.address.partition("?")[0]
        if row.method == "GET" and path.endswith("/") and not path.startswith(NOT_OUR_PAGES):
            able = (role for role in FULLEST_FIRST if row.answers[ROLES.index(role)].startswith("200"))
            if role := next(able, None):
                yield role, row


@pytest.mark.parametrize(
    ("language", "scheme", "share"),
    [
        ("hi", "dark", 0.15),
        pytest.param("hi", "dark", 1, marks=pytest.mark.long),
        pytest.param("hi", "light", 0.25, marks=pytest.mark.long),
        pytest.param("ur", "light", 1, marks=pytest.mark.long),
        pytest.param("en", "dark", 0.25, marks=pytest.mark.long),
        pytest.param("en", "light", 1, marks=pytest.mark.long),
    ],
)
def test_every_page_passes_axe_and_fits_the_screen(cast_site, new_page, language, scheme, share):
    site, names, logins = cast_site
    looks = {"viewport": {"width": 320, "height": 640}, "color_scheme": scheme, "reduced_motion": "reduce"}
    page, faults = new_page(**looks, locale=f"{language}-IN", base_url=site.url), []
    visited = [(role, row) for role, row in pages() if drawn(share, language, row.address)]
    for role, row in visited:
        page.context.clear_cookies()
        if role in logins:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": logins[role][1], "url": site.url}
            page.context.add_cookies([cookie])
        assert page.goto(row.filled(names)[0]).status == 200, row
        in_english = language == "ur" and row.address.startswith("/admin/")
        assert page.locator("html").get_attribute("lang") == ("en" if in_english else language), row
        if page.locator("#status").count():
            page.locator("body[data-ready]").wait_for(state="attached")
        faults += faults_of(page)
    assert len(visited) > 60 * share
    assert faults == []
