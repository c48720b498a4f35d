"""The end of a hand: one transfer, the hand's history, and the seats made ready for the next."""

from collections.abc import Sequence

from games.engine.catalog import GAMES
from games.models import Hand, HandPlayer, Seat, clock
from games.tables.hand.habits import habits_after
from games.tables.lock import Held
from ledger import rows
from ledger.models import Transfer
from ledger.transfers import Order, transfer_all

BANK_REGAINED = 2  # seconds, for a hand with no timeout


class Ending:
    """What a finished hand comes to. Making one changes the held seats, and `settle` writes it all."""

    def __init__(self, held: Held) -> None:
        table, play = held.table, held.table.play
        assert play is not None
        game, seats = GAMES[play.game], [held.own_seat(player) for player in play.players]
        at, parts, stacks = clock.as_datetime(held.now), game.parts(play.hand), play.hand.stacks
        pot = sum(part.paid for part in parts)

        amounts = {seat.account_id: stack - seat.stack for seat, stack in zip(seats, stacks, strict=True)}
        if table.bank_id:
            amounts[table.bank_id] = -sum(amounts.values())
        self.order = Order(Transfer.Kind.HAND, f"hand:{play.id}", amounts, f"hand:{play.id}")
        self.hand = {
            "id": play.id,
            "ended_at": at,
            "pot": pot,
            "timeouts": play.timeouts,
            "shuffle": play.shuffle,
        }
        self.players = [
            {
                "hand_id": play.id,
                "player_id": seat.player_id,
                "position": position,
                "seat": seat.number,
                "stack": seat.stack,
                "cards": "".join(part.cards),
                "paid": part.paid,
                "net": amounts[seat.account_id],
                "seen": part.seen,
                "kind": part.kind,
                "table_id": table.pk,
                "book_id": table.book_id,
                "variant": play.hand.rules.variant,
                "pot": pot,
                "ended_at": at,
            }
            for position, (seat, part) in enumerate(zip(seats, parts, strict=True))
        ]
        self.seats: list[rows.Row] = []
        habits = habits_after(play, seats)
        for seat, stack, bank, missed, seen in zip(
            seats, stacks, play.banks, play.missed, habits, strict=True
        ):
            change = {
                "id": seat.pk,
                "stack": stack + seat.set_aside,
                "set_aside": 0,
                "is_new": False,
                "active_at": at,
                "took_over_from_id": None,
                "bank_seconds": bank if missed else min(bank + BANK_REGAINED, table.time_bank_seconds),
                "missed_turns": missed,
                "habits": seen,
            }
            for name, value in change.items():
                setattr(seat, name, value)
            self.seats.append(change)


def settle(endings: Sequence[Ending]) -> None:
    """In the transaction of each hand's last action, so that no crash can part the two."""
    if not endings:
        return
    transfers = transfer_all([each.order for each in endings])
    rows.write(
        inserts={HandPlayer: [row for each in endings for row in each.players]},
        updates={
            Hand: [{**each.hand, "transfer_id": pk} for each, pk in zip(endings, transfers, strict=True)],
            Seat: [row for each in endings for row in each.seats],
        },
    )
