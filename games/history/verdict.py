"""What `verify` would say of a record, for its page."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.direction import fenced
from games.engine.proof_check import check_proof
from games.engine.records import RecordError
from games.history.records import Record


def verdict_on(record: Record) -> dict[str, Any]:
    try:
        checked = check_proof(record)
    except RecordError as fault:
        return {"level": "warning", "fault": str(fault), "commitment": record["proof"]["commitment"]}
    counted: list[str] = []
    dropped: list[str] = []
    for seat, _hash, seed in checked.seeds:
        whose = checked.names.get(seat) or _("seat %(number)s") % {"number": seat + 1}
        (dropped if seed is None else counted).append(fenced(whose))
    return {
        "level": "full" if counted and not dropped and checked.terms and not checked.left else "partial",
        "cards": checked.cards,
        "counted": ", ".join(counted),
        "dropped": ", ".join(dropped),
        "terms": checked.terms,
        "left": ", ".join(str(seat + 1) for seat in checked.left),
        "commitment": checked.commitment,
    }
