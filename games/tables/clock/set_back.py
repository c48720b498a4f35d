"""When the database's clock is set back, every stored time that now lies ahead goes back with it.

Only what lies ahead is moved, so doing it twice does no harm. A step forward needs nothing: to a web
process it looks like an outage, and is made up for as one.
"""

from datetime import timedelta
from functools import partial

from django.db.models import DateTimeField, F, Model
from msgspec.structs import replace

from games.models import Entrant, Lease, Night, Outage, Presence, Pulse, Seat, Table, Visitor, clock
from games.tables.busy import isolating
from games.tables.commit import Change, commit_all
from games.tables.lock import Held

SMALLEST_STEP = 2  # seconds. Less may be a difference between two machines, and costs a turn little.
TABLES_IN_A_BATCH = 100
TIMES: dict[type[Model], tuple[str, ...]] = {
    Lease: ("started_at", "renewed_at", "jammed_at"),
    Outage: ("began", "ended"),
    Presence: ("joined_at", "left_at", "excused_at", "back_at"),
    Pulse: ("at",),
    Seat: ("active_at",),
    Visitor: ("since",),
    Night: ("clocked_at", "steady_since", "risen_at", "attended_at"),
    Entrant: ("missing_since",),
}


def set_back(step: float, now: float) -> None:
    ahead = now + SMALLEST_STEP
    for model, columns in TIMES.items():
        for column in columns:
            is_date = isinstance(model._meta.get_field(column), DateTimeField)
            limit, by = (clock.as_datetime(ahead), timedelta(seconds=step)) if is_date else (ahead, step)
            model._default_manager.filter(**{f"{column}__gt": limit}).update(**{column: F(column) - by})
    # One that has yet to start keeps its time of day.
    begun = Night.objects.exclude(state=Night.State.COMING)
    begun.filter(due_at__gt=clock.as_datetime(ahead)).update(due_at=clock.as_datetime(now))
    waiting = Table.objects.filter(due_at__gt=clock.as_datetime(ahead)).values_list("pk", flat=True)
    changes = [Change(pk, partial(_set_table_back, step)) for pk in waiting]
    for start in range(0, len(changes), TABLES_IN_A_BATCH):
        isolating(commit_all, changes[start : start + TABLES_IN_A_BATCH])


def _set_table_back(step: float, held: Held) -> None:
    table, ahead = held.table, held.now + SMALLEST_STEP
    if (play := table.running) and play.turn_started > ahead:
        table.play = replace(
            play,
            turn_started=play.turn_started - step,
            due=play.due - step,
            made_up_until=max(0, play.made_up_until - step),
        )
        held.changed = True
    elif table.coming.since is not None and table.coming.since > ahead:
        table.coming, held.changed = replace(table.coming, since=table.coming.since - step), True
