"""What the log says of signing in. It names a player by id, and never repeats what was typed."""

import logging
from typing import Any

from allauth.account import signals as account
from allauth.mfa import signals as mfa
from allauth.socialaccount import signals as social
from django.contrib.auth.signals import user_login_failed
from django.dispatch import Signal

from accounts.models import Player

log = logging.getLogger(__name__)

EVENTS: dict[Signal, str] = {
    account.user_logged_in: "signed in",
    account.password_set: "set a password",
    account.password_changed: "changed their password",
    account.password_reset: "reset their password",
    account.email_added: "added an e-mail address",
    account.email_removed: "removed an e-mail address",
    social.social_account_added: "connected the provider",
    social.social_account_removed: "disconnected the provider",
    account.email_changed: "changed their e-mail address",
    mfa.authenticator_added: "added a second factor",
    mfa.authenticator_removed: "removed a second factor",
    mfa.authenticator_reset: "made new recovery codes",
    mfa.authentication_failed: "gave a wrong second factor",
}


def note(player_id: int | None, event: str) -> None:
    log.info("Player %s %s", player_id or "unknown", event)


def _note(signal: Signal, user: Player | None = None, **details: Any) -> None:
    if "sociallogin" in details and user is None:
        user = details["sociallogin"].user
    elif "socialaccount" in details:
        user = details["socialaccount"].user
    kind = f" ({details['authenticator'].type})" if details.get("authenticator") else ""
    note(user.pk if user else None, EVENTS[signal] + kind)


def _note_failure(**details: Any) -> None:
    log.info("A wrong username or password was given")


def keep() -> None:
    for signal in EVENTS:
        signal.connect(_note)
    user_login_failed.connect(_note_failure)
