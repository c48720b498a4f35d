"""Middleware that sends a visitor to what they lack: a login, an account or a second factor.

It goes by a page's address, so that a page added later is guarded too.
"""

from typing import Any
from urllib.parse import urlencode

from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from allauth.account.utils import get_next_redirect_url
from allauth.mfa import signals
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.viewers import guest_of
from accounts.who_may_join import allows_strangers

# What a closed door leaves open. The API, the metrics and the admin have guards of their own.
PORCH = (
    "/about/",
    "/accounts/",
    "/admin/",
    "/api/",
    "/calendar/",
    "/language/",
    "/learn/",
    "/look/",
    "/manifest.json",
    "/metrics",
    "/notices/stop/",
    "/profile/",
    "/quiz/",
    "/rules/",
    "/service-worker.js",
    "/text/",
)
FACTORS = "/accounts/2fa/"
CREDENTIALS = (
    FACTORS,
    "/accounts/3rdparty/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/password/set/",
    "/accounts/reauthenticate/",
)
SIGNING_IN = {
    "mfa_authenticate",
    "mfa_login_webauthn",
    "mfa_reauthenticate",
    "mfa_reauthenticate_webauthn",
    "socialaccount_login_cancelled",
    "socialaccount_login_error",
}
PROVEN = "second_factor_of"


@receiver([signals.authenticator_used, signals.authenticator_added])
def _note_second_factor(request: HttpRequest, user: Player, **details: Any) -> None:
    request.session[PROVEN] = user.pk


class Guards(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        if name == "admin:login":
            return _admin_login(request)
        if request.path.startswith("/admin/"):
            return None if name == "admin:logout" else _second_factor(request)
        if name == "account_set_password" and request.method == "POST" and _must_confirm(request):
            return redirect(request.path)  # allauth would keep the form, with its password, in the session
        if request.path.startswith(CREDENTIALS) and name not in SIGNING_IN:
            return _member(request) or (_second_factor(request) if _manages_factors(request) else None)
        if not allows_strangers() and not request.path.startswith(PORCH):
            return _member(request)
        return None


def _member(request: HttpRequest) -> HttpResponse | None:
    if not request.user.is_authenticated:
        return _by_way_of("account_login", request.get_full_path())
    return _by_way_of("account_signup", request.get_full_path()) if guest_of(request) else None


def _must_confirm(request: HttpRequest) -> bool:
    return bool(is_reauthentication_required(request, app="allauth.account"))


def _admin_login(request: HttpRequest) -> HttpResponse:
    """The admin's own form knows no second factor and no rate limit, so it is never shown."""
    then = get_next_redirect_url(request) or reverse("admin:index")
    if not isinstance(request.user, Player) or request.user.is_guest:
        return _by_way_of("account_login", then)
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect(then)


def _manages_factors(request: HttpRequest) -> bool:
    """Else a session that has shown no factor could add one of its own, or read the recovery codes."""
    return request.path.startswith(FACTORS) and bool(_factors_of(request))


def _second_factor(request: HttpRequest) -> HttpResponse | None:
    if not (settings.STAFF_NEED_SECOND_FACTOR and request.user.is_staff):
        return None
    factors = _factors_of(request)
    if not factors:
        text = _("Staff need a second factor here. Add an authenticator app or a passkey, then go back.")
        messages.warning(request, text)
        return redirect("mfa_index")
    if request.session.get(PROVEN) == request.user.pk:
        return None
    page = "mfa_reauthenticate" if Authenticator.Type.TOTP in factors else "mfa_reauthenticate_webauthn"
    return _by_way_of(page, request.get_full_path())


def _factors_of(request: HttpRequest) -> set[str]:
    factors = Authenticator.objects.filter(user=request.user).exclude(type=Authenticator.Type.RECOVERY_CODES)
    return set(factors.values_list("type", flat=True))


def _by_way_of(page: str, then: str) -> HttpResponse:
    return redirect(f"{reverse(page)}?{urlencode({'next': then})}")
