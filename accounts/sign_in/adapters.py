"""Where allauth asks the site what to do."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.core.internal import ratelimit
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.limits import callers
from accounts.links import mailed_address
from accounts.mail_direction import with_direction
from accounts.members import enrol
from accounts.models import Player
from accounts.sign_in import letters, visit
from accounts.viewers import guest_of
from accounts.who_may_join import needs_invitation

# An address's count has a lock, and allauth refuses whoever has waited a second for it. A party that
# signs in at once queues there, and hosted, each turn at the lock is several commits long.
ratelimit.CACHE_LOCK_WAIT_TIMEOUT = ratelimit.CACHE_LOCK_TIMEOUT


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not needs_invitation() or visit.welcome_of(request) is not None

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Player:
        typed = form.cleaned_data
        guest = guest_of(request) or typed["name"]
        return enrol(guest, typed["username"], typed["password1"], form.welcome)

    def pre_login(self, request: HttpRequest, user: Player, **details: Any) -> Any:
        refusal = super().pre_login(request, user, **details)
        if not refusal and request.user != user:
            visit.step_aside(request)
        return refusal

    def login(self, request: HttpRequest, user: Player) -> None:
        visit.make_way_for(request, user)
        super().login(request, user)

    def post_login(self, request: HttpRequest, user: Player, **details: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **details)
        visit.speak(response, user.language)
        return response

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        # The password alone, so that a refill or a suspension made meanwhile stands.
        user.save(update_fields=["password"])
        visit.end_recovery(context.request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("profile")

    def is_reauthentication_required(self, **details: Any) -> bool:
        """Someone with neither a password nor a second factor has nothing to be asked for."""
        has_means = self.get_reauthentication_methods(context.request.user)
        return bool(has_means and super().is_reauthentication_required(**details))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return mailed_address(context.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return mailed_address(request, reverse("account_confirm_email", args=[emailconfirmation.key]))

    def render_mail(self, *args: Any, **details: Any) -> EmailMultiAlternatives:
        origin = mailed_address(context.request, "/").removesuffix("/")
        return with_direction(super().render_mail(*args, **details), origin)

    def send_mail(self, template_prefix: str, email: str, details: dict[str, Any]) -> None:
        send = partial(super().send_mail, template_prefix, email, details)
        letters.post(context.request, template_prefix, email, send)

    def validation_error(self, code: str, *details: Any) -> Any:
        """Too many wrong passwords or codes stay in their form, and get the status of every other limit."""
        if code == "too_many_login_attempts" and (caller := callers.current_caller()):
            caller.must_wait = settings.FAILED_LOGIN_SECONDS
        return super().validation_error(code, *details)

    def get_client_ip(self, request: HttpRequest) -> str:
        return callers.address_of(request).partition("/")[0]

    def is_safe_url(self, url: str) -> bool:
        return url_has_allowed_host_and_scheme(url, context.request.get_host())

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """A count of its own. allauth's is shared with second factors, and a reset or a code wipes it.

        Its key also includes the Host header, so each spelling of that would get its own allowance.
        """
        login = str(credentials.get("email", credentials.get("username", ""))).lower()
        self._login_failed_rl_usage = ratelimit.consume(
            request, app="allauth.account", action="wrong_password", key=login
        )
        if not self._login_failed_rl_usage:
            raise self.validation_error("too_many_login_attempts")
