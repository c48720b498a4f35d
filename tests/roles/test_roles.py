"""Every route and socket, in every role. routes.txt says what each must answer."""

import json
from random import Random
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from websockets.exceptions import InvalidStatus

from games.live import routing
from tests.harness import Socket
from tests.roles.cast import PRIVATE, ROLES, Cast
from tests.roles.rows import REQUESTS, ROWS, SOCKETS

SIGN_IN_PAGES = ("/join/", "/accounts/login/", "/admin/login/")
STRANGERS = ("anonymous", "guest", "outsider")
GIVEN_ON_PURPOSE = ("$invitation/", "$results/", "$season/", "$share/", "$feed/")


def views(patterns, start=""):
    for each in patterns:
        route = start + str(each.pattern).removeprefix("^")
        if isinstance(each, URLResolver):
            yield from views(each.url_patterns, route)
        else:
            yield route, each.callback


def methods_of(view):
    """An API's view names its methods. For a page, any one row will do."""
    api_view = getattr(view, "cls", None)
    names = [name.upper() for name in ("get", "post", "put", "patch", "delete") if hasattr(api_view, name)]
    return names or [None]


def every_role(row):
    return ROLES


def one_for_each_success(row):
    """And every role that is refused, or is kept from something private that another sees."""
    alike = {}
    for role, answer in zip(ROLES, row.answers, strict=True):
        succeeds = answer.startswith(("2", "3")) and f"{answer}*" not in row.answers
        alike.setdefault(answer if succeeds else role, []).append(role)
    return [Random(row.method + row.address).choice(roles) for roles in alike.values()]


def differences(rows, answer_of, roles_for=every_role):
    """Rows as they would have to read, with a dash for a role that wasn't asked."""
    found = []
    for row in rows:
        got = {role: answer_of(row, role) for role in roles_for(row)}
        if any(answer != row.answers[ROLES.index(role)] for role, answer in got.items()):
            found.append(f"{' '.join(got.get(role, '-') for role in ROLES)} {row.method} {row.address}")
    return found


def marked(answer, text):
    return f"{answer}*" if PRIVATE in text else str(answer)


def test_every_route_and_socket_is_listed(db):
    names = Cast().names
    listed = set()
    for row in REQUESTS:
        route = resolve(urlsplit(row.filled(names)[0]).path).route
        listed |= {(route, row.method), (route, None)}
    routes = views(get_resolver().url_patterns)
    assert {(route, method) for route, view in routes for method in methods_of(view)} - listed == set()
    addresses = [row.filled(names)[0].removeprefix("/") for row in SOCKETS]
    for each in routing.application.routes:
        assert any(each.pattern.match(address) for address in addresses), each


def test_the_list_shows_strangers_nothing_private_unless_they_were_given_its_link():
    for row in ROWS:
        if not any(key in row.address for key in GIVEN_ON_PURPOSE):
            assert not [role for role in STRANGERS if "*" in row.answers[ROLES.index(role)]], row


@pytest.mark.any_database
@pytest.mark.parametrize(
    "roles_for", [one_for_each_success, pytest.param(every_role, marks=pytest.mark.long)]
)
def test_each_role_gets_its_answer_from_each_route(db, roles_for):
    cast = Cast()
    cookies = dict.fromkeys(ROLES, "")
    for role, (_token, session) in json.loads(cast.logins())["logins"].items():
        cookies[role] = f"{settings.SESSION_COOKIE_NAME}={session}"
    client = Client(raise_request_exception=False)

    def answer_of(row, role):
        address, body = row.filled(cast.names)
        client.cookies.clear()
        client.cookies.load(cookies[role])
        as_json = {"content_type": "application/json"} if address.startswith("/api/") else {}
        with transaction.atomic():
            if row.method == "GET":
                answer = client.get(address)
            else:
                answer = getattr(client, row.method.lower())(address, body, **as_json)
            text = answer.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        to_sign_in = urlsplit(answer.get("Location", "")).path in SIGN_IN_PAGES
        return marked("in" if to_sign_in else answer.status_code, text)

    assert differences(REQUESTS, answer_of, roles_for) == []


@pytest.mark.parametrize("by", ["token", "cookie"])
def test_each_role_gets_its_answer_from_each_socket(cast_site, by):
    site, names, logins = cast_site

    def answer_of(row, role):
        headers = {"Origin": site.url}
        if role in logins:
            token, session = logins[role]
            cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}", **headers}
            headers = cookie if by == "cookie" else {"Authorization": f"Token {token}"}
        try:
            socket = Socket(site.url.replace("http", "ws") + row.filled(names)[0], additional_headers=headers)
        except InvalidStatus as refusal:
            return str(refusal.response.status_code)
        first = socket.wait_frame(lambda frame: frame["type"] in ("state", "error"))
        answer = "view" if first["type"] == "state" else socket.wait_closed()
        socket.close()
        return marked(answer, json.dumps(socket.frames))

    assert differences(SOCKETS, answer_of) == []
