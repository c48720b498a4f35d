"""Every page that has an address, with nasty text in the address and in each field of each of its forms."""

from html.parser import HTMLParser
from itertools import cycle, islice
from urllib.parse import urlencode, urljoin

import pytest
from django.db import connection
from django.test import Client

from tests.fuzz import nasty
from tests.fuzz.world import PART, routes
from tests.harness.samples import drawn

# Django's own admin pages, which only staff reach, trust the ids in these fields.
DJANGO_S_OWN = {"_selected_action", "groups", "permissions", "user_permissions"}
# A long run takes every text to every field on PostgreSQL, which refuses more than SQLite does.
LONG_SHARE = 1 if connection.vendor == "postgresql" else 0.25


def pages():
    return [route for route in routes() if not route.startswith("/api/v1/")]


class Forms(HTMLParser):
    """Each form's method, address, and fields as a browser would send them."""

    def __init__(self, page):
        super().__init__()
        self.found, self.fields, self.select = [], {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.fields = {}
            self.found.append((given.get("method", "get").upper(), given.get("action", ""), self.fields))
        elif tag == "option" and ("selected" in given or not self.fields.get(self.select)):
            self.fields[self.select] = given.get("value") or ""
        elif tag in ("input", "select", "textarea", "button") and given.get("name") not in (
            None,
            "csrfmiddlewaretoken",
        ):
            self.select = name = given["name"]
            if given.get("type") in ("checkbox", "radio") and "checked" not in given:
                self.fields.setdefault(name, None)
            else:
                self.fields[name] = given.get("value") or ("10" if "required" in given else "")


class Walk:
    def __init__(self, world, player):
        self.world, self.client, self.faults = world, Client(raise_request_exception=False), []
        if player:
            self.client.force_login(player)
        self.cookies = self.client.cookies

    def send(self, method, address, fields=""):
        self.client.cookies = self.cookies.copy()
        if method == "GET" and fields:
            address, fields = f"{address.partition('?')[0]}?{fields}", ""
        with self.world.for_one_try():
            answer = self.client.generic(method, address, fields, "application/x-www-form-urlencoded")
        if answer.status_code >= 500:
            self.faults.append(f"{method} {address[-90:]} {fields[-60:]}: {answer.exc_info[1]!r:.200}")
        return answer

    def forms(self):
        seen = set()
        for address in map(self.world.address, pages()):
            page = self.send("GET", address)
            if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
                for method, action, fields in Forms(page.text).found:
                    if (kind := (method, urljoin(address, action), *fields)) not in seen:
                        seen.add(kind)
                        yield method, kind[1], fields


@pytest.mark.parametrize(
    ("share", "tries"),
    [
        (0.3, 1),
        pytest.param(LONG_SHARE, len(nasty.TEXTS), marks=[pytest.mark.long, pytest.mark.timeout(1800)]),
    ],
)
@pytest.mark.parametrize("signed_in", [False, True])
def test_no_text_in_an_address_or_a_form_breaks_a_page(world, signed_in, share, tries):
    texts = cycle(nasty.TEXTS)

    def some_texts(*place):
        return islice(texts, tries if drawn(share, connection.vendor, *place) else 0)

    walk = Walk(world, world.asha if signed_in else None)
    for route in pages():
        walk.send("POST", world.address(route))
        for part in PART.finditer(route):
            for text in some_texts(route, part[0]):
                walk.send("GET", world.address(route[: part.start()] + text + route[part.end() :]))
    forms = list(walk.forms())
    for number, (method, address, fields) in enumerate(forms):
        for name in [each for each in fields if each not in DJANGO_S_OWN]:
            others = urlencode(
                {key: value for key, value in fields.items() if key != name and value is not None}
            )
            for text in some_texts(number, name):
                walk.send(method, address, f"{others}&{name}={text}")
    assert len(forms) > 5
    assert not walk.faults, "\n".join(walk.faults)
