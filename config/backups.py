"""A whole database as one file, which restores to SQLite or Postgres, in this release or any later one.

The file is gzipped JSON lines. The first names the format and the migrations that were applied. Then each
table has a line that names its model and fields, and a line for each row. A restore applies those migrations,
loads the rows, and leaves any newer migrations to run on them as they would have on the original.
"""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import msgspec
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from config.migrating import make_fit

FORMAT = 1
ROWS_AT_ONCE = 500
BYTES_AT_ONCE = 8 * 1024 * 1024

Migration = tuple[str, str]


class _Head(msgspec.Struct):
    trionfi: Literal["backup"]
    format: int
    migrations: list[Migration]


class _Table(msgspec.Struct):
    model: str
    fields: list[str]


_line = msgspec.json.Decoder(_Table | list[Any]).decode


def write(source: BaseDatabaseWrapper, path: Path) -> int:
    """Gives the number of rows. The file appears whole or not at all, and only its owner can read it."""
    with TemporaryDirectory(dir=path.parent) as folder, _one_moment(source):
        draft = Path(folder, path.name)
        draft.touch(0o600)
        loader = MigrationLoader(source)
        applied = _squashed(loader, loader.applied_migrations)
        if not applied:
            raise CommandError("The database is empty. Check DATABASE_URL and TRIONFI_HOME.")
        rows = 0
        with gzip.open(draft, "wb", compresslevel=3) as lines:
            lines.write(msgspec.json.encode(_Head("backup", FORMAT, applied)) + b"\n")
            for label, model in _models(loader, applied).items():
                names = [field.attname for field in _fields(model)]
                lines.write(msgspec.json.encode(_Table(label, names)) + b"\n")
                for row in model._base_manager.using(source.alias).values_list(*names).iterator(100):
                    lines.write(msgspec.json.encode(row) + b"\n")
                    rows += 1
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.rename(path)
    return rows


@contextmanager
def _one_moment(source: BaseDatabaseWrapper) -> Iterator[None]:
    """Every table is read as of the same commit, and no move waits."""
    # Otherwise each table is read whole into memory. Even a pooler allows such a cursor in a transaction.
    source.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
    if source.vendor == "postgresql":
        with transaction.atomic(source.alias):
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        source.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            source.cursor().execute("ROLLBACK")


def _squashed(loader: MigrationLoader, migrations: Iterable[Migration]) -> list[Migration]:
    """The graph holds a squashed migration in place of those that it replaces."""
    names = set(migrations)
    for name, squash in loader.replacements.items():
        if name in names or names.issuperset(squash.replaces):
            names = names.difference(squash.replaces) | {name}
    return sorted(names)


def _models(loader: MigrationLoader, migrations: Sequence[Migration]) -> dict[str, type[Model]]:
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise CommandError(f"This data is from a newer release, with {'.'.join(unknown[0])}. Upgrade first.")
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.label: model for model in models if model._meta.managed and not model._meta.proxy}


def _fields(model: type[Model]) -> list[Field[Any, Any]]:
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def restore(path: Path) -> int:
    """Loads every row or none, into a database that has no users. Gives the number of rows."""
    make_fit()
    try:
        with gzip.open(path) as lines:
            while lines.read(
                BYTES_AT_ONCE
            ):  # The checksum is at the end, and no row is read before it holds.
                pass
            lines.seek(0)
            head = msgspec.json.decode(lines.readline(1024 * 1024), type=_Head)
            if head.format > FORMAT:
                raise CommandError(f"{path} is from a newer release. Upgrade first.")
            models = _prepare(head.migrations)
            with transaction.atomic():
                return _load(models, lines)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise CommandError(f"{path} is not a whole Trionfi backup: {error}. Nothing was restored.") from None


def _prepare(migrations: list[Migration]) -> dict[str, type[Model]]:
    executor = MigrationExecutor(connections["default"])
    migrations = _squashed(executor.loader, migrations)
    models = _models(executor.loader, migrations)
    if "accounts_user" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
            if cursor.fetchone():
                raise CommandError("This database has users. Restore into a new database or TRIONFI_HOME.")
    if set(_squashed(executor.loader, executor.loader.applied_migrations)) - set(migrations):
        raise CommandError("This database's tables are newer than the backup's. Restore into a new database.")
    executor.migrate(executor.loader.graph.leaf_nodes(), _plan(executor.loader, migrations))
    return models


def _plan(loader: MigrationLoader, migrations: list[Migration]) -> list[tuple[Any, bool]]:
    steps = dict.fromkeys(step for target in migrations for step in loader.graph.forwards_plan(target))
    return [(loader.graph.nodes[step], False) for step in steps if step not in loader.applied_migrations]


def _load(models: dict[str, type[Model]], lines: Iterator[bytes]) -> int:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    database, count = connections["default"], 0
    quote = database.ops.quote_name
    with database.cursor() as cursor:
        for model in models.values():
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        for table, rows in _batches(lines):
            model = models[table.model]
            by_name = {field.attname: field for field in _fields(model)}
            fields = [by_name[name] for name in table.fields]
            columns, marks = ", ".join(quote(str(f.column)) for f in fields), ", ".join(["%s"] * len(fields))
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})",
                [
                    [
                        f.get_db_prep_save(f.to_python(value), database)
                        for f, value in zip(fields, row, strict=True)
                    ]
                    for row in rows
                ],
            )
            count += len(rows)
        for statement in database.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return count


def _batches(lines: Iterator[bytes]) -> Iterator[tuple[_Table, list[list[Any]]]]:
    table, size = _Table("", []), 0
    rows: list[list[Any]] = []
    for line in lines:
        item = _line(line)
        if rows and (isinstance(item, _Table) or len(rows) == ROWS_AT_ONCE or size > BYTES_AT_ONCE):
            yield table, rows
            rows, size = [], 0
        if isinstance(item, _Table):
            table = item
        else:
            rows.append(item)
            size += len(line)
    if rows:
        yield table, rows
