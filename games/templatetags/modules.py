"""Names a page's modules ahead, so that a slow network fetches them side by side, not import by import."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join

from games.http.module_imports import at_once, reached

register = template.Library()


@register.simple_tag
def preload_modules(*entries: str) -> str:
    return _links(entries, static(""))


@cache
def _links(entries: tuple[str, ...], release: str) -> str:
    addresses = ((static(name),) for name in reached(entries, at_once))
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
