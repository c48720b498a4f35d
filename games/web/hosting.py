"""The host's pages: opening a table, and changing its rules."""

from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import wallets
from accounts.models import Player
from accounts.refusals import Forbidden, Refused
from accounts.viewers import viewer_of
from games.engine import Rules
from games.engine.catalog import DEFAULT_GAME
from games.engine.house.game import HOUSE_GAMES
from games.engine.house.rules import HouseRules
from games.http.game_names import game_json
from games.http.house_forms import HouseRulesForm, NewHouseTableForm
from games.http.naming import ask_name, player_for
from games.http.new_table_form import NewTableForm
from games.http.pages import form_page, page, posted, refusal_into, refusal_page
from games.http.ready_made import last_choice, remember
from games.http.table_forms import RulesForm
from games.http.voice_link import voice_page
from games.models import Table
from games.tables import hosting
from games.tables.matchmaking import sit_with_the_usual
from games.tables.offered import require_offered
from games.web.table import JUST_OPENED, at_table


@page
def new_table(request: HttpRequest) -> HttpResponse:
    game = HOUSE_GAMES.get(request.GET.get("game", ""))
    form: NewHouseTableForm | NewTableForm
    if game:
        require_offered(game.key)
        form = NewHouseTableForm(posted(request), game, last_choice(request, game.key, game.read_rules))
    else:
        form = NewTableForm(posted(request), last_choice(request, DEFAULT_GAME))
    form.initial["variant"] = request.GET.get("variant") or form.initial.get("variant")
    ask_name(request, form, first=True)
    if form.is_valid():
        with refusal_into(form):
            return redirect("table", _open(request, form).code)
    if game:
        return form_page(request, "games/house_form.html", form, game=game_json(game.key))
    balance = wallets.funds(viewer).balance if (viewer := viewer_of(request)) else settings.STARTING_CHIPS
    return form_page(request, "games/new_table.html", form, balance=balance)


def _open(request: HttpRequest, form: NewHouseTableForm | NewTableForm) -> Table:
    host, chosen = player_for(request, form), form.settings()
    table = hosting.open_table(host, **_game_of(form), **chosen)
    kept = {key: chosen[key] for key in form.REMEMBERED if chosen.get(key) is not None}
    remember(request, table.game, kept | _game_of(form))
    if form.cleaned_data["plays"]:
        try:
            sit_with_the_usual(table, host)
            request.session[JUST_OPENED] = table.code
        except Refused as refusal:  # the table stands, and its page offers the way to a seat
            messages.error(request, refusal.message)
    return table


@at_table
def change_rules(request: HttpRequest, table: Table) -> HttpResponse:
    host = request.user
    if not isinstance(host, Player) or table.host_id != host.pk:
        refusal = Forbidden("not_host", _("Only the table's host can change its rules."))
        return refusal_page(request, refusal, _("You can read the rules in force at the table itself."))
    form: HouseRulesForm | RulesForm
    if isinstance(table.rules, HouseRules):
        form = HouseRulesForm(posted(request), HOUSE_GAMES[table.game], table.rules)
    else:
        assert isinstance(table.rules, Rules)
        form = RulesForm(posted(request), table.rules, table.variants, table.seat_count, table.goes_round)
    if form.is_valid():
        with refusal_into(form):
            hosting.change_rules(table, host, **_game_of(form))
            return redirect("table", table.code)
    if isinstance(form, HouseRulesForm):
        return form_page(request, "games/house_form.html", form, table=table, game=game_json(table.game))
    in_hand = table.running is not None and table.seats.filter(player=host).exists()
    return form_page(request, "games/change_rules.html", form, table=table, in_hand=in_hand)


@at_table
def voice_link(request: HttpRequest, table: Table) -> HttpResponse:
    host = request.user
    if not isinstance(host, Player) or table.host_id != host.pk:
        raise Forbidden("not_host", _("Only the table's host can do this."))
    pin = partial(hosting.pin_voice_link, table, host)
    return voice_page(request, table.voice_link, pin, reverse("table", args=[table.code]))


def _game_of(form: forms.Form) -> dict[str, Any]:
    return {
        key: form.cleaned_data[key] for key in ("rules", "variants", "goes_round") if key in form.cleaned_data
    }
