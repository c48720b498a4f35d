"""A game night's pages: planning it, its one link, and what its host sees of an entrant."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.clubs.rights import admin_membership
from accounts.direction import fenced
from accounts.refusals import Forbidden, Refused
from accounts.viewers import player_of, viewer_of
from games.engine import Rules
from games.http import invitations
from games.http.buttons import attempt, share
from games.http.naming import ask_name, player_for
from games.http.pages import form_page, page, posted, refusal_into
from games.http.paging import page_of
from games.http.ready_made import last_choice, remember
from games.http.voice_link import voice_page
from games.models import Night
from games.nights import answers, calendar_file, entries, hosting, planning, repeats
from games.nights import standings as reading
from games.nights.buttons import length_in_words
from games.nights.forms import NightForm
from games.nights.results import board_of, standings_for
from games.notices import dates
from games.tables.who_may_see import night_with_code

TABLES_A_PAGE = 24


@page
def new_night(request: HttpRequest) -> HttpResponse:
    later = timezone.now() + timedelta(minutes=75)
    on_the_half_hour = later.replace(minute=later.minute // 30 * 30, second=0, microsecond=0)
    code = request.GET.get("club")
    last = {} if code else last_choice(request, "night")
    draft = Night(**{"starts_at": on_the_half_hour, "rules": Rules(10), **last})
    if code:
        club = admin_membership(code, player_of(request)).club
        draft.club, draft.by_link = club, False
        draft.rules, draft.variants = Rules.from_json(club.rules), club.variants
        draft.goes_round = club.goes_round
        draft.chips = 100 * draft.rules.boot
    return _planning_page(request, draft)


@page
def same_again(request: HttpRequest, code: str) -> HttpResponse:
    night = night_with_code(code, viewer_of(request))
    return _planning_page(request, Night(**planning.copy_of(night, player_of(request))))


def _planning_page(request: HttpRequest, draft: Night) -> HttpResponse:
    form = NightForm(posted(request), draft)
    ask_name(request, form, first=True)

    def plan() -> Night:
        host = player_for(request, form)
        with transaction.atomic():
            night = planning.plan_night(host, club=draft.club, **form.settings())
            if form.cleaned_data["plays"]:
                entries.enter(night, host)
        if not night.club:
            remember(request, "night", repeats.settings_of(night) | {"rules": night.rules})
        return night

    return _form_page(request, form, plan)


@page
def edit_night(request: HttpRequest, code: str) -> HttpResponse:
    night, host = night_with_code(code, viewer_of(request)), player_of(request)
    hosting.require_host(night, host)
    if request.method != "POST" and night.state != Night.State.COMING:
        return attempt(request, lambda: hosting.require_coming(night), reverse("night", args=[night.code]))
    form = NightForm(posted(request), night)
    return _form_page(request, form, lambda: planning.change_night(night, host, **form.settings()))


@page
def voice_link(request: HttpRequest, code: str) -> HttpResponse:
    night, host = night_with_code(code, viewer_of(request)), player_of(request)
    hosting.require_host(night, host)
    pin = partial(hosting.pin_voice_link, night, host)
    return voice_page(request, night.voice_link, pin, reverse("night", args=[night.code]))


def _form_page(request: HttpRequest, form: NightForm, save: Callable[[], Night]) -> HttpResponse:
    if form.is_valid():
        with refusal_into(form):
            return redirect("night", save().code)
    return form_page(request, "nights/night_form.html", form, night=form.night)


@page
@ensure_csrf_cookie
def night_page(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_of(request)
    night = night_with_code(code, viewer)
    if night.rung and viewer and viewer.pk == night.host_id:
        return redirect("ladder_result", night.code)
    form = forms.Form(posted(request))
    ask_name(request, form)
    if form.is_valid():
        try:
            answers.give(night, player_for(request, form), request.POST.get("answer", "yes"))
            return redirect(request.path)
        except Forbidden:
            raise
        except Refused as refusal:
            if request.user.is_authenticated:
                messages.error(request, refusal.message)
                return redirect(request.path)
            form.add_error("player_name", refusal.message)
    text = _("Come to our Teen Patti night: %(night)s") % {"night": fenced(night.name)}
    when = dates.in_words(night.starts_at)
    link = share(request, reverse("night", args=[night.code]), f"{text} · {when}")
    may_host = viewer is not None and reading.may_host(night, viewer)
    tables = night.tables.filter(closing=False).order_by("number").values("code", "number")
    series = night.series if night.state == Night.State.COMING else None
    context = {
        **board_of(request, night, viewer),
        "you": viewer and reading.own_entry(night, viewer, lambda night: standings_for(request, night)),
        "may_host": may_host,
        "answer": viewer and answers.of(night, viewer),
        "next_night": repeats.next_for(night, viewer),
        "then": series.start_of(series.turn_after(night.starts_at)) if series else None,
        "in_club": viewer and night.club and night.club.members.filter(player=viewer).exists(),
        "tables": page_of(request, tables, "tables", TABLES_A_PAGE),
        "lasts": length_in_words(night.level_seconds if night.is_knockout else night.length_seconds),
        "is_overdue": night.state == Night.State.COMING and night.starts_at <= timezone.now(),
        "link": link,
        "preview": invitations.preview(request) | {"title": text, "description": when, "url": link["url"]},
    }
    return form_page(request, "nights/night.html", form, **context)


@page
@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    night = night_with_code(code, viewer_of(request))
    link = _link_to(request, night)
    return render(request, "nights/night_screen.html", {**board_of(request, night, most=40), "link": link})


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
    return render(request, "nights/entrant.html", context)


def _link_to(request: HttpRequest, night: Night) -> str:
    return invitations.public_url(request, reverse("night", args=[night.code]))
