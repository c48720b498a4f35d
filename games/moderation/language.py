"""Without a staff catalog the desk is wholly English, since a mixture of directions reads badly."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

View = Callable[[HttpRequest], HttpResponseBase]


@cache
def _has_staff_catalog(language: str) -> bool:
    return Path(settings.LOCALE_PATHS[0], "staff", language).is_dir()


def english_unless_translated(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith("/admin/") and not _has_staff_catalog(translation.get_language()):
            translation.activate(settings.LANGUAGE_CODE)
        return get_response(request)

    return middleware
