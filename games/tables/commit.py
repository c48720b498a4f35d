"""The way in which everything but a plain move is committed: lock a batch of tables, change them, save.

A change only marks what it leaves to be done. `_save` then logs, settles, reseats and deals for the whole
batch, in as many queries as for one table.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import translation

from accounts import broadcast
from accounts.refusals import Refused
from games.models import Table, clock
from games.tables.busy import Busy, HeldUp, lock_shared_accounts
from games.tables.clock.schedule import plan
from games.tables.clock.untimed import end_untimed_in_company
from games.tables.hand.action_log import log_actions
from games.tables.hand.commitment import commit_if_due
from games.tables.hand.dealing import deal_if_due
from games.tables.hand.settling import Ending, settle
from games.tables.hand.window import follow_seats, tend_window
from games.tables.lock import Held, hold
from games.tables.news import announce_commit
from games.tables.seats.between_hands import SeatChanges
from games.tables.state.snapshot import group_of
from ledger import rows
from ledger.transfers import lock

LATEST_TRY_TO_DEAL = 5  # seconds


class Change(NamedTuple):
    """`make` moves no chips itself, and raises a refusal only before it has changed anything."""

    table_id: int
    make: Callable[[Held], object]
    language: str = ""  # of its refusal


@contextmanager
def editing_all(table_ids: Collection[int], wait: bool = True) -> Iterator[list[Held]]:
    with transaction.atomic():
        holds = hold(table_ids, wait)
        batch = holds[0].batch if holds else []
        try:
            yield holds
            _save(holds, wait)
        finally:
            # A batch and its tables refer to each other, and would lie in memory until a full collection.
            batch.clear()


@contextmanager
def editing(table_id: int) -> Iterator[Held]:
    """A batch of one."""
    with editing_all([table_id]) as holds:
        if not holds:
            raise Table.DoesNotExist(f"There is no table {table_id}.")
        yield holds[0]


def commit_all(changes: Sequence[Change]) -> list[bool | Refused | Busy]:
    """Say of each change whether its table moved on, or else why it was not made.

    It waits for no table and no account, since one that stayed locked would hold up all the others.
    """
    try:
        with editing_all({change.table_id for change in changes}, wait=False) as holds:
            by_id = {held.table.pk: held for held in holds}
            made = [_make(change, by_id.get(change.table_id)) for change in changes]
    except HeldUp as held_up:
        others = [change for change in changes if change.table_id not in held_up.table_ids]
        rest = iter(commit_all(others) if others else ())
        return [Busy() if change.table_id in held_up.table_ids else next(rest) for change in changes]
    return [each.table.version > each.first_version if isinstance(each, Held) else each for each in made]


def _make(change: Change, held: Held | None) -> Held | Refused | Busy:
    if held is None:
        return Busy()
    if change.language:
        translation.activate(change.language)
    try:
        change.make(held)
    except Refused as refusal:
        return refusal
    return held


def _save(holds: Sequence[Held], wait: bool) -> None:
    for held in holds:
        tend_window(held)
    ended = [held for held in holds if any(move.ends_hand for move in held.moves)]
    endings = [Ending(held) for held in ended]
    reseatings = [SeatChanges(held) for held in holds if held.check_seats or held in ended]
    # Wallets and sources are shared between tables. Locked table by table, they would be taken out of
    # order, and two batches could deadlock. A seat's account and a bank's need only their table's lock.
    if wait:
        lock(pk for each in reseatings for pk in each.wallets)
    else:
        lock_shared_accounts({each.held.table.pk: each.wallets for each in reseatings})
    settle(endings)
    for each in reseatings:
        each.carry_out()
        follow_seats(each.held)
    log_actions([move for held in holds for move in held.moves])

    for held in holds:
        end_untimed_in_company(held)
        _plan(held)
        if commit_if_due(held):
            _plan(held)
        _publish(held)
    # After that, or with no pause the players would never see how their hand ended.
    for held in deal_if_due([held for held in holds if held.may_deal]):
        _plan(held)
        _publish(held)

    moved = [held for held in holds if held.published > held.first_version]
    rows.update(Table, [rows.row_of(held.table) for held in moved])
    announce_commit(moved, ended)
    # No view shows the seeds or `due_at`, so these alone need no new version.
    still = (held for held in holds if held.published == held.first_version)
    unseen = [held.table for held in still if held.new_seeds or held.table.due_at != held.first_due_at]
    rows.update(Table, [{"id": each.pk, "seeds": each.seeds, "due_at": each.due_at} for each in unseen])


def _plan(held: Held) -> None:
    table = held.table
    before = table.coming
    plan(held)
    held.changed |= before != table.coming
    if held.look_again and not held.changed:
        table.due_at = clock.as_datetime(held.look_again)
    elif look := _next_try_to_deal(held):
        table.due_at = min(look, table.due_at or look)


def _next_try_to_deal(held: Held) -> datetime | None:
    """A process that comes back from silence touches no table, so one that lacks its players asks again."""
    table = held.table
    if table.running or table.coming.since is not None or table.paused or table.closing or not held.seats:
        return None
    connected, unheard = held.sockets
    lacking = (unheard.get(seat.player_id) for seat in held.seats if seat.player_id not in connected)
    if since := max(filter(None, lacking), default=None):
        return clock.as_datetime(held.now + min((held.now - since) / 4, LATEST_TRY_TO_DEAL))
    return None


def _publish(held: Held) -> None:
    """A changed table gets a new version, or a move that was judged on the old one could still commit."""
    if held.changed:
        held.published = held.table.version = max(held.table.version, held.published + 1)
        held.changed = False
        broadcast.publish_on_commit(group_of(held.table.pk), "snapshot", held.snapshot())
