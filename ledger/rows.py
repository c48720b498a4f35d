"""Reading and writing many rows of one model in plain SQL, for the paths that every hand takes.

The ORM takes several times as long to build such a query as the database takes to answer it.
Columns, defaults and conversions still come from the models. No signal is sent.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from ledger.shapes import Row as Row
from ledger.shapes import among as among
from ledger.shapes import shape_of

LARGEST_ID = 2**63 - 1
M = TypeVar("M", bound=Model)
Lock = Literal["", "FOR NO KEY UPDATE", "FOR NO KEY UPDATE SKIP LOCKED", "FOR KEY SHARE SKIP LOCKED"]


def run(sql: str, params: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        # Only psycopg minds being asked for rows that there can't be. `description` would be slow to say.
        return [] if getattr(cursor, "rownumber", 0) is None else cursor.fetchall()


def among_found(query: str) -> str:
    """As `among`, for ids that a query finds. With `IN`, PostgreSQL may read every row to match them."""
    return (
        f"= ANY(ARRAY({query}))" if connections[DEFAULT_DB_ALIAS].vendor == "postgresql" else f"IN ({query})"
    )


def select(model: type[M], where: str, params: Sequence[Any] | None = None, lock: Lock = "") -> list[M]:
    """The instances that match, in id order, which is also the order of locking."""
    shape = shape_of(model)
    return shape.instances(run(shape.select(where, lock), params))


def select_each(wheres: Mapping[type[Model], str]) -> list[list[Any]]:
    """As `select` for each model in turn, but in one round trip. A busy process waits long after each."""
    shapes = {shape_of(model): where for model, where in wheres.items()}
    if not all(shape.postgres for shape in shapes):
        return [select(model, where) for model, where in wheres.items()]
    found = []
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute("; ".join(shape.select(where) for shape, where in shapes.items()))
        for shape in shapes:
            found.append(shape.instances(cursor.fetchall()))
            cursor.nextset()
    return found


def lock(model: type[Model], ids: Collection[int], how: Lock) -> list[int]:
    """Returns the ids that it got."""
    shape = shape_of(model)
    sql = f"SELECT id FROM {shape.table} WHERE id {among(ids)} ORDER BY id {how if shape.postgres else ''}"
    return [each for (each,) in run(sql)]


def insert(model: type[Model], rows: Sequence[Row]) -> list[int]:
    """Returns the new ids. All rows give the same columns, and the others get their defaults."""
    if not rows:
        return []
    shape = shape_of(model)
    sql, each_params = shape.insert(rows)
    if shape.postgres:
        return [new for (new,) in run(f"{sql} RETURNING id", each_params[0])]
    ids = []
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for params in each_params:
            cursor.execute(sql, params)
            ids.append(cursor.lastrowid)
    return ids


def update(model: type[Model], rows: Sequence[Row]) -> None:
    """All rows give an `id` and the same other columns."""
    write(inserts={}, updates={model: rows})


def write(inserts: Mapping[type[Model], Sequence[Row]], updates: Mapping[type[Model], Sequence[Row]]) -> None:
    """As `insert` and then `update` for each model in turn, but in one round trip."""
    statements = [shape_of(model).insert(rows) for model, rows in inserts.items() if rows]
    statements += [shape_of(model).update(rows) for model, rows in updates.items() if rows]
    if not statements:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("; ".join(sql for sql, _ in statements), [each[0][0] for _, each in statements])
        else:
            for sql, each_params in statements:
                cursor.executemany(sql, each_params)


def row_of(instance: Model) -> Row:
    return {column: getattr(instance, column) for column in shape_of(type(instance)).fields}
