"""schemathesis over every operation, in this process: no 500, and no reply outside the schema.

`make fuzz` runs it. No worker runs here, so nothing is sent to the addresses that it makes up.
"""

import copy
import os

import pytest
import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from config.api import openapi_document
from tests.support.clients import _django
from tests.test_permissions import DECLARED, TABLE, THINGS, world  # noqa: F401 - a fixture

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 6)), int(os.environ.get("FUZZ_SEED", 1))

SCHEMA = schemathesis.openapi.from_dict(copy.deepcopy(openapi_document()))
SCHEMA.app = _django()


@pytest.mark.django_db
@pytest.mark.parametrize("route", DECLARED)
def test_any_request(world, route):  # noqa: F811
    declared, row = DECLARED[route], next(row for row in TABLE if row.route == route)
    real = {name: THINGS[row.things.get(name, name)](world) for name in declared.path_parameters}
    operation = SCHEMA[f"/api/v1{declared.path}"][declared.method]
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    good = row.body(world, world.host) if callable(row.body) else row.body

    def send(case):
        with transaction.atomic():
            case.call_and_validate(
                headers={"Authorization": world.host.headers["Authorization"]}, checks=CHECKS
            )
            transaction.set_rollback(True)

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.integers(0, 50))
    def attempt(case, pick):
        """As it was made up, then with real ids, then with one of its fields in a good body."""
        send(case)
        if real:
            case.path_parameters.update(real)
            send(case)
        if isinstance(case.body, dict) and case.body and isinstance(good, dict):
            name = sorted(case.body)[pick % len(case.body)]
            case.body = good | {name: case.body[name]}
            send(case)

    attempt()
