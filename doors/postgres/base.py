"""Django's Postgres backend, with every connection tied to the lifeline."""

from typing import Any

from django.db.backends.postgresql import base

from doors.postgres import lifeline


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        lifeline.refuse_if_silent()
        return lifeline.tie(super().get_new_connection(conn_params))
