"""Who is in the next hand, and who deals it. Once a commitment stands, its terms decide."""

from collections.abc import Sequence

from games.engine.catalog import GAMES
from games.engine.game import GameRules
from games.engine.terms import DealTerms
from games.models import Seat
from games.tables.lock import Held


def is_ready(held: Held, seat: Seat, promised: GameRules | None = None) -> bool:
    """Rules that were `promised` are older than any that the player has yet to accept."""
    table = held.table
    return (
        seat.stack >= GAMES[table.game].least_stack(promised or table.rules, table.listed)
        and (promised is not None or seat.agreed_version == table.rules_version)
        and not (seat.leaving or seat.removed or seat.moving or seat.player.is_suspended)
        and (
            (table.deals_everyone and not table.is_for_one) or (not seat.sitting_out and _is_here(held, seat))
        )
    )


def _is_here(held: Held, seat: Seat) -> bool:
    return bool(seat.bot_level) or seat.player_id in held.connected


def seats_to_deal(held: Held) -> list[Seat]:
    """Who would be dealt in now; nobody, if there can be no hand."""
    table = held.table
    if table.paused or table.closing or table.gives_way or len(held.seats) < GAMES[table.game].fewest_players:
        return []
    return _promised_seats(held) or _enough(held, [seat for seat in held.seats if is_ready(held, seat)])


def commitment_stands(held: Held) -> bool:
    """It falls only when too few of its players are left for a hand. One with no terms binds nobody."""
    shuffle = held.table.coming.shuffle
    return shuffle is not None and (not shuffle.terms or bool(_promised_seats(held)))


def _promised_seats(held: Held) -> list[Seat]:
    if (terms := held.table.coming.terms) is None:
        return []
    holders = dict(zip(terms.seats, terms.players, strict=True))
    named = (
        seat for seat in held.seats if not terms.binds_seats or holders.get(seat.number) == seat.player_id
    )
    return _enough(held, [seat for seat in named if is_ready(held, seat, terms.rules)])


def _enough(held: Held, seats: list[Seat]) -> list[Seat]:
    table = held.table
    # Bots play each other only at a night's table that seats nobody else, so that its chips keep moving.
    only_bots = table.night_id and not table.is_for_one and all(seat.bot_level for seat in held.seats)
    has_company = only_bots or not all(seat.bot_level for seat in seats)
    return seats if len(seats) >= GAMES[table.game].fewest_players and has_company else []


def terms_for(held: Held, seats: Sequence[Seat]) -> DealTerms:
    dealers = (
        [seat.number for seat in dealers_among(held, seats)] if GAMES[held.table.game].players_deal else []
    )
    numbers, players = tuple(seat.number for seat in seats), tuple(seat.player_id for seat in seats)
    return DealTerms(held.table.rules, numbers, players, tuple(dealers))


def dealers_among(held: Held, seats: Sequence[Seat]) -> list[Seat]:
    """The next dealer, and then who would stand in.

    Nobody deals twice running, nor their first hand if another may, or changing seats would keep it.
    """
    play, chooser = held.table.play, held.table.coming.dealer
    last_seat, last_player = (
        (play.seats[play.hand.dealer], play.players[play.hand.dealer]) if play else (-1, None)
    )
    return sorted(
        seats,
        key=lambda it: (it.player_id == last_player, it.is_new, it.number != chooser, it.number <= last_seat),
    )
