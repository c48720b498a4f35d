"""One tap on a game: a seat with bots, with people, or against the house."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts import who_may_join
from accounts.models import Player
from accounts.refusals import Forbidden
from games.engine import Rules
from games.engine.house.game import HOUSE_GAMES
from games.engine.teen_patti.variant_keys import diwali_mix
from games.models import Seat, Table
from games.tables.commit import editing
from games.tables.hosting import open_table
from games.tables.lobby import Wish
from games.tables.matchmaking import find_seat, sit_with_the_usual
from games.tables.offered import ALL
from games.tables.seats import bots
from games.tables.seats.own_seat import give_up_seat, set_sitting_out

MIX = "diwali_mix"
PEOPLE = "people"


def take_seat(player: Player, game: str, boot: int, company: str) -> Table:
    """`game` is a variation, the mix or a game against the house. `company` is people, or a bots' level."""
    if game in HOUSE_GAMES:
        return _against_the_house(player, game, boot)
    keys = diwali_mix(6) if game == MIX else [game]
    rules = Rules(boot, variant=keys[0])
    lineup: dict[str, Any] = {"variants": keys, "goes_round": True} if game == MIX else {}
    if company == PEOPLE:
        wish = Wish(ALL if lineup else game, -(-boot // 2), boot, lineup=bool(lineup))
        return find_seat(player, wish, rules, **lineup)
    for table in _tables_with_bots(player, company):
        same_game = table.variants == keys if lineup else not table.variants and table.rules == rules
        if same_game and table.rules.boot == boot:
            set_sitting_out(table, player, False)
            return table
    return bots.play_now(player, company, rules, untimed=True, **lineup)


def leave_idle_bots(player: Player) -> None:
    """Whoever tries game after game would leave their wallet lying at the tables behind them."""
    for table in _tables_with_bots(player):
        with editing(table.pk) as held:
            seat = held.seat_of(player.pk)
            if seat and not held.in_hand(seat) and player.pk not in held.connected:
                give_up_seat(held, player.pk)


def _own_tables(player: Player) -> QuerySet[Table]:
    """The unlisted ones that they host and sit at, the newest first."""
    seats = Seat.objects.filter(player=player, leaving=False, table__host=player)
    tables = Table.objects.filter(pk__in=seats.values("table"), night=None, listed=False, closing=False)
    return tables.filter(club=None).order_by("-pk")


def _tables_with_bots(player: Player, level: str = "") -> list[Table]:
    """The player's own, where bots fill every other seat, so that no friend can be expected."""
    found = []
    for table in _own_tables(player).prefetch_related("seats"):
        levels = [seat.bot_level for seat in table.seats.all() if seat.bot_level]
        if len(levels) == table.seat_count - 1 and level in ("", *levels):
            found.append(table)
    return found


def _against_the_house(player: Player, game: str, boot: int) -> Table:
    step = HOUSE_GAMES[game].boot_step
    rules = HOUSE_GAMES[game].read_rules({"boot": max(step, boot // step * step)})
    try:
        who_may_join.require_entry(player, listed=True)
    except Forbidden:  # the lobby is for members, and a guest may still play alone
        for table in _own_tables(player).filter(game=game):
            if table.rules == rules:
                set_sitting_out(table, player, False)
                return table
        with transaction.atomic():
            table = open_table(player, rules)
            sit_with_the_usual(table, player)
        return table
    return find_seat(player, Wish("", -(-rules.boot // 2), rules.boot, game=game), rules)
