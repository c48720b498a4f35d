"""What a stolen session can't do, and what the log says of signing in."""

import logging
import time
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.utils.timezone import now

from accounts.models import Token
from tests.accounts.visitors import PASSWORD, Visitor, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def asha(monkeypatch):
    """A member who signed in an hour ago."""
    with monkeypatch.context() as earlier:
        then = time.time() - 3600
        earlier.setattr(time, "time", lambda: then)
        member("Asha")
        (visitor := Visitor()).sign_in("asha")
    return visitor


@pytest.mark.parametrize(
    ("page", "form", "made"),
    [
        ("/tokens/", {}, Token),
        ("/accounts/email/", {"action_add": "", "email": "thief@example.org"}, EmailAddress),
    ],
)
def test_a_new_way_in_takes_the_password_again(asha, page, form, made):
    assert asha.post(page, form).url.startswith("/accounts/reauthenticate/")
    assert not made.objects.exists()
    asha.post("/accounts/reauthenticate/", {"password": PASSWORD})
    asha.post(page, form)
    assert made.objects.exists()


def test_seeing_and_revoking_tokens_takes_no_password(asha):
    assert asha.get("/tokens/").status_code == 200
    assert asha.post("/tokens/", {"revoke": 1}).url == "/tokens/"


def test_the_log_tells_of_sign_ins_and_repeats_nothing_that_was_typed(caplog):
    number, visitor = member("Asha").player.pk, Visitor()
    caplog.clear()
    with caplog.at_level(logging.INFO, "accounts"):
        visitor.sign_in("asha", "wrong"), visitor.sign_in("asha")
        new = {"password1": "a pure sequence", "password2": "a pure sequence"}
        visitor.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
        visitor.post("/accounts/reauthenticate/", {"password": new["password1"]})
        visitor.post("/tokens/", {"label": "my bot"})
        visitor.post("/accounts/email/", {"action_add": "", "email": "asha@example.org"})
    assert caplog.messages == [
        "A wrong username or password was given",
        f"Player {number} signed in",
        f"Player {number} changed their password",
        f"Player {number} made a token",
        f"Player {number} added an e-mail address",
    ]


def test_a_session_lasts_a_day_until_it_is_somebodys():
    def days(visitor):
        return round(
            (Session.objects.get(pk=visitor.session.session_key).expire_date - now()) / timedelta(days=1)
        )

    visitor = Visitor()
    visitor.get("/accounts/2fa/webauthn/login/", headers={"Accept": "application/json"})
    assert (days(visitor), days(visitor.join("Asha"))) == (1, 400)


def test_signing_in_leads_on_to_no_other_host(settings):
    settings.ALLOWED_HOSTS = ["testserver", "localhost"]
    member("Asha")
    for wanted, reached in (("http://localhost/x", "/"), ("/wallet/", "/wallet/")):
        answer = Visitor().post("/accounts/login/", {"login": "asha", "password": PASSWORD, "next": wanted})
        assert answer.url == reached
