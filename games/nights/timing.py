"""The night's own clock, which stands still during a pause or an outage, and what its tables are told."""

from django.db.models import Max
from msgspec import structs

from games.models import Lease, Night, clock
from games.models.notes import NightNote
from games.nights.lock import Floor
from games.tables.clock.uptime import Service, service_to_anyone

# With no tick for this long, no worker was dealing either.
STALL_SECONDS = 5
DRIFT_MILLISECONDS = 1500


def advance(night: Night, now: float) -> None:
    """Count the time since the last tick, as far as a web process has vouched for it."""
    since = night.clocked_at
    served_until = min(now, Lease.objects.aggregate(last=Max("renewed_at"))["last"] or 0)
    if night.state != Night.State.RUNNING or now - since > STALL_SECONDS:
        stand_still(night, now)
    elif served_until > since:
        if service_to_anyone(since, served_until, now) is Service.GOOD:
            night.elapsed += served_until - since
            night.clocked_at = served_until
        else:
            stand_still(night, now)


def stand_still(night: Night, now: float) -> None:
    night.clocked_at = night.steady_since = now


def note_of(night: Night) -> NightNote:
    running = night.state == Night.State.RUNNING
    return NightNote(
        code=night.code,
        name=night.name,
        kind=night.kind,
        state=night.state,
        next_boot=night.rules_at(night.level + 1).boot if night.is_knockout else None,
        changes_at=clock.as_milliseconds(night.clocked_at + night.seconds_left) if running else None,
        rung=night.rung,
    )


def note_is_stale(night: Night) -> bool:
    old, new = night.note, note_of(night)
    if old is None or structs.replace(old, changes_at=new.changes_at) != new:
        return True
    return abs((old.changes_at or 0) - (new.changes_at or 0)) > DRIFT_MILLISECONDS


def tell_tables(floor: Floor) -> None:
    """A running hand keeps its rules, and is played out in a pause."""
    night = floor.night
    if not note_is_stale(night):
        return
    night.note = note_of(night)
    for held in floor.open_tables:
        table = held.table
        table.night_note = night.note
        table.paused = night.state != Night.State.RUNNING
        table.rules = night.rules_at(night.level).with_variant(table.rules.variant_key)
        held.changed = True
