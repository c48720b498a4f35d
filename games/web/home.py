"""The home page: what is mine now, the wall of games, the open tables, and finding a table by its code."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import news
from accounts.models import Player
from accounts.refusals import Missing, Refused
from accounts.viewers import viewer_of
from games.clubs.overview import clubs_of
from games.engine.catalog import DEFAULT_GAME
from games.http import invitations
from games.http.naming import ask_name, ask_name_page, name_after_tap, player_for
from games.http.pages import page, posted, refusal_into
from games.http.paging import page_of
from games.http.table_cards import cards_of
from games.http.tickets import follow, is_refresh
from games.ladder.progress import progress_of
from games.models import Table
from games.tables import lobby, matchmaking
from games.tables.seats import bots
from games.tables.who_may_see import nights_of
from games.web import quick_seat
from games.web.lobby import WishForm
from games.web.wall import WallForm, tiles

_CODE_IN_LINK = re.compile(r"/t/(\w+)")
# Of the tables that a host opened and doesn't sit at, the newest few are enough.
MOST_UNSEATED = 3
MOST_IN_CLUBS = 4
MOST_NIGHTS = 3
TABLES_A_PAGE = 20


@page
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _page(request)


@page
def play_now(request: HttpRequest) -> HttpResponse:
    """A tap on the wall. A visitor gives their name first, on a page that carries their choice."""
    choice = {
        key: sent for key in WallForm.base_fields if (sent := (posted(request) or request.GET).get(key))
    }
    if request.method != "POST":
        if request.user.is_authenticated or not choice:
            return redirect("home")
        return _name_page(request, forms.Form(), choice)
    if not (request.user.is_authenticated or "player_name" in request.POST) and "game" in choice:
        return redirect(reverse("play_now", query=choice))
    if "game" in choice and (viewer := viewer_of(request)):
        quick_seat.leave_idle_bots(viewer)
    form = WallForm(request.POST, request)
    ask_name(request, form)
    if form.is_valid():
        with refusal_into(form):
            table = _seat(player_for(request, form), form)
            form.remember()
            return redirect("table", table.code)
    if list(form.errors) == ["player_name"]:
        return _name_page(request, form, choice)
    return _page(request, status=400, errors=form.errors)


def _seat(player: Player, form: WallForm) -> Table:
    game, boot, level = (form.cleaned_data[key] for key in ("game", "boot", "level"))
    level = level or form.initial["level"]
    if not (game or boot or level == quick_seat.PEOPLE):  # the form of version 0.1.0
        return bots.play_now(player, level)
    return quick_seat.take_seat(player, game or "classic", boot or form.usual_boot(), level)


def _name_page(request: HttpRequest, form: forms.Form, choice: dict[str, str]) -> HttpResponse:
    tile = next((it for row in tiles().values() for it in row if it["key"] == choice.get("game")), None)
    return ask_name_page(request, form, then="/", carried=choice, tile=tile)


@never_cache
def find_seat(request: HttpRequest) -> HttpResponse:
    """A visitor gives their name first, on a page that posts back here."""
    if request.method != "POST":
        return redirect("home")
    form = name_after_tap(request)
    if not form.is_valid():
        return ask_name_page(request, form, then="/")
    try:
        table = matchmaking.find_seat(player_for(request, form), WishForm(request.GET).wish(DEFAULT_GAME))
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("home")
    return redirect("table", table.code)


@never_cache
@require_safe
def find_table(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    link = _CODE_IN_LINK.search(typed)
    try:
        table = lobby.table_with_code(link[1] if link else re.sub(r"[\W_]", "", typed), viewer_of(request))
    except Missing as refusal:
        return _page(request, status=404, code=typed, code_error=refusal.message)
    return redirect("table", table.code)


def _page(request: HttpRequest, status: int = 200, **shown: object) -> HttpResponse:
    viewer, wishes = viewer_of(request), WishForm(request.GET)
    tables = page_of(request, lobby.Lobby(wishes.wish()), "tables", TABLES_A_PAGE, reverse("home"))
    context = {
        "preview": invitations.preview(request),
        "wishes": wishes,
        "open_tables": cards_of(tables.rows, None),
        "tables": tables,
        "people": sum(table.playing for table in tables.rows),
        "news": follow(request, news.LOBBY),
    }
    if is_refresh(request):
        return render(request, "games/lobby_alone.html", context)
    context |= {"form": WallForm(None, request), "tiles": tiles(), "rung": progress_of(viewer).next}
    if viewer:
        mine = cards_of(lobby.tables_of(viewer), viewer)
        seated = [card for card in mine if card.stack is not None]
        unseated = [card for card in mine if card.stack is None]
        shown_as_mine = [card.table.pk for card in unseated[:MOST_UNSEATED]]
        in_clubs = lobby.tables_in_clubs_of(viewer).exclude(pk__in=shown_as_mine)
        # A knockout of the ladder is among the tables already.
        nights = nights_of(viewer.pk).filter(ended_at=None, rung=None)
        context |= {
            "my_tables": seated + unseated[:MOST_UNSEATED],
            "club_tables": cards_of(list(in_clubs[:MOST_IN_CLUBS]), None),
            "clubs": clubs_of(viewer),
            "nights": nights.order_by("starts_at")[:MOST_NIGHTS],
        }
    return render(request, "games/home.html", context | shown, status=status)
