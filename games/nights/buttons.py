"""The buttons of a night's players and its host, and what each says that it did."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.direction import fenced
from accounts.models import Player
from accounts.viewers import player_of, viewer_of
from games.http.buttons import attempt, no_such_button, number_in
from games.http.pages import page
from games.models import Entrant, Night
from games.nights import entries, hosting, planning
from games.tables.who_may_see import night_with_code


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

    # The page that the button was on may be older than the start.
    early = "before_start" in request.GET
    withdraw = entries.withdraw_before_start if early else entries.withdraw
    end = hosting.cancel_before_start if early else hosting.end
    deeds: dict[str, Callable[[], object]] = {
        "withdraw": lambda: withdraw(night, player),
        "rebuy": lambda: entries.rebuy(night, player),
        "start": lambda: hosting.start_now(night, player),
        "postpone": lambda: planning.postpone(night, player, number("minutes") * 60),
        "skip": lambda: hosting.skip(night, player),
        "stop-repeating": lambda: planning.change_night(night, player, repeat=None),
        "pause": lambda: hosting.set_paused(night, player, True),
        "resume": lambda: hosting.set_paused(night, player, False),
        "extend": lambda: hosting.extend(night, player, number("minutes") * 60),
        "end": lambda: end(night, player),
        "remove": lambda: hosting.remove_entrant(night, player, number("player")),
        "move": lambda: hosting.move_entrant(night, player, number("player"), number("table")),
    }
    if deed not in deeds:
        raise no_such_button()

    def do_and_report() -> None:
        deeds[deed]()
        if text := _outcome(request, night, player, deed):
            messages.success(request, text)

    return do_and_report


def _outcome(request: HttpRequest, night: Night, player: Player, deed: str) -> str:
    """What a deed led to, read back from the database. The page itself shows a change of state."""
    night.refresh_from_db()
    if deed in ("move", "remove"):
        return _whereabouts(night.entrants.get(player=number_in(request, "player")))
    if deed == "stop-repeating":
        return _("This is the last night of its series.")
    if deed == "extend":
        text = _("The boot rises in %(time)s.") if night.is_knockout else _("The night ends in %(time)s.")
        return text % {"time": length_in_words(60 * round(night.seconds_left / 60))}
    if deed == "withdraw" and not night.entrants.filter(player=player).exists():
        return _("You are not on the list for this game night.")
    return ""


def _whereabouts(entrant: Entrant) -> str:
    if entrant.status == Entrant.Status.REMOVED:
        text = _("%(name)s is removed from this game night.")
    elif entrant.sent_to is None:
        text = _("%(name)s was not moved to that table: it is closing, or they have stopped playing.")
    elif entrant.is_sent_away or entrant.status != Entrant.Status.SEATED:
        text = _("%(name)s moves to table %(number)s when the running hand ends.")
    else:
        text = _("%(name)s is at table %(number)s.")
    return text % {"name": fenced(entrant.player.name), "number": entrant.sent_to and entrant.sent_to.number}


def length_in_words(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}
