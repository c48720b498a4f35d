"""The pieces of the site's look that templates share: chips, cards, icons and the scripts' translations."""

from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language, gettext

from accounts.avatars import avatar_url
from accounts.direction import fenced, ranks_in_order
from games.engine.cards import Card
from games.http.card_names import card_name
from games.http.icons import ICONS
from games.http.numbers import grouped
from games.http.script_texts import part_for

register = template.Library()


@register.filter
def chips(amount: object) -> str:
    """100000 as 1,00,000. Like Django's own filters, it leaves a missing value blank."""
    if not isinstance(amount, int):
        return ""
    return fenced(grouped(amount)) if amount < 0 else grouped(amount)


@register.filter
def signed_chips(amount: object) -> str:
    """As `chips`, with a plus before a gain, so that colour is not the only sign."""
    return fenced(f"+{grouped(amount)}") if isinstance(amount, int) and amount > 0 else chips(amount)


@register.filter
def isolated(text: object) -> str:
    """A name for use inside a sentence: escaped, and unable to reorder the words around it."""
    return format_html("<bdi>{}</bdi>", text)


@register.filter
def minutes(seconds: float) -> str:
    """600 as 10, and 90 as 1:30."""
    whole, rest = divmod(round(seconds), 60)
    return f"{whole}:{rest:02}" if rest else str(whole)


@register.filter
def site_of(link: str) -> str:
    """Where a player's link leads, in letters that can't pass for others."""
    return (urlsplit(link).hostname or "").encode("ascii", "backslashreplace").decode()


register.filter("face_url", avatar_url)
register.filter(fenced)
register.filter(ranks_in_order)


@register.simple_tag
def card(code: Card | None, wild: bool = False, unused: bool = False) -> str:
    """One card, drawn by table/cards.css. With no code it lies face down."""
    return _card(code, bool(wild), bool(unused), get_language())


@lru_cache(1024)
def _card(code: Card | None, wild: bool, unused: bool, language: str) -> str:
    """A list of hands has dozens, and naming one takes several translations."""
    if not code:
        back = '<span class="playing-card" role="img" aria-label="{}"><b></b></span>'
        return format_html(back, gettext("Face-down card"))
    return format_html(
        '<span class="playing-card{}" data-suit="{}" role="img" aria-label="{}"><b>{}</b></span>',
        " wild" if wild else " unused" if unused else "",
        code[1],
        card_name(code, wild, unused),
        code[0].replace("T", "10"),
    )


@register.simple_tag
def cards(hand: Sequence[Card | None] | str, wild: Sequence[int] = (), unused: Sequence[int] = ()) -> str:
    """A row of cards, from a list or from "AS KS QS". `wild` and `unused` are indexes into it."""
    codes = hand.split() if isinstance(hand, str) else hand
    drawn = ((card(code, i in (wild or ()), i in (unused or ())),) for i, code in enumerate(codes))
    return format_html('<span class="playing-cards">{}</span>', format_html_join("", "{}", drawn))


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        " pointing" if name in ("next", "back") else "",
        ICONS[name],
    )


@register.simple_tag
def text_catalog(*scripts: str) -> str:
    """The translations for these scripts and their imports, or else for all. English needs none."""
    language = get_language()
    if language.startswith("en"):
        return ""
    # Every module waits for it, the socket's too, and a browser would fetch a deferred script after them all.
    tag = '<script defer fetchpriority="high" src="{}"></script>'
    return format_html(tag, part_for(language, scripts).address)
