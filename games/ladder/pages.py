"""The ladder, the button that starts a knockout, and one knockout's standings and result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.refusals import Refused
from accounts.viewers import viewer_of
from games.http.buttons import no_such_button
from games.http.naming import ask_name_page, name_after_tap, player_for
from games.http.numbers import typed_number
from games.http.pages import page
from games.ladder import starting
from games.ladder.progress import progress_of, unfinished_table
from games.ladder.rungs import RUNGS
from games.models import Entrant
from games.nights.results import board_of
from games.tables.who_may_see import night_with_code


@page
@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    table = unfinished_table(viewer) if viewer else None
    progress, night = progress_of(viewer), table.night if table else None
    context = {
        "progress": progress,
        "unfinished": night,
        "current": night.rung if night else progress.next.number,
    }
    return render(request, "ladder/ladder.html", context)


@page
def knockout(request: HttpRequest) -> HttpResponse:
    """A visitor gives their name first, on a page that posts back here."""
    if request.method != "POST":
        return redirect("ladder")
    form = name_after_tap(request)
    if not form.is_valid():
        return ask_name_page(request, form, then="/ladder/")
    number = typed_number(request.POST.get("rung", ""))
    if number is None and "rung" in request.POST:
        raise no_such_button()
    try:
        return redirect("table", starting.play(player_for(request, form), number).code)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("ladder")


@page
@require_safe
def result(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_of(request)
    night = night_with_code(code, viewer)
    if not night.rung or viewer is None or viewer.pk != night.host_id:
        return redirect("night", night.code)
    board, table = board_of(request, night, viewer), unfinished_table(viewer)
    own = next(row for row in board["rows"] if row.player == viewer.pk)
    context = {
        "own": own,
        "progress": progress_of(viewer),
        "playing": table is not None and table.night_id == night.pk,
        "won": own.status == Entrant.Status.FINISHED,
        "rung": RUNGS[night.rung - 1],
        "above": next(iter(RUNGS[night.rung :]), None),
    }
    return render(request, "ladder/result.html", board | context)
