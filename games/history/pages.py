"""The pages of a player's past: the list, one hand, a shared hand, and the stats."""

from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.direction import fenced
from accounts.models import Player
from accounts.refusals import Refused
from accounts.viewers import player_of
from accounts.who_may_join import allows_strangers
from games.engine.house.game import HOUSE_GAMES
from games.engine.ranking import KINDS
from games.history.books import books_of
from games.history.chart import chips_chart, luck_bar
from games.history.filters import BookQuery, HandPageQuery, HandQuery
from games.history.listing import page_of
from games.history.receipts import receipt_of
from games.history.records import Record, Viewer, own_hand, record_for
from games.history.replayer import replayer
from games.history.sharing import link_of, revoke_share, share_hand, shared_record
from games.history.stats import by_game, stats_of
from games.history.verdict import verdict_on
from games.http.game_names import variant_name
from games.http.invitations import preview
from games.http.pages import page
from games.tables.offered import ALL
from ledger.books import site_book

_IN_THE_FORM = ("opponent", "table", "game", "variant", "result", "since", "until", "min_pot")


@page
@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    everything = request.GET.copy()
    everything["game"] = everything.get("game") or ALL
    if everything["game"] != ALL:
        everything["variant"] = everything.get("variant") or ALL
    player, query = player_of(request), HandPageQuery(everything)
    found, cursor = page_of(player.pk, query) if query.is_valid() else ([], None)
    asked = {name: value for name in HandQuery.base_fields if (value := request.GET.get(name))}
    context = {
        "form": query,
        "fields": [query[name] for name in _IN_THE_FORM],
        "filters": sum(name in asked for name in _IN_THE_FORM),
        "asked": urlencode(asked),
        "exported": urlencode(
            asked | {key: everything[key] for key in ("game", "variant") if everything.get(key)}
        ),
        "hands": [(hand, variant_name(hand["variant"]), _when(hand["ended_at"])) for hand in found],
        "cursor": cursor,
        **_book_choice(player, query),
    }
    return render(request, "history/hands.html", context, status=400 if query.errors else 200)


def _book_choice(player: Player, query: BookQuery) -> dict[str, Any]:
    codes = (f"{kind}={code}" for kind in ("club", "night") if (code := query.cleaned_data.get(kind)))
    books = books_of(player.pk, query.cleaned_data.get("night") or "")
    return {"books": [book for book in books.values() if book.code], "chosen": next(codes, "")}


def _when(moment: str) -> datetime:
    return datetime.fromisoformat(moment)


def _of_the_hand(record: Record, coached: bool = False) -> dict[str, Any]:
    return {
        "record": record,
        "variant": variant_name(record.get("game") or record["rules"]["variant"]),
        "ended_at": _when(record["ended_at"]),
        "replayer": replayer(record, coached=coached),
        "verdict": verdict_on(record),
    }


@page
@require_safe
def hand(request: HttpRequest, hand_id: int) -> HttpResponse:
    player = player_of(request)
    row = own_hand(player.pk, hand_id)
    record = record_for(row, Viewer(player.pk))
    own = player.hands.values_list("hand_id", flat=True)
    context = {
        **_of_the_hand(record, coached=True),
        "receipt": receipt_of(record, row.transfer_id, fenced),
        "voided_at": row.voided_at,
        "looks": list(map(_when, record["staff_looks"])),
        "shares": [
            (share, link_of(request, share)) for share in player.shares.filter(hand=row).order_by("pk")
        ],
        "older": own.filter(hand__lt=row.pk).order_by("-hand_id").first(),
        "newer": own.filter(hand__gt=row.pk).order_by("hand_id").first(),
    }
    return render(request, "history/hand.html", context)


@page
@require_POST
def share(request: HttpRequest, hand_id: int) -> HttpResponse:
    player = player_of(request)
    if key := request.POST.get("revoke"):
        revoke_share(player.pk, key)
        messages.success(request, _("The link is revoked. It no longer shows the hand."))
        return redirect("hand", hand_id)
    share_hand(player.pk, hand_id, request.POST.get("cards") == "yes")
    return redirect(reverse("hand", args=[hand_id]) + "#share")


@page
@require_safe
def own_links(request: HttpRequest) -> HttpResponse:
    shares = [(each, link_of(request, each)) for each in player_of(request).shares.order_by("-pk")]
    return render(request, "history/links.html", {"shares": shares})


@page
@require_safe
def shared_hand(request: HttpRequest, key: str, as_file: bool = False) -> HttpResponse:
    if not (request.user.is_authenticated or allows_strangers()):
        return redirect_to_login(request.get_full_path())
    record = shared_record(key)
    answer: HttpResponse
    if as_file:
        answer = JsonResponse(record)
    else:
        card = {
            **preview(request),
            "title": _("Watch a hand of Teen Patti"),
            "url": request.build_absolute_uri(),
        }
        answer = render(request, "history/shared.html", {**_of_the_hand(record), "key": key, "preview": card})
    answer["X-Robots-Tag"] = "noindex"
    return answer


@page
@require_safe
def stats(request: HttpRequest) -> HttpResponse:
    player, query = player_of(request), BookQuery(request.GET)
    if not query.is_valid():
        name, errors = next(iter(query.errors.items()))
        raise Refused("invalid", f"{query[name].label}: {errors[0]}")
    found = stats_of(player.pk, query.book())
    rounds = by_game(player.pk, query.book() or site_book().pk, list(HOUSE_GAMES))
    names = (_(name) for name, _ways in KINDS.values())
    context = {
        "stats": found,
        "chart": chips_chart(found["chips"]),
        "styles": [(_("Blind to the end"), found["blind"]), (_("Seen"), found["seen"])],
        "variants": [(variant_name(each["variant"]), each) for each in found["variants"]],
        "rounds": [(variant_name(each["game"]), each) for each in rounds],
        "kinds": [(name, each, luck_bar(each)) for name, each in zip(names, found["kinds"], strict=True)],
        "dealt": sum(each["dealt"] for each in found["kinds"]),
        **_book_choice(player, query),
    }
    return render(request, "history/stats.html", context)
