"""Every operation that takes a cursor, given odd ones. The clients fail any 500."""

from random import Random

import pytest

from tests.test_permissions import DECLARED, TABLE, THINGS, world  # noqa: F401 - a fixture

PAGED = [row for row in TABLE if "after" in DECLARED[row.route].parameters.model_fields]
ODD = [
    "",
    "0",
    "-1",
    "1.5",
    "²",
    "٣",
    "\x00",
    " 1",
    "1_0",
    "%",
    *(str(2**bits) for bits in (31, 63)),
    "9" * 64,
]


@pytest.mark.django_db
@pytest.mark.parametrize("row", PAGED, ids=lambda row: row.route)
def test_a_cursor_gives_a_page_or_is_malformed(world, row):  # noqa: F811
    operation, rng = DECLARED[row.route], Random(row.route)
    things = {name: THINGS[row.things.get(name, name)](world) for name in operation.path_parameters}
    made_up = ("".join(rng.choices("0123456789-+.:,_e ²é", k=rng.randint(1, 22))) for _ in range(12))
    for cursor in (*ODD, *made_up):
        reply = world.host.get(operation.path.format(**things), params=row.query | {"after": cursor})
        assert reply.status_code == 200 or reply.json()["code"] in ("malformed", "unknown_event"), cursor
