"""What a table knows of its night, so that playing never has to read the night's row."""

import msgspec


class NightNote(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It is public, and a new field needs a default."""

    code: str
    name: str
    kind: str
    state: str
    next_boot: int | None  # in a knockout
    changes_at: int | None  # when the boot rises or the night ends, in ms; None while its clock stands still
    rung: int | None = None  # of the ladder
