"""A game night's pages: planning it, its one link, and the buttons of its players and its host."""

from collections.abc import Callable
from datetime import timedelta

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs.rights import admin_membership
from accounts.models import Player
from accounts.viewers import player_of, viewer_of
from games.actions.nights import entries, hosting, planning
from games.community import calendar_file
from games.community.forms import NightForm
from games.community.page_tools import attempt, no_such_button, number_in, share
from games.community.results import board_of
from games.engine import Rules
from games.models import Night
from games.pages import invitations
from games.pages.naming import ask_name, player_for
from games.pages.serving import form_page, page, posted, refusal_into
from games.reading import nights as reading
from games.reading.entry import night_with_code


@page
def new_night(request: HttpRequest) -> HttpResponse:
    later = timezone.now() + timedelta(minutes=75)
    on_the_half_hour = later.replace(minute=later.minute // 30 * 30, second=0, microsecond=0)
    draft = Night(starts_at=on_the_half_hour, rules=Rules(10))
    if code := request.GET.get("club"):
        club = admin_membership(code, player_of(request)).club
        draft.club, draft.by_link = club, False
        draft.rules, draft.variants = Rules.from_json(club.rules), club.variants
        draft.chips = 100 * draft.rules.boot
    form = NightForm(posted(request), draft)
    ask_name(request, form)
    return _form_page(
        request,
        form,
        lambda: planning.plan_night(player_for(request, form), club=draft.club, **form.settings()),
    )


@page
def edit_night(request: HttpRequest, code: str) -> HttpResponse:
    night, host = night_with_code(code, viewer_of(request)), player_of(request)
    hosting.require_host(night, host)
    form = NightForm(posted(request), night)
    return _form_page(request, form, lambda: planning.change_night(night, host, **form.settings()))


def _form_page(request: HttpRequest, form: NightForm, save: Callable[[], Night]) -> HttpResponse:
    if form.is_valid():
        with refusal_into(form):
            return redirect("night", save().code)
    return form_page(request, "community/night_form.html", form, night=form.night)


@page
@ensure_csrf_cookie
def night_page(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_of(request)
    night = night_with_code(code, viewer)
    form = forms.Form(posted(request))
    ask_name(request, form)
    if form.is_valid():
        return attempt(request, lambda: entries.enter(night, player_for(request, form)), request.path)
    text = _("Come to our Teen Patti night: %(night)s") % {"night": night.name}
    link = share(request, reverse("night", args=[night.code]), text)
    may_host = viewer is not None and reading.may_host(night, viewer)
    context = {
        **board_of(night, viewer, whole="all" in request.GET),
        "you": viewer and reading.own_entry(night, viewer),
        "may_host": may_host,
        "in_club": viewer and night.club and night.club.members.filter(player=viewer).exists(),
        "tables": night.tables.filter(closing=False).order_by("number").values("code", "number"),
        "link": link,
        "preview": invitations.preview(request) | {"title": text, "url": link["url"]},
    }
    return form_page(request, "community/night.html", form, **context)


@page
@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    night = night_with_code(code, viewer_of(request))
    link = _link_to(request, night)
    return render(request, "community/night_screen.html", {**board_of(night, most=40), "link": link})


@page
@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    night = night_with_code(code, viewer_of(request))
    return invitations.qr_image(_link_to(request, night))


@page
@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    night = night_with_code(code, viewer_of(request))
    link = _link_to(request, night)
    headers = {"Content-Disposition": 'attachment; filename="teen-patti-night.ics"'}
    return HttpResponse(calendar_file.of(night, link), "text/calendar; charset=utf-8", headers=headers)


@page
@require_safe
def entrant_page(request: HttpRequest, code: str, player: int) -> HttpResponse:
    night = night_with_code(code, viewer_of(request))
    hosting.require_host(night, player_of(request))
    row = next((row for row in reading.standings(night) if row.player == player), None)
    if row is None:
        raise hosting.no_entrant()
    tables = night.tables.filter(closing=False).order_by("number").values_list("number", flat=True)
    context = {"night": night, "row": row, "tables": [number for number in tables if number != row.table]}
    return render(request, "community/entrant.html", context)


@page
@require_POST
def act(request: HttpRequest, code: str, deed: str) -> HttpResponse:
    night = night_with_code(code, viewer_of(request))
    return attempt(
        request, _deed(request, night, player_of(request), deed), reverse("night", args=[night.code])
    )


def _deed(request: HttpRequest, night: Night, player: Player, deed: str) -> Callable[[], object]:
    def number(name: str) -> int:
        return number_in(request, name)

    deeds: dict[str, Callable[[], object]] = {
        "withdraw": lambda: entries.withdraw(night, player),
        "rebuy": lambda: entries.rebuy(night, player),
        "start": lambda: hosting.start_now(night, player),
        "postpone": lambda: planning.postpone(night, player, number("minutes") * 60),
        "pause": lambda: hosting.set_paused(night, player, True),
        "resume": lambda: hosting.set_paused(night, player, False),
        "extend": lambda: hosting.extend(night, player, number("minutes") * 60),
        "end": lambda: hosting.end(night, player),
        "remove": lambda: hosting.remove_entrant(night, player, number("player")),
        "move": lambda: hosting.move_entrant(night, player, number("player"), number("table")),
    }
    if deed not in deeds:
        raise no_such_button()
    return deeds[deed]


def _link_to(request: HttpRequest, night: Night) -> str:
    return invitations.public_url(request, reverse("night", args=[night.code]))
