"""The seats and visitors of many tables at once."""

from collections import defaultdict
from collections.abc import Collection
from operator import attrgetter

from accounts.models import Player
from games.models import Seat, Visitor
from ledger import rows


def people_at(
    table_ids: Collection[int],
) -> tuple[defaultdict[int, list[Seat]], defaultdict[int, list[Visitor]]]:
    """By table: the seats by number, each with its player, and the visitors by arrival."""
    here = f"table_id {rows.among(table_ids)}"
    seated = f"id {rows.among_found(f'SELECT player_id FROM games_seat WHERE {here}')}"
    seats, players, visitors = rows.select_each({Seat: here, Player: seated, Visitor: here})
    by_id = {player.id: player for player in players}
    seats_at, visitors_at = defaultdict(list), defaultdict(list)
    for seat in sorted(seats, key=attrgetter("number")):
        # As `select_related` would leave it. Without the table's lock, they may have left meanwhile.
        if seat.player_id in by_id:
            seat._state.fields_cache["player"] = by_id[seat.player_id]
        seats_at[seat.table_id].append(seat)
    for visitor in visitors:
        visitors_at[visitor.table_id].append(visitor)
    return seats_at, visitors_at


def versions_of(table_ids: Collection[int]) -> dict[int, int]:
    return dict(rows.run(f"SELECT id, version FROM games_table WHERE id {rows.among(table_ids)}"))
