"""A night's standings as pages show them, and the results that are shared."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import news
from accounts.codes import read_code
from accounts.limits.checks import guessed
from accounts.models import Player
from games.http import invitations
from games.http.buttons import share
from games.http.csv_files import csv_file
from games.http.pages import page
from games.http.paging import page_of
from games.http.tickets import follow, shared
from games.models import Entrant, Night, Table
from games.nights import rebuy_wait
from games.nights.standings import Standing, standings
from games.tables.who_may_see import no_night

ROWS_A_PAGE = 50


def standings_for(request: HttpRequest, night: Night) -> list[Standing]:
    return shared(request, (night.code, night.state), lambda: standings(night))


def board_of(
    request: HttpRequest, night: Night, viewer: Player | None = None, most: int = ROWS_A_PAGE
) -> dict[str, Any]:
    """A page of the standings, and the viewer wherever they stand."""
    rows = standings_for(request, night)
    part = page_of(request, rows, "page", most)
    wanted = {row.player for row in part} | {viewer and viewer.pk}
    topics = [news.night(night.pk), *([news.entry(night.pk, viewer.pk)] if viewer else [])]
    return {
        "night": night,
        "game": invitations.game_of(
            Table(rules=night.rules_at(night.level), variants=night.variants, goes_round=night.goes_round)
        ),
        "standings": part,
        "rows": [row for row in rows if row.player in wanted],
        "entered": len(rows),
        "placed": sum(row.place is not None for row in rows),
        "still_in": sum(row.status in Entrant.IN_PLAY for row in rows),
        "winners": [row for row in rows if row.place == 1] if night.state == Night.State.OVER else [],
        "next_boot": night.rules_at(night.level + 1).boot,
        "rebuy_seconds": rebuy_wait.seconds_left(night),
        "news": None if night.is_past else follow(request, *topics),
    }


def _shared(key: str) -> Night:
    night = guessed(Night.objects.filter(share_key=read_code(key)).first())
    if night is None:
        raise no_night()
    return night


@page
@require_safe
def results_page(request: HttpRequest, key: str) -> HttpResponse:
    """It leads nowhere else: not to the night's own link, its tables or its club."""
    night = _shared(key)
    preview = invitations.preview(request) | {
        "title": night.name,
        "url": invitations.public_url(request, request.path),
    }
    board = board_of(request, night)
    context = {**board, "preview": preview, "link": share(request, request.path, night.name)}
    return render(request, "nights/results.html", context)


@page
@require_safe
def results_csv(request: HttpRequest, key: str) -> HttpResponse:
    night = _shared(key)
    marks = ("absent", "bot") if night.bots else ("absent",)
    rows: list[list[object]] = [
        [
            *(row.place, row.name, row.status, row.chips, row.rebuys, row.net),
            *("yes" if getattr(row, mark) else "no" for mark in marks),
        ]
        for row in standings(night)
    ]
    columns = ("place", "name", "status", "chips", "rebuys", "net", *marks)
    return csv_file("teen-patti-results.csv", [columns, *rows])
