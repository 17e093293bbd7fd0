from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_snapshots_in_their_rows(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Past 2 KB, Postgres would compress a snapshot again and move it to a side table, at every move.

    The free half of each page lets a move rewrite its row in place, without touching an index.
    """
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE play_log SET (toast_tuple_target = 8160, fillfactor = 50)")


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]
    operations = [migrations.RunPython(keep_snapshots_in_their_rows, migrations.RunPython.noop)]
