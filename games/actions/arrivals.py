"""Which tables have anything to do about new sockets. After a restart, most have not."""

from collections.abc import Collection, Mapping

import msgspec
from django.db import transaction

from games.models import Table
from games.reading.table_rows import visitors_at
from ledger import rows


@transaction.atomic
def needing_welcome(arrivals: Mapping[int, Collection[int]]) -> list[int]:
    """`arrivals` are the players, by table, whose presences are committed.

    Whoever holds a table now may have missed them, so that table is among the needy.
    Whoever takes it later sees them.
    """
    try:
        free = rows.select(Table, f"id {rows.among(arrivals)}", lock="FOR NO KEY UPDATE SKIP LOCKED")
    except msgspec.DecodeError:
        return list(arrivals)  # each is welcomed by itself, so only the unreadable one fails
    visitors = visitors_at(arrivals)
    content = {
        table.pk
        for table in free
        if (play := table.running) and play.waits_for not in arrivals[table.pk] and not visitors[table.pk]
    }
    return [table_id for table_id in arrivals if table_id not in content]
