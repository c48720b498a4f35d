"""Seating bots."""

import secrets
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.guests import bot_named
from accounts.models import Player
from accounts.refusals import Refused
from accounts.reserved_names import BOT_NAMES
from accounts.wallets import wallet_of
from games.bots import LEVELS
from games.engine.catalog import GAMES, default_rules
from games.engine.game import GameRules
from games.models import Table
from games.tables.commit import editing
from games.tables.hosting import open_table, require_host
from games.tables.seats.between_hands import BOT_BOOTS
from games.tables.seats.chips import seat_player
from games.tables.seats.own_seat import pick_seat, require_open, sit

PLAY_NOW_BOOT = 10


def add_bot(table: Table, host: Player, level: str = "medium", number: int | None = None) -> int:
    if level not in LEVELS:
        raise Refused("bad_level", _("A bot's level is one of: %(levels)s.") % {"levels": ", ".join(LEVELS)})
    with editing(table.pk) as held:
        require_host(held, host)
        require_open(held.table)
        if not GAMES[held.table.game].has_bots:
            raise Refused("no_bots", _("Bots don't play against the house. One player is enough here."))
        if held.table.club_id:
            # A bot's chips come from the source, which in a club only its admins' grants may tap.
            raise Refused("no_bots", _("Bots don't play with a club's chips."))
        number = pick_seat(held, number)
        taken = {seat.player.name for seat in held.seats if seat.bot_level}
        bot = bot_named(secrets.choice([name for name in BOT_NAMES if name not in taken]))
        return seat_player(held, bot, number, BOT_BOOTS * held.table.rules.boot, level).number


def play_now(player: Player, level: str = "medium", rules: GameRules | None = None, **settings: Any) -> Table:
    """A new table with the player and three bots. With no `rules`, a thin wallet gets a smaller boot."""
    balance = wallet_of(player).balance
    rules = rules or default_rules({"boot": max(1, min(PLAY_NOW_BOOT, balance // BOT_BOOTS))})
    boot = rules.boot
    if balance < 10 * boot:
        raise Refused("too_few_chips", _("Your wallet is nearly empty. Leave a table, or claim a refill."))
    for name in BOT_NAMES:
        bot_named(name)  # ahead of the transaction, in which two new bots could deadlock with another's
    with transaction.atomic():
        table = open_table(player, rules, seats=4, pause_seconds=4, **settings)
        # The bots first: theirs is the book's source, which is locked before any wallet.
        for number in (1, 2, 3):
            add_bot(table, player, level, number)
        sit(table, player, min(balance, BOT_BOOTS * boot), 0)
    return table
