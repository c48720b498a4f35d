"""What was waiting for a seat to be out of a hand: a void, leaving, handing over, the list, bots' rebuys."""

from django.db import transaction

from games.models import Night, Seat, Visitor, clock
from games.notices.tables import seat_came_free
from games.tables.lock import Held
from games.tables.offered import is_offered
from games.tables.seats.absence import drop_the_absent
from games.tables.seats.buy_ins import buy_ins
from games.tables.seats.chips import add_chips, hand_over, home_of, seat_player, unseat
from games.tables.seats.clawbacks import accounts_for, claw_back
from ledger.transfers import lock

BOT_BOOTS = 100  # what a bot buys in for


class SeatChanges:
    """Those that can be made now. Lock `wallets` first, and then carry them out."""

    def __init__(self, held: Held) -> None:
        self.held, table = held, held.table
        drop_the_absent(held)
        if not (table.closing or is_offered(table.game)):
            table.closing = held.changed = True
        self.closes = table.closing and not table.running
        free = [seat for seat in held.seats if not held.in_hand(seat)]
        self.owing = [seat for seat in free if seat.clawback_due]
        self.going = [seat for seat in free if seat.leaving or seat.removed or self.closes]
        staying = [seat for seat in free if seat not in self.going]
        bots = [] if table.night_id else [seat for seat in staying if seat.bot_level]
        self.poor_bots = [seat for seat in bots if seat.stack < table.min_buy_in]
        has_room = not table.closing and (self.going or held.free_numbers())
        self.waiting = [
            each
            for each in held.visitors
            if has_room and each.role == Visitor.Role.WAITING and each.player_id in held.connected
        ]
        self.handed = [(seat, claim) for seat in staying if (claim := _granted_claim(held, seat))]
        players = [seat.player for seat in (*self.going, *self.poor_bots)]
        players += [each.player for each in self.waiting]
        players += [player for seat, claim in self.handed for player in (seat.player, claim.player)]
        self.wallets = [home_of(held, player).pk for player in players]
        self.wallets += [account for seat in self.owing for account in accounts_for(held, seat)]

    def carry_out(self) -> None:
        held, table = self.held, self.held.table
        for seat in self.owing:
            claw_back(seat.player_id, table.book_id, [(held, seat)])
        for seat in self.going:
            unseat(held, seat)
        if self.going and table.paused and table.is_for_one:
            # Its night sleeps. Only after the commit, since a night is locked before its tables.
            asleep = Night.objects.filter(pk=table.night_id or 0, state=Night.State.PAUSED)
            transaction.on_commit(lambda: asleep.update(due_at=clock.as_datetime(held.now)))
        for seat in self.poor_bots:
            add_chips(held, seat, BOT_BOOTS * table.rules.boot - seat.stack)
        for visitor in self.waiting:
            _seat_from_list(held, visitor)
        if self.going and not table.closing and held.free_numbers():
            for visitor in held.visitors:
                if visitor.role == Visitor.Role.WAITING:
                    seat_came_free(table, visitor.player_id, is_theirs=False)
        for seat, claim in self.handed:
            hand_over(held, seat, claim)
        if self.closes and table.closed_at is None:
            for player_id in [each.player_id for each in held.visitors if not each.moved_to]:
                held.forget(player_id)
            table.closed_at = clock.as_datetime(held.now)
            held.changed = True


def change_seats(held: Held) -> None:
    """At once, for a caller that holds no wallet's lock yet. A change in a batch sets `check_seats`."""
    changes = SeatChanges(held)
    lock(changes.wallets)
    changes.carry_out()


def nobody_can_answer(held: Held, seat: Seat) -> bool:
    """Whether this is the seat of a host who has only bots for company."""
    return seat.player_id == held.table.host_id and all(each.bot_level or each == seat for each in held.seats)


def _granted_claim(held: Held, seat: Seat) -> Visitor | None:
    claims = [
        each for each in held.visitors if each.claims_id == seat.pk and each.role != Visitor.Role.REFUSED
    ]
    if not claims:
        return None
    granted = next((each for each in claims if each.role == Visitor.Role.GRANTED), None)
    if seat.player_id not in held.connected:
        return granted or (claims[0] if nobody_can_answer(held, seat) and not held.table.locked else None)
    if granted:  # the holder came back before the hand's end
        held.set_role(granted, Visitor.Role.CLAIMING)
    return None


def _seat_from_list(held: Held, visitor: Visitor) -> None:
    numbers, table, player = held.free_numbers(), held.table, visitor.player
    if not numbers:
        return
    least, most = buy_ins(table, player.pk, held.now)
    buy_in = min(visitor.buy_in, most, home_of(held, player).balance)
    if buy_in < least or player.is_suspended:
        held.forget(player.pk)
        return
    held.update(seat_player(held, player, numbers[0], buy_in), agreed_version=visitor.agreed_version)
    if visitor.since < held.now:  # else they asked just now, and there was no wait
        seat_came_free(table, player.pk, is_theirs=True)
