"""What a visit leaves behind: a renewed session, the player's choice of language, and nothing in a cache."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import has_vary_header
from django.utils.translation import get_language

from accounts.models import Player

View = Callable[[HttpRequest], HttpResponseBase]


def keep_signed_in(get_response: View) -> View:
    """A guest has nothing but their session, so each day's first visit renews it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        today = timezone.now().date().isoformat()
        session = request.session
        # Only answers that already depend on the session: the others may be cached for everyone.
        if session.accessed and SESSION_KEY in session and session.get("visited") != today:
            session["visited"] = today
        return response

    return middleware


def keep_private(get_response: View) -> View:
    """What depends on who asks stays out of every cache, unless its view has said otherwise."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if has_vary_header(response, "Cookie"):
            response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def remember_language(get_response: View) -> View:
    """Whichever page changes a browser's language, it follows the player to their next sign-in."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        cookie = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
        if cookie and request.user.is_authenticated and cookie.value in dict(settings.LANGUAGES):
            Player.objects.filter(pk=request.user.pk).update(language=cookie.value)
        elif (
            request.method == "POST"
            and get_language() != settings.LANGUAGE_CODE
            and request.user.is_authenticated
            and not request.user.language
        ):
            # Until they choose, notices and mail come in the language that their browser asks for.
            Player.objects.filter(pk=request.user.pk, language="").update(language=get_language())
        return response

    return middleware
