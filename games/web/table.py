"""A table's address: its invitation, "is this you?", the table itself, its shared screen and its QR code."""

from collections.abc import Callable
from functools import cache, wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts import news
from accounts.characters import CHARACTERS, STYLES
from accounts.models import Player
from accounts.refusals import Refused
from accounts.viewers import viewer_of
from games.http import invitations
from games.http.game_names import game_json
from games.http.house_rules import house_rules_json, variants_json
from games.http.naming import name_page
from games.http.numbers import typed_number
from games.http.pages import page
from games.http.tickets import follow
from games.models import Seat, Table
from games.tables.lobby import table_with_code
from games.tables.seats import claims
from games.tables.state.names import called_among

# The session remembers the last few seats that its player was asked about, so as to ask only once.
ASKED = "asked_about_seats"
MOST_ASKED = 20
# The code of the table whose host is on their way to it, and is to find the invitation open.
JUST_OPENED = "just_opened"


def at_table(view: Callable[[HttpRequest, Table], HttpResponse]) -> Callable[..., HttpResponse]:
    """Turns the code in the address, in any letter case, into its table."""

    @page
    @wraps(view)
    def by_code(request: HttpRequest, code: str) -> HttpResponse:
        return view(request, table_with_code(code, viewer_of(request)))

    return by_code


@at_table
@ensure_csrf_cookie
def table_page(request: HttpRequest, table: Table) -> HttpResponse:
    address = reverse("table", args=[table.code])
    if not isinstance(request.user, Player):
        return name_page(request, address, table)
    if request.method == "POST" or request.path != address:
        return redirect(address)
    if seat := _seat_to_ask_about(request, table, request.user):
        return _is_this_you(request, table, seat, request.user)
    return _table(request, table, request.user.pk)


@at_table
@require_safe
def screen(request: HttpRequest, table: Table) -> HttpResponse:
    return _table(request, table, None)


@at_table
@require_safe
def qr_code(request: HttpRequest, table: Table) -> HttpResponse:
    return invitations.qr_image(_invitation(request, table))


@at_table
def answer_is_this_you(request: HttpRequest, table: Table) -> HttpResponse:
    player = request.user
    if isinstance(player, Player) and (seat := _seat_to_ask_about(request, table, player)):
        # The question may have been about another seat, whose holder has left since.
        if typed_number(request.POST.get("seat", "")) != seat.number:
            return redirect("table", table.code)
        if request.POST.get("answer") == "yes":
            try:
                claims.claim_seat(table, player, seat.number)
            except Refused as refusal:
                return _is_this_you(request, table, seat, player, refusal)
        request.session[ASKED] = [*request.session.get(ASKED, []), seat.pk][-MOST_ASKED:]
    return redirect("table", table.code)


def _is_this_you(
    request: HttpRequest, table: Table, seat: Seat, player: Player, refusal: Refused | None = None
) -> HttpResponse:
    seated = [each.player for each in table.seats.select_related("player")]
    now, then = ({} if table.listed else called_among(people) for people in (seated, [*seated, player]))
    names = {"holder": now.get(seat.player.name, seat.player.name), "own": then.get(player.name, player.name)}
    context = {"table": table, "seat": seat, "refusal": refusal, **names}
    return render(request, "games/is_this_you.html", context, status=refusal.status if refusal else 200)


def _seat_to_ask_about(request: HttpRequest, table: Table, player: Player) -> Seat | None:
    if table.night_id or table.closing or table.host_id == player.pk:
        return None
    if table.seats.filter(player=player).exists():
        return None
    seat = claims.namesake_seat(table, player.typed_key)
    if (
        seat is None
        or seat.pk in request.session.get(ASKED, [])
        or table.visitors.filter(player=player).exists()
    ):
        return None
    return seat


def _home_of(table: Table) -> str:
    if table.night:
        return reverse("night", args=[table.night.code])
    return reverse("club", args=[table.club.code]) if table.club else reverse("home")


def _invitation(request: HttpRequest, table: Table) -> str:
    """A night gives out its seats itself, so friends are sent to its own page."""
    if table.night_id:
        return invitations.public_url(request, _home_of(table))
    return invitations.link_to(request, table)


@cache
def _words(game: str, language: str) -> dict[str, object]:
    """Hundreds of translations, and a night's crowd asks for them all at once."""
    return {"game": game_json(game), "variants": variants_json(), "house_rules": house_rules_json()}


def _table(request: HttpRequest, table: Table, player_id: int | None) -> HttpResponse:
    config: dict[str, object] = {
        "code": table.code,
        "player": player_id,
        "screen": player_id is None,
        "share": {"url": _invitation(request, table), "loopback_only": settings.LOOPBACK_ONLY},
        "home_url": _home_of(table),
        "qr_url": reverse("table_qr", args=[table.code]),
        **_words(table.game, get_language()),
    }
    if player_id and request.session.get(JUST_OPENED) == table.code:
        config["invite"] = bool(request.session.pop(JUST_OPENED))
    if table.night_id and player_id:
        config["news"] = follow(request, news.entry(table.night_id, player_id))
    if table.night and table.night.bots:
        config["styles"] = {name: "{}: {}".format(*STYLES[style]) for name, style in CHARACTERS.items()}
        config["may_pause"] = player_id == table.night.host_id
    return render(request, "games/table.html", {"table": table, "config": config})
