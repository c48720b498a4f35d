"""Putting players and their chips into seats, and taking them out. The caller holds the table's lock."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.access import announce_change
from accounts.models import Player
from accounts.refusals import Refused
from accounts.wallets import wallet_in
from games.models import Seat, Visitor, clock
from games.tables.lock import Held
from games.tables.seats.buy_ins import chips_to_bring_back
from ledger.books import source_of
from ledger.models import Account, Transfer
from ledger.transfers import Order, Overdrawn, transfer, transfer_all


def home_of(held: Held, player: Player) -> Account:
    """Where a player's chips come from and go back to."""
    book = held.table.book_id
    # In a night a bot's chips are its own, and go with it from table to table.
    has_own = player.has_wallet or (player.is_bot and held.table.night_id)
    return wallet_in(book, player) if has_own else source_of(book)


class Sitting(NamedTuple):
    held: Held
    player: Player
    number: int
    wallet: Account
    bot_level: str


def seat_player(held: Held, player: Player, number: int, buy_in: int, bot_level: str = "") -> Seat:
    account = Account.objects.create(book_id=held.table.book_id, kind=Account.Kind.SEAT, owner=player.pk)
    _draw(held, Transfer.Kind.BUY_IN, f"buy-in:{account.pk}", player, account.pk, buy_in)
    seat = _new_seat(held, player, number, account, buy_in, bot_level)
    seat.save()
    return seat


def seat_players(sittings: Sequence[Sitting]) -> None:
    """A night's players, each with all of their wallet, in as many queries as one of them would take."""
    accounts = Account.objects.bulk_create(
        Account(book_id=each.wallet.book_id, kind=Account.Kind.SEAT, owner=each.player.pk)
        for each in sittings
    )
    orders, seats = [], []
    for (held, player, number, wallet, bot_level), account in zip(sittings, accounts, strict=True):
        amounts = {wallet.pk: -wallet.balance, account.pk: wallet.balance}
        orders.append(Order(Transfer.Kind.BUY_IN, f"buy-in:{account.pk}", amounts, _cause(held)))
        seats.append(_new_seat(held, player, number, account, wallet.balance, bot_level))
    transfer_all(orders)
    Seat.objects.bulk_create(seats)


def _new_seat(
    held: Held, player: Player, number: int, account: Account, buy_in: int, bot_level: str = ""
) -> Seat:
    """The caller saves it."""
    table = held.table
    seat = Seat(
        table=table,
        number=number,
        player=player,
        account=account,
        stack=buy_in,
        is_new=True,
        bot_level=bot_level,
        agreed_version=table.rules_version,
        bank_seconds=table.time_bank_seconds,
        active_at=clock.as_datetime(held.now),
    )
    held.seats = sorted([*held.seats, seat], key=lambda each: each.number)
    held.forget(player.pk)
    if not (player.is_bot or table.night_id) and _wants_a_host(held):
        table.host = player
    held.changed = True
    return seat


def _wants_a_host(held: Held) -> bool:
    host = held.table.host_id
    return host is None or (not held.seat_of(host) and held.table.departures.filter(player=host).exists())


def add_chips(held: Held, seat: Seat, amount: int, key: str = "") -> None:
    key = key or f"top-up:{seat.account_id}:{held.table.version}"
    _draw(held, Transfer.Kind.TOP_UP, key, seat.player, seat.account_id, amount)
    if held.in_hand(seat):
        held.update(seat, set_aside=seat.set_aside + amount)
    else:
        held.update(seat, stack=seat.stack + amount, active_at=clock.as_datetime(held.now))


def unseat(held: Held, seat: Seat) -> None:
    table = held.table
    amounts = {seat.account_id: -seat.stack, home_of(held, seat.player).pk: seat.stack}
    kind = Transfer.Kind.CLOSING if seat.player.erased_at else Transfer.Kind.LEAVE
    transfer(kind, f"leave:{seat.account_id}", amounts, _cause(held))
    _drop_claims(held, seat)
    held.seats.remove(seat)
    seat.delete()
    if seat.removed and table.club_id:
        announce_change(seat.player_id)  # the seat was all that kept their socket open
    if seat.player.has_wallet and not table.night_id:
        table.departures.update_or_create(player=seat.player, defaults={"stack": seat.stack, "at": held.now})
    held.replace_host(seat.player_id, may_return=seat.player.has_wallet and not seat.removed)
    held.changed = True


def hand_over(held: Held, seat: Seat, claim: Visitor) -> None:
    """The chair changes hands, and no chip does: each player's come from and go to their own wallet."""
    table, successor = held.table, claim.player
    hosted = table.host_id == seat.player_id
    unseat(held, seat)
    wanted = max(seat.stack, chips_to_bring_back(table, successor.pk, held.now))
    taken = seat_player(held, successor, seat.number, min(wanted, home_of(held, successor).balance))
    held.update(taken, took_over_from=seat.player, agreed_version=claim.agreed_version)
    if hosted:
        table.host = successor


def _drop_claims(held: Held, seat: Seat) -> None:
    for claimant in [each.player_id for each in held.visitors if each.claims_id == seat.pk]:
        held.forget(claimant)


def _draw(held: Held, kind: Transfer.Kind, key: str, player: Player, account_id: int, amount: int) -> None:
    try:
        transfer(kind, key, {home_of(held, player).pk: -amount, account_id: amount}, _cause(held))
    except Overdrawn as short:
        raise too_few_chips(short.balance, amount) from None


def too_few_chips(balance: int, amount: int) -> Refused:
    text = _("Your wallet holds %(balance)s chips, which is fewer than %(amount)s.")
    return Refused("too_few_chips", text % {"balance": balance, "amount": amount})


def _cause(held: Held) -> str:
    return f"table:{held.table.code}"
