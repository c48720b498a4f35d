"""PostgreSQL moves a value past 2 KB to a side table, and a table's running hand is that large.

Every action would then compress it, write two more rows and their index entries, and leave two dead.
"""

from django.db import migrations


def on_postgresql(sql):
    def run(apps, schema_editor):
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
