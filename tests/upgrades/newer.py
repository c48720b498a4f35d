"""What fixtures hold since 0.2.0: more games, recipes, seasons, series, notices, and nights with bots."""

import json
from datetime import UTC, date, datetime, timedelta

import httpx

from tests.harness import Table, wait_until
from tests.harness.clients import seat
from tests.site.backups import SIGN_IN
from tests.upgrades.first import SLOW, found_club, start_night
from tests.upgrades.playing import WAGERS, deal_again, play_out, wager

RECIPE = {"name": "नानी का खेल", "cards": 4, "open": 0, "exchanges": 1, "ranking": "low"}
WITH_CHOICES = ("draw", "joker_hunt", "auction", "folding_joker")
# Play would take minutes, and the bots might win: so their chips are moved over.
WIN_THE_FIRST_RUNG = """
from django.db import transaction
from accounts.models import Player
from games.ladder import starting
from games.nights.director import tend_night
from ledger.models import Transfer
from ledger.transfers import transfer
with transaction.atomic():
    table = starting.play(Player.objects.get(pk={id}))
    own, bots = table.seats.get(bot_level=""), table.seats.exclude(bot_level="")
    won = sum(seat.stack for seat in bots)
    amounts = dict([(own.account_id, won), *((seat.account_id, -seat.stack) for seat in bots)])
    transfer(Transfer.Kind.ADJUSTMENT, "first rung", amounts)
    bots.update(stack=0)
    table.seats.filter(pk=own.pk).update(stack=own.stack + won)
    table.night.entrants.update(has_played=True)
    while tend_night(table.night_id):
        pass
"""
READ_WHAT_IS_KEPT = """
import io, json, zipfile
from django.test import Client
from accounts.clubs.models import Season
from accounts.models import Player
from games.profile.own_data import archive
def plain(row):  # PostgreSQL orders rows, and the keys of stored JSON, in its own way
    return [str(each) for each in row.values() if not isinstance(each, dict)]
def profile(player):
    whole = json.loads(zipfile.ZipFile(io.BytesIO(b"".join(archive(player)))).read("profile.json"))
    del whole["last_login"]
    return {key: sorted(each, key=plain) if isinstance(each, list) else each for key, each in whole.items()}
def league(season):
    return Client().get(f"/season/{season.share_key}/table.csv", HTTP_HOST="localhost").getvalue().decode()
print(json.dumps({
    "profiles": [profile(each) for each in Player.objects.filter(is_bot=False).order_by("pk")],
    "seasons": [league(each) for each in Season.objects.order_by("pk")],
}))
"""


def what_is_kept(site):
    """Everyone's own-data download, and each league table. Read while no clock runs, since notices expire."""
    return json.loads(site.python(READ_WHAT_IS_KEPT))


def send_forms(site, player, forms):
    """Returns the last one's redirect."""
    cookies = {"teenpatti_session": site.python(SIGN_IN.format(id=player.id)), "csrftoken": "x" * 32}
    with httpx.Client(base_url=site.url, cookies=cookies, timeout=60, trust_env=False) as browser:
        for path, fields in forms.items():
            answer = browser.post(path, data=fields, headers={"X-CSRFToken": cookies["csrftoken"]})
            assert answer.status_code == 302, f"{path}: {answer.status_code} {answer.text[:5000]}"
    return answer.headers["Location"]


def open_tables(players):
    """One of each, with a finished hand behind it and another under way."""
    lineup = {"variants": ["matha", f"custom:{json.dumps(RECIPE)}"], "goes_round": True}
    tables = [seat(players, {"boot": 10, "variant": each}, 500, **SLOW) for each in WITH_CHOICES]
    tables.append(seat(players, buy_in=500, **lineup, **SLOW))
    for table in tables:
        deal_again(table)
    for game in WAGERS:
        tables.append(table := seat(players, {"boot": 20}, 500, game=game, **SLOW))
        wager(table, game)
        deal_again(table)
        wager(table, game)
        if game == "dealer":  # on to its choices
            for socket in table.sockets:
                socket.act("ready")
    return tables


def finish_a_night(players, club):
    host = players[0]
    code, table = start_night(players, club)
    table.play_hand()
    table.on_turn()
    host.call("POST", f"nights/{code}/controls/", do="end")
    play_out(table)
    wait_until(lambda: host.call("GET", f"nights/{code}/")["state"] == "over")


def plan_a_series(players, club):
    host, friend = players
    when = (datetime.now(UTC) + timedelta(days=3)).isoformat()
    code = host.call("POST", "nights/", name="Fridays", club=club, starts_at=when, repeat="weekly")["code"]
    friend.call("POST", f"nights/{code}/answers/", answer="maybe")


def waiting(table):
    """What each player knows and may do, which a later release must show them again."""
    table.in_step()
    views = [socket.state for socket in table.sockets]
    return {
        "code": table.code,
        "tokens": [player.token for player in table.players],
        "views": [
            {
                "hand": {key: value for key, value in view["hand"].items() if key != "clock"},
                "you": {key: view["you"][key] for key in ("seat", "cards", "actions")},
            }
            for view in views
        ],
    }


def climb(site, player):
    """The first rung is won, and on the second the bots wait for the player's move."""
    site.python(WIN_THE_FIRST_RUNG.format(id=player.id))
    code = send_forms(site, player, {"/knockout/": {}}).split("/")[2]
    table = Table(code, [player], [player.connect(code)])
    table.on_turn(timeout=90)
    return table


def add_to(site):
    """Returns the tables that are left in mid-hand, of which the knockout's can wait least."""
    players = [site.guest(name) for name in ("மீனா", "عائشہ")]
    club = found_club(players)
    finish_a_night(players, club)
    plan_a_series(players, club)
    days = {"first_day": date.today() - timedelta(days=2), "last_day": date.today() + timedelta(days=80)}
    forms = {
        "/recipes/new/": RECIPE,
        "/notices/choices/": {"push": "nights"},
        f"/c/{club}/seasons/new/": {"name": "Winter", "points": "10, 6", **days},
    }
    send_forms(site, players[0], forms)
    tables = open_tables(players)
    return [climb(site, players[0]), *tables]
