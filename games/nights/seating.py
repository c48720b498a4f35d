"""Seating entrants, and moving them between hands.

Each pass starts from what the database holds, so a crash only puts a move off until the next one.
"""

import random
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from accounts.wallets import wallets_in
from games.models import Entrant, Seat, Visitor
from games.nights.balance import targets
from games.nights.lock import Floor, add_tables
from games.tables.clock.schedule import ARRIVAL_SECONDS, plan
from games.tables.hosting import close_after_hand
from games.tables.lock import Held
from games.tables.seats.chips import Sitting, seat_players, unseat
from ledger import rows

# Other tables' clocks wait while a pass runs, so a large night is seated in several.
SEATED_IN_A_PASS = 120
# At the start, this many screens get a second more. A table whose own are in deals sooner.
ARRIVALS_A_SECOND = 20
Status = Entrant.Status


def arrange(floor: Floor) -> bool:
    """Say whether there is more to do at once."""
    wanted = _plan_tables(floor)
    sizes = _sizes(floor)
    for held in floor.open_tables:
        _thin_out(floor, held, sizes[held.table.pk] - wanted[held.table.pk])
    more = _seat_the_waiting(floor, wanted)
    still_to_lead_from = {entrant.table_id for entrant in floor.having(Status.WAITING)}
    for held in floor.open_tables:
        if not held.seats and not wanted[held.table.pk] and held.table.pk not in still_to_lead_from:
            close_after_hand(held)
    return more


def _sizes(floor: Floor) -> Counter[int | None]:
    """Each table's players, counting those whom the host has sent elsewhere as already there."""
    return Counter(
        entrant.sent_to_id or (entrant.table_id if entrant.status == Status.SEATED else None)
        for entrant in floor.having(*Entrant.IN_PLAY)
    )


def _plan_tables(floor: Floor) -> dict[int, int]:
    tables, sizes = floor.open_tables, _sizes(floor)
    placed, ids = (
        Counter(each.sent_to_id for each in floor.entrants.values()),
        [held.table.pk for held in tables],
    )
    counts = targets([sizes[pk] for pk in ids], sizes.total(), floor.night.seats, [placed[pk] for pk in ids])
    tables += add_tables(floor, len(counts) - len(tables))
    wanted = {held.table.pk: count for held, count in zip(tables, counts, strict=True)}
    for entrant in floor.entrants.values():
        if entrant.sent_to_id and not wanted.get(entrant.sent_to_id):
            entrant.set(sent_to=None)
    return wanted


def _thin_out(floor: Floor, held: Held, too_many: int) -> None:
    here = [seat for seat in held.seats if floor.entrants[seat.player_id].status == Status.SEATED]
    sent = [seat for seat in here if floor.entrants[seat.player_id].is_sent_away]
    # Those who can go now, then those already told, then those who have sat longest.
    # Whoever the host has placed here comes after them all.
    others = sorted(
        (seat for seat in here if seat not in sent and not seat.leaving),
        key=lambda seat: (
            bool(floor.entrants[seat.player_id].sent_to_id),
            held.in_hand(seat),
            not seat.moving,
            seat.pk,
        ),
    )
    going = sent + others[: max(0, too_many)]
    for seat in here:
        if seat in going and not held.in_hand(seat):
            lift(floor, held, seat)
        elif seat.moving != (seat in going):
            held.update(seat, moving=seat in going)


def lift(floor: Floor, held: Held, seat: Seat) -> None:
    unseat(held, seat)
    entrant = floor.entrants[seat.player_id]
    entrant.set(status=Status.WAITING, sent_to_id=entrant.sent_to_id if entrant.is_sent_away else None)


def _seat_the_waiting(floor: Floor, wanted: dict[int, int]) -> bool:
    waiting = floor.having(Status.WAITING)
    random.SystemRandom().shuffle(waiting)
    sizes, coming = _sizes(floor), Counter[int]()
    tables, places = floor.open_tables, list[tuple[Held, Entrant]]()
    for entrant in waiting:
        if len(places) == SEATED_IN_A_PASS:
            break
        for held in tables:
            table = held.table.pk
            fits = table == entrant.sent_to_id if entrant.sent_to_id else sizes[table] < wanted[table]
            if fits and len(held.free_numbers()) > coming[table]:
                sizes[table] += not entrant.sent_to_id
                coming[table] += 1
                places.append((held, entrant))
                break
    seat_entrants(floor, places)
    return len(places) == SEATED_IN_A_PASS < len(waiting)


def seat_entrants(floor: Floor, places: Sequence[tuple[Held, Entrant]]) -> None:
    """Each with all their chips."""
    if not places:
        return
    wallets = wallets_in(floor.night.book_id, [entrant.player_id for _, entrant in places])
    free = {held: iter(held.free_numbers()) for held, _ in places}
    seat_players(
        [
            Sitting(held, each.player, next(free[held]), wallets[each.player_id], each.bot_level)
            for held, each in places
        ]
    )
    for held, entrant in places:
        old = floor.tables.get(entrant.table_id or 0)
        if old and old is not held:
            old.remember(Visitor(player=entrant.player, role=Visitor.Role.MOVED, moved_to=held.table.code))
        entrant.status, entrant.table = Status.SEATED, held.table
    rows.update(
        Entrant, [{"id": each.pk, "status": each.status, "table_id": each.table_id} for _, each in places]
    )
    crowd_is_in = floor.night.starts_at.timestamp() + len(floor.entrants) // ARRIVALS_A_SECOND
    first_cards = max(floor.now, crowd_is_in) + ARRIVAL_SECONDS
    for held in free:
        plan(held)
        table = held.table
        if table.coming.since is not None:
            table.coming = replace(
                table.coming, since=max(table.coming.since, first_cards - table.pause_seconds)
            )
