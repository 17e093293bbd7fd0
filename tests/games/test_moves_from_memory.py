"""A process starts a move from the one that it stored last. Nothing may come of that being out of date."""

from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services.table import TABLE
from play import recent, storage
from play.models import Log
from tests.support.clients import Caller
from tests.support.tables import gather

TALK = {"type": "table_talk", "text": "Hello"}


@pytest.fixture
def group(transactional_db):
    group = gather(lambda: Caller().sign_up(), players=4)
    for seat in range(4):
        group.move(seat, **TALK)
    return group


def elsewhere():
    """Writes made under it are another process's: this one's memory knows nothing of them."""
    return patch.object(recent, "_logs", {})


def test_the_next_move_does_not_read_the_table_again(group):
    with CaptureQueriesContext(connection) as queries:
        group.move(1, **TALK)
    assert not [query for query in queries if "SELECT version, last_event" in query["sql"]]


def test_a_move_made_elsewhere_is_not_lost(group):
    with elsewhere():
        version = group.move(0, "start_session")["version"]
    view = group.move(1, **TALK)
    assert (view["version"], view["phase"]) == (version + 1, "initial_hands")


def test_a_move_is_not_refused_on_an_old_table(group):
    with elsewhere():
        version = group.move(0, "start_session")["version"]
    headers = {"If-Match": f'"{version}"'}
    assert group.players[1].ok("POST", f"{group.path}/moves", {"type": "draw_card"}, headers=headers)


@pytest.mark.parametrize("move", [TALK, {"type": "end_turn"}])
def test_a_player_who_was_removed_elsewhere_learns_nothing(group, move):
    with elsewhere():
        group.host.ok("DELETE", f"{group.path}/members/{group.players[1].id}")
    group.move(0, **TALK)
    assert group.players[1].refused("POST", f"{group.path}/moves", move) == (404, "not_found")


def test_another_table_at_the_same_version_is_not_overwritten(group):
    """As after a restore, once another node has played on."""
    table = storage.load(TABLE, group.id, None).state
    table.session = 7
    Log.objects.filter(pk=group.id).update(snapshot=TABLE.pack(table))
    assert group.move(1, **TALK)["session"] == 7
