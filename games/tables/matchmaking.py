"""Finding a player a seat in the lobby."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import who_may_join
from accounts.models import Player
from accounts.refusals import Conflict, Forbidden, Refused
from accounts.wallets import wallet_of
from games.engine.catalog import GAMES
from games.engine.game import GameRules
from games.models import Seat, Table, clock
from games.tables.engine_errors import as_refusals
from games.tables.hosting import open_table
from games.tables.lobby import Wish, listed_tables
from games.tables.offered import ALL, games_asked
from games.tables.seats.buy_ins import buy_ins
from games.tables.seats.own_seat import sit

USUAL_BOOT = 10
BOOTS_BOUGHT = 100
# Somebody who has only just sat down has yet to open the table.
ARRIVING_SECONDS = 20


def find_seat(player: Player, wish: Wish, rules: GameRules | None = None, **settings: Any) -> Table:
    """At the busiest table that suits the wish and the wallet, or else at a new one, as the rest says."""
    who_may_join.require_entry(player, listed=True)
    own = set(Seat.objects.filter(player=player).values_list("table", flat=True))
    # A second tap finds the seat that the first one did.
    for table in listed_tables(wish._replace(free_seats=0)):
        if table.pk in own:
            return table
    balance = wallet_of(player).balance
    for table in _liveliest_first(listed_tables(wish._replace(free_seats=max(1, wish.free_seats)))):
        least = buy_ins(table, player.pk, clock.now()).least
        if balance >= least and not table.paused:
            try:
                sit_with_the_usual(table, player, least)
            except (Conflict, Forbidden):
                continue  # it has just filled, or its host won't have this player
            return table
    with transaction.atomic():
        table = open_table(player, rules or _rules_for(wish, balance), listed=True, **settings)
        sit_with_the_usual(table, player)
    return table


def sit_with_the_usual(table: Table, player: Player, least: int = 0) -> None:
    usual = min(wallet_of(player).balance, BOOTS_BOUGHT * table.rules.boot)
    sit(table, player, max(least, table.min_buy_in, usual))


def _rules_for(wish: Wish, balance: int) -> GameRules:
    game = GAMES[games_asked(wish.game)[0]]
    boot = max(wish.min_boot or 1, min(USUAL_BOOT, wish.max_boot or USUAL_BOOT, balance // BOOTS_BOUGHT))
    if odd := -boot % game.boot_step:
        boot += odd
        if boot > (wish.max_boot or boot):
            text = _("The boot of this game is a multiple of %(step)s, and none lies in that range.")
            raise Refused("bad_rules", text % {"step": game.boot_step})
    with as_refusals():
        rules = game.read_rules({"boot": boot})
        return rules if wish.variant in ("", ALL) else rules.with_variant(wish.variant)


def _liveliest_first(tables: list[Table]) -> list[Table]:
    """Where nobody is there, the most free seats come first, so that the next to look can join."""
    lately = clock.as_datetime(clock.now() - ARRIVING_SECONDS)
    new_seats = Seat.objects.filter(table__in=tables, is_new=True, bot_level="", active_at__gt=lately)
    arriving = Counter(new_seats.values_list("table", flat=True))
    return sorted(tables, key=lambda it: (-it.playing, -arriving[it.pk], it.taken))  # type: ignore[attr-defined]
