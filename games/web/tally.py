"""The page of the evening's tally at a table."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.viewers import viewer_of
from accounts.who_may_join import allows_strangers
from games.history import tally
from games.http.buttons import share
from games.models import Table
from games.tables.state.names import called_among
from games.web.table import at_table


@at_table
@require_safe
def tally_page(request: HttpRequest, table: Table) -> HttpResponse:
    if not (request.user.is_authenticated or allows_strangers()):
        return redirect_to_login(request.get_full_path())
    evening = tally.evening_at(table, viewer_of(request))
    scores, biggest, best = tally.scores(evening), tally.biggest_pot(evening), tally.best_hand_shown(evening)
    called = {} if table.listed else called_among(Player.objects.filter(pk__in=[it.player for it in scores]))
    context = {
        "table": table,
        "began": evening.began,
        "hands": evening.hands.count(),
        "scores": [it._replace(name=called.get(it.name, it.name)) for it in scores],
        "biggest": biggest and biggest | {"names": [called.get(name, name) for name in biggest["names"]]},
        "best": best and best | {"name": called.get(best["name"], best["name"])},
        "link": share(request, request.path, _("Our Teen Patti evening")),
    }
    return render(request, "games/tally.html", context)
