"""PostgreSQL moves a value past 2 KB to a side table, and a table's running hand is that large.

Every action would then compress it, write two more rows and their index entries, and leave two dead.
"""

from collections.abc import Callable

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def on_postgresql(sql: str) -> Callable[[StateApps, BaseDatabaseSchemaEditor], None]:
    def run(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(sql)

    return run


class Migration(migrations.Migration):
    dependencies = [("games", "0012_nights_that_repeat")]

    operations = [
        migrations.RunPython(
            on_postgresql("ALTER TABLE games_table SET (toast_tuple_target = 8160)"),
            on_postgresql("ALTER TABLE games_table RESET (toast_tuple_target)"),
        )
    ]
