"""Large databases, made quickly by copying the rows of games that were really played. Postgres only."""

from typing import Any

from django.db import connection

from tests.support.tables import Group


def copy(rows: Any, times: int, **changes: str) -> None:
    """Copies a queryset's rows. `changes` give columns as SQL, in which `n` counts the copies from 1."""
    quote, table = connection.ops.quote_name, rows.model._meta.db_table
    columns = [
        field.column for field in rows.model._meta.concrete_fields if field.column and not field.generated
    ]
    values = ", ".join(changes.get(column, quote(column)) for column in columns)
    select, parameters = rows.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(quote, columns))}) "
            f"SELECT {values} FROM ({select}) original, generate_series(1, {times}) n",
            parameters,
        )
        cursor.execute(f"ANALYZE {table}")


def renamed(*columns: str) -> dict[str, str]:
    return {column: f"n || '-' || right({column}, 12)" for column in columns}


def id_in_copy(id: str, n: int) -> str:
    return f"{n}-{id[-12:]}"


def copy_campaign(group: Group, times: int) -> None:
    """Each copy has its own players and log. A player's token in copy n is their own with n after it."""
    from accounts.models import Token, User
    from games.models import Campaign
    from play.models import Entry, Log, Reader

    for player in group.players:
        copy(User.objects.filter(pk=player.user.pk), times, **renamed("id", "username"))
        digest = f"encode(sha256(('{player.token}' || n)::bytea), 'hex')"
        copy(Token.objects.filter(user=player.user), times, digest=digest, **renamed("id", "user_id"))
    copy(Log.objects.filter(pk=group.id), times, **renamed("id"))
    copy(Campaign.objects.filter(pk=group.id), times, **renamed("log_id", "host_id"))
    copy(Reader.objects.filter(log=group.id), times, **renamed("id", "log_id", "user_id"))
    copy(Entry.objects.filter(log=group.id), times, **renamed("log_id"))


def lengthen(log_id: str, events: int) -> None:
    """Repeats a log's events until it has at least so many."""
    from play.models import Entry, Log

    log = Log.objects.get(pk=log_id)
    times = events // log.last_event
    shifted = {"number": f"number + n * {log.last_event}", "version": f"version + n * {log.version}"}
    copy(Entry.objects.filter(log=log), times, **shifted)
    Log.objects.filter(pk=log_id).update(
        last_event=log.last_event * (times + 1), version=log.version * (times + 1)
    )
