import os
import re
import subprocess
from pathlib import Path

from config.api import openapi_document
from tests.support.programs import program

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE)


def test_the_tutorial_prints_what_it_says(server):
    for name in ("curl", "jq"):
        program(name)
    ran = subprocess.run(
        ["bash", "-eu", "-c", "".join(blocks("tutorial.md", "bash"))],
        env={"PATH": os.environ["PATH"], "SERVER": server.address},
        stdout=subprocess.PIPE,
        text=True,
    )
    assert ran.stdout == "".join(blocks("tutorial.md", "text"))


def test_the_graphql_example_runs(group):
    (query,) = blocks("api.md", "graphql")
    assert group.host.graphql(query, campaign=group.id, key="k")["data"]["makeMove"]["legalMoves"]


def test_every_call_that_the_manual_names_exists():
    def shape(path):
        return re.sub(r"{\w+}", "{}", path.removeprefix("/api/v1"))

    served = {
        (method.upper(), shape(path)) for path, one in openapi_document()["paths"].items() for method in one
    }
    manual = "".join((DOCS / page).read_text() for page in ("api.md", "oauth.md", "webhooks.md"))
    named = {
        (method, shape(path)) for method, path in re.findall(r"`(GET|POST|PUT|DELETE) (/[^`?]+)", manual)
    }
    assert len(named) > 20
    assert named - served == set()
