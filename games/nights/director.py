"""What the clock does for a night: start it, raise the boot, keep its tables in order, and end it."""

from collections import Counter
from datetime import timedelta

from django.db import transaction

from accounts import news
from accounts.wallets import give_each, holdings
from games.models import Entrant, Night, Seat, clock
from games.nights import attendance, bots, exits, odd_player, rebuy_wait, repeats, timing
from games.nights.balance import targets
from games.nights.lock import Floor, on_the_floor
from games.nights.seating import arrange
from games.notices import nights as notices
from games.tables.hosting import close_after_hand
from ledger.models import Transfer

TICK_SECONDS = 0.5
# How long after its time a night waits for its second entrant.
PATIENCE = timedelta(days=1)
State, Status = Night.State, Entrant.Status


@transaction.atomic
def tend_night(night_id: int) -> bool:
    """Say whether there is more to do at once."""
    night = Night.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=night_id).first()
    if night is None:
        return False
    now, state = clock.synced_now(), night.state
    if night.state == State.COMING:
        _await_start(night, now)
    more = False
    if night.is_on or night.state == State.ENDING:
        # Judged first: a hand that ends after this is still seen to by the next tick.
        asleep = bots.is_asleep(night)
        timing.advance(night, now)
        bots.look_in(night, now)
        if _needs_a_hand(night, now):
            with on_the_floor(night) as floor:
                more = direct(floor)
        next_look = bots.kept_until(night) if asleep and night.is_on else now + TICK_SECONDS
        night.due_at = clock.as_datetime(now if more else next_look)
    if night.is_past:
        night.due_at = None
    night.save()
    if night.state != state:
        news.announce(news.night(night.pk))
    return more


def _await_start(night: Night, now: float) -> None:
    if now < night.starts_at.timestamp():
        night.due_at = notices.remind(night, clock.as_datetime(now))
    elif can_start(night):
        start(night, now)
    elif now < (night.starts_at + PATIENCE).timestamp():
        night.due_at = night.starts_at + PATIENCE
    else:
        cancel(night, now, lapsed=True)


def can_start(night: Night) -> bool:
    waiting = night.entrants.filter(status=Status.WAITING)
    return waiting.count() > 1 and waiting.filter(bot_level="").exists()


def cancel(night: Night, now: float, by: int | None = None, lapsed: bool = False) -> None:
    night.state, night.ended_at = State.CANCELLED, clock.as_datetime(now)
    night.revision += 1
    repeats.make_next(night, now, by, lapsed)


def start(night: Night, now: float) -> None:
    """The caller holds the night's lock."""
    players = list(night.entrants.filter(status=Status.WAITING).values_list("player", flat=True))
    give_chips(night, players, Transfer.Kind.ENTRY, f"entry:{night.pk}")
    night.state, night.starts_at = State.RUNNING, clock.as_datetime(now)
    night.level_ends, night.risen_at = night.level_seconds, now
    timing.stand_still(night, now)
    if not night.rung:
        notices.started(night)
    repeats.make_next(night, now)


def give_chips(night: Night, players: list[int], kind: Transfer.Kind, key: str) -> None:
    give_each(night.book_id, players, night.chips, kind, key, f"night:{night.code}")


def _needs_a_hand(night: Night, now: float) -> bool:
    """Judged without the tables' locks, so that a quiet night holds up no play. `direct` judges again."""
    if night.state == State.ENDING or not night.seconds_left or timing.note_is_stale(night):
        return True
    in_play = list(night.entrants.filter(status__in=Entrant.IN_PLAY))
    attendance.call_the_roll(night, in_play, now)
    seats = Seat.objects.filter(table__night=night).values_list("player", "table", "stack", "moving")
    seated = {}
    for player, table, stack, moving in seats.order_by("table"):
        if stack <= night.boot or moving:
            return True
        seated[player] = table
    if len(in_play) < 2 or bots.only_bots(night, in_play):
        return True
    if any(each.is_sent_away or each.player_id not in seated for each in in_play):
        return True
    sizes, placed = Counter(seated.values()), Counter(each.sent_to_id for each in in_play)
    wanted = targets(list(sizes.values()), len(in_play), night.seats, [placed[table] for table in sizes])
    return (
        list(sizes.values()) != wanted
        or bool(attendance.overdue(night, in_play, now))
        or odd_player.needs_a_look(night, sizes)
    )


def direct(floor: Floor) -> bool:
    """Bring the tables into line with the night. Say whether there is more to do at once."""
    night = floor.night
    exits.note_empty_seats(floor)
    exits.put_out_the_short(floor)
    if night.state == State.RUNNING and not night.seconds_left:
        if night.is_knockout:
            _end_level(floor)
        else:
            night.state = State.ENDING
    if night.is_on and _is_decided(floor):
        night.state = State.ENDING
    elif night.rung and night.state == State.ENDING and not _is_decided(floor):
        bots.give_up(floor)
    if night.state == State.ENDING and not any(held.table.running for held in floor.tables.values()):
        _finish(floor)
        return False
    timing.tell_tables(floor)
    if night.state == State.ENDING:
        return False
    attendance.stand_up_the_absent(floor)
    if arrange(floor):
        return True
    odd_player.pass_the_wait_on(floor)
    return False


def _end_level(floor: Floor) -> None:
    night = floor.night
    night.level_ends += night.level_seconds
    if not bots.holds_the_boot(night):
        night.level += 1
        night.risen_at = floor.now
        exits.put_out_the_short(floor)


def _is_decided(floor: Floor) -> bool:
    night, in_play = floor.night, floor.having(*Entrant.IN_PLAY)
    returners = [each for each in floor.entrants.values() if each.may_rebuy(night)]
    if not night.is_knockout:
        left = [*in_play, *returners, *floor.having(Status.AWAY)]
        return (len(left) < 2 or bots.only_bots(night, left)) and not night.takes_entries
    # Nobody waits for bots to play each other: those that are left rank by their chips.
    if len(in_play) > 1 and not bots.only_bots(night, in_play):
        chips = exits.chips_in_play(floor).values()  # a tie for the most chips, when all would go
        return max(chips) <= night.boot and not any(held.table.running for held in floor.tables.values())
    return floor.now >= (rebuy_wait.ends_at(night, returners) or 0)


def _finish(floor: Floor) -> None:
    night = floor.night
    night.state, night.ended_at = State.OVER, clock.as_datetime(floor.now)
    timing.tell_tables(floor)
    for held in floor.open_tables:
        close_after_hand(held)
    chips = holdings(night.book_id)
    for entrant in floor.entrants.values():
        entrant.final_chips = chips.get(entrant.player_id, 0)
        if entrant.in_play:
            entrant.status = Status.FINISHED
    Entrant.objects.bulk_update(floor.entrants.values(), ["final_chips", "status"], batch_size=200)
