"""What a player does with their own seat: sit, wait for one, sit out, agree to new rules, top up, leave."""

from django.conf import settings
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts import who_may_join
from accounts.access import require_good_standing
from accounts.limits.rates import MOST_SEATS
from accounts.models import Player
from accounts.refusals import Conflict, Forbidden, Refused, id_reused
from games.models import Seat, Table, Visitor, clock
from games.tables import capacity
from games.tables.commit import editing
from games.tables.lock import Held
from games.tables.offered import require_offered
from games.tables.seats.between_hands import change_seats
from games.tables.seats.buy_ins import buy_ins
from games.tables.seats.chips import add_chips, home_of, seat_player, too_few_chips
from games.tables.who_may_see import check_entry
from ledger.models import Transfer

MOST_VISITORS = 100


def sit(table: Table, player: Player, buy_in: int, number: int | None = None) -> int:
    with editing(table.pk) as held:
        check_newcomer(held, player)
        _check_buy_in(held, player, buy_in)
        return seat_player(held, player, pick_seat(held, number), buy_in).number


def check_newcomer(held: Held, player: Player, despite_lock: bool = False) -> None:
    capacity.require_room()
    require_good_standing(player)
    who_may_join.require_entry(player, listed=held.table.listed)
    check_entry(held.table, player)
    require_open(held.table)
    require_offered(held.table.game)
    _require_own_chips(held.table)
    if held.seat_of(player.pk):
        raise Conflict("already_seated", _("You already sit at this table."))
    if held.visitor(player.pk, Visitor.Role.BARRED):
        raise removal()
    # With no host, nobody could ever lift the lock.
    if held.table.locked and held.table.host_id not in (player.pk, None) and not despite_lock:
        raise lockout()
    if settings.RATE_LIMITS and _places_of(player, besides=held.table) >= MOST_SEATS:
        text = _("You sit or wait at %(most)s tables, which is the most. Leave one first.")
        raise Conflict("too_many_seats", text % {"most": MOST_SEATS})


def _places_of(player: Player, besides: Table) -> int:
    """A place on a list counts, since it turns into a seat with no further check."""
    standing = Visitor.objects.filter(player=player).exclude(
        role__in=[Visitor.Role.BARRED, Visitor.Role.MOVED, Visitor.Role.REFUSED]
    )
    return player.seats.count() + standing.exclude(table=besides).count()


def _require_own_chips(table: Table) -> None:
    if table.night_id:
        raise Conflict(
            "night_table", _("At a game night, the site seats the players and gives out the chips.")
        )


def lockout() -> Forbidden:
    return Forbidden("locked", _("The host has locked this table to newcomers."))


def removal() -> Forbidden:
    return Forbidden("removed", _("The host has removed you from this table."))


def require_open(table: Table) -> None:
    if table.closing:
        raise Conflict("closed", _("This table is closed."))


def require_room_to_stand(held: Held) -> None:
    if sum(each.role != Visitor.Role.BARRED for each in held.visitors) >= MOST_VISITORS:
        raise Conflict("list_full", _("Too many people are waiting at this table."))


def pick_seat(held: Held, number: int | None) -> int:
    free = held.free_numbers()
    if number is not None and not 0 <= number < held.table.seat_count:
        text = _("The seats of this table are numbered 0 to %(last)s.")
        raise Refused("no_such_seat", text % {"last": held.table.seat_count - 1})
    if number is not None and number not in free:
        raise Conflict("seat_taken", _("That seat is taken."))
    if not free:
        raise Conflict("table_full", _("Every seat at this table is taken."))
    return free[0] if number is None else number


def _check_buy_in(held: Held, player: Player, buy_in: int) -> None:
    least, most = buy_ins(held.table, player.pk, held.now)
    if buy_in < least and least > held.table.min_buy_in:
        text = _("You left this table less than an hour ago, so you must bring back at least %(min)s chips.")
        raise Refused("wrong_buy_in", text % {"min": least})
    if not least <= buy_in <= most:
        text = _("The buy-in here is from %(min)s to %(max)s chips.")
        raise Refused("wrong_buy_in", text % {"min": least, "max": most})


def join_waiting_list(table: Table, player: Player, buy_in: int) -> None:
    with editing(table.pk) as held:
        check_newcomer(held, player)
        _check_buy_in(held, player, buy_in)
        if (balance := home_of(held, player).balance) < buy_in:
            raise too_few_chips(balance, buy_in)
        if not held.visitor(player.pk, Visitor.Role.WAITING):
            require_room_to_stand(held)
            version = held.table.rules_version
            held.remember(
                Visitor(player=player, role=Visitor.Role.WAITING, buy_in=buy_in, agreed_version=version)
            )
        change_seats(held)


def leave_waiting_list(table: Table, player: Player) -> None:
    with editing(table.pk) as held:
        if held.visitor(player.pk, Visitor.Role.WAITING):
            held.forget(player.pk)


def set_sitting_out(table: Table, player: Player, sitting_out: bool) -> None:
    """It holds from the next hand."""
    if sitting_out and table.deals_everyone:
        raise Conflict("knockout", _("In a knockout, everyone is dealt in."))
    with editing(table.pk) as held:
        seat = held.own_seat(player.pk)
        held.update(seat, sitting_out=sitting_out, active_at=clock.as_datetime(held.now))
        if not sitting_out:
            forget_missed_turns(held, seat)


def forget_missed_turns(held: Held, seat: Seat) -> None:
    held.update(seat, missed_turns=0)
    # A running hand has its own count, which it writes back to the seat as it settles.
    if play := held.table.running:
        counts = zip(play.players, play.missed, strict=True)
        held.table.play = replace(play, missed=tuple(0 if pk == seat.player_id else n for pk, n in counts))


def agree(table: Table, player: Player, rules_version: int) -> None:
    with editing(table.pk) as held:
        seat = held.own_seat(player.pk)
        if rules_version != held.table.rules_version:
            raise Conflict("rules_changed", _("The rules have changed again. Read the new ones first."))
        held.update(seat, agreed_version=rules_version, active_at=clock.as_datetime(held.now))


def top_up(table: Table, player: Player, amount: int, request_id: str = "") -> None:
    """During a hand the chips are set aside, and reach the stack when it settles."""
    _require_own_chips(table)
    key = f"top-up:{table.code}:{player.pk}:{request_id}" if request_id else ""
    with editing(table.pk) as held:
        if key and (earlier := Transfer.objects.filter(key=key).first()):
            if not earlier.entries.filter(amount=amount).exists():
                raise id_reused()
            return
        seat = held.own_seat(player.pk)
        play = held.table.running
        stack = play.stacks.get(player.pk, seat.stack) if play else seat.stack
        if amount < 1 or stack + seat.set_aside + amount > held.table.max_buy_in:
            text = _("A top-up is at least 1 chip, and may lift your stack to %(max)s at most.")
            raise Refused("wrong_top_up", text % {"max": held.table.max_buy_in})
        add_chips(held, seat, amount, key)


def leave(table: Table, player: Player) -> None:
    """Leaving twice is leaving once."""
    with editing(table.pk) as held:
        give_up_seat(held, player.pk)


def give_up_seat(held: Held, player_id: int) -> None:
    seat = held.seat_of(player_id)
    if seat and not seat.leaving:
        held.update(seat, leaving=True)
        change_seats(held)
