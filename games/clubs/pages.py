"""A club's pages: the list of one's own, the club itself, its settings, and the ways in."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import news
from accounts.clubs import joining
from accounts.clubs.models import Club, Invitation, Member
from accounts.clubs.rights import FormerMember, admin_membership, membership
from accounts.direction import fenced
from accounts.guests import create_guest
from accounts.refusals import Missing
from accounts.viewers import player_of, viewer_of
from accounts.wallets import holdings
from games.clubs import changes
from games.clubs import overview as reading
from games.clubs.forms import ClubForm
from games.clubs.season_pages import seasons_on_club_page
from games.engine import Rules
from games.http import invitations
from games.http.buttons import attempt
from games.http.game_names import offered_house_games
from games.http.naming import ask_name, player_for
from games.http.numbers import typed_number
from games.http.pages import form_page, page, posted, refusal_into
from games.http.paging import page_of
from games.http.table_cards import cards_of
from games.http.tickets import follow, is_refresh, shared
from games.models import Table
from games.nights.standings import latest_nights
from games.tables.lobby import tables_of_club
from games.tables.seats.appearance import change_look

PAST_NIGHTS_A_PAGE = 10
ROWS_A_PAGE = 25
TABLES_A_PAGE = 12


@page
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player = viewer_of(request)
    context: dict[str, object] = {}
    if player:
        nights = latest_nights(player)
        context = {
            "clubs": reading.clubs_of(player),
            "coming": page_of(request, nights.filter(ended_at=None).reverse(), "coming", ROWS_A_PAGE),
            "past": page_of(request, nights.exclude(ended_at=None), "nights", ROWS_A_PAGE),
        }
    return render(request, "clubs/overview.html", context)


@page
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request))
    ask_name(request, form)
    if form.is_valid():
        with refusal_into(form):
            return redirect(
                "club_manage", changes.found_club(player_for(request, form), **form.settings()).code
            )
    return form_page(request, "clubs/club_form.html", form)


@page
def club_settings(request: HttpRequest, code: str) -> HttpResponse:
    admin = admin_membership(code, player_of(request))
    form = ClubForm(posted(request), admin.club)
    if form.is_valid():
        with refusal_into(form):
            changes.change_club(admin.club, admin.player, **form.settings())
            messages.success(request, _("Saved. Tables that are open keep their rules."))
            return redirect("club", admin.club.code)
    return form_page(request, "clubs/club_form.html", form, club=admin.club)


@page
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    player = player_of(request)
    try:
        own = membership(code, player)
    except Missing as refusal:
        club = joining.club_at_the_door(code, player)
        if request.method == "POST":
            return attempt(request, lambda: joining.ask_to_join(code, player), request.path)
        asked = club.requests.filter(player=player).exists()
        context = {"club": club, "asked": asked, "is_former": isinstance(refusal, FormerMember)}
        return render(request, "clubs/club_door.html", context)
    return _members_page(request, own)


def _members_page(request: HttpRequest, own: Member) -> HttpResponse:
    club = own.club
    tables = page_of(request, tables_of_club(club), "tables", TABLES_A_PAGE)
    context = {
        "club": club,
        "own": own,
        "chips": holdings(club.book_id, [own.player_id]).get(own.player_id, 0),
        "member_count": club.members.count(),
        "house_games": offered_house_games() if club.house_games else [],
        "game": invitations.game_of(
            Table(rules=Rules.from_json(club.rules), variants=club.variants, goes_round=club.goes_round)
        ),
        "tables": tables,
        "table_cards": cards_of(tables.rows, own.player),
        "asking": club.requests.count() if own.is_admin else 0,
        "news": follow(request, news.club(club.pk)),
    }
    if not is_refresh(request):
        context |= _lists(request, own)
    return render(request, "clubs/club.html", context)


def _lists(request: HttpRequest, own: Member) -> dict[str, Any]:
    club, period, sought = own.club, request.GET.get("period", ""), sought_member(request)
    period = period if period in reading.PERIODS else "week"
    before = typed_number(request.GET.get("before", "")[:15])
    grants = reading.grants_of(club, before)
    ranked = shared(request, (club.code, period), lambda: reading.standings(club, period))
    standings = page_of(request, ranked, "standings", ROWS_A_PAGE)
    wanted = {row.player for row in standings} | {own.player_id}
    return {
        "coming": page_of(request, reading.coming_nights(club), "coming", ROWS_A_PAGE),
        "past": page_of(request, reading.past_nights(club), "nights", PAST_NIGHTS_A_PAGE),
        "league": seasons_on_club_page(request, club, own.player_id),
        "period": period,
        "periods": {"week": _("This week"), "month": _("This month"), "all": _("All time")},
        "standings": standings,
        "rows": [row for row in ranked if row.player in wanted],
        "members": page_of(request, reading.MembersWithChips(club, sought), "members", ROWS_A_PAGE),
        "sought": sought,
        "grants": grants,
        "before": before,
        "older": grants[-1].pk if grants and club.grants.filter(pk__lt=grants[-1].pk).exists() else None,
    }


def sought_member(request: HttpRequest) -> str:
    return request.GET.get("member", "")[:100].strip()


@page
def invitation_page(request: HttpRequest, key: str) -> HttpResponse:
    """Only the button spends it, since chat apps fetch a link for its preview."""
    invitation, viewer = joining.invitation_with(key), viewer_of(request)
    club = invitation.club
    if viewer and club.members.filter(player=viewer).exists():
        return redirect("club", club.code)
    joining.require_valid(invitation, viewer)
    form = forms.Form(posted(request))
    if not invitation.name:
        ask_name(request, form)
    if form.is_valid():
        with refusal_into(form):
            if invitation.name:
                _accept_personal_link(request, invitation)
            else:
                joining.accept(key, player_for(request, form))
            return redirect("club", club.code)
    preview = invitations.preview(request) | {
        "title": invitation_text(club),
        "url": invitations.public_url(request, request.path),
    }
    context = {"club": club, "preview": preview, "name": invitation.name}
    return form_page(request, "clubs/invitation.html", form, **context)


def _accept_personal_link(request: HttpRequest, link: Invitation) -> None:
    """It signs in only a player whom it has just made, so it can open nobody's account."""
    viewer = viewer_of(request)
    with transaction.atomic():
        player = viewer or create_guest(link.name)
        joining.accept(link.key, player)
    if not viewer:
        login(request, player)
    elif "rename" in request.POST:
        change_look(player, link.name, player.avatar)
    messages.success(request, _("You are in the club, as %(name)s.") % {"name": fenced(player.name)})


def invitation_text(club: Club) -> str:
    return _("Join our Teen Patti club: %(club)s") % {"club": fenced(club.name)}
