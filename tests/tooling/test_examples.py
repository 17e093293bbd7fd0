import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("client", ["rest_client.py", "graphql_client.py"])
def test_an_example_client_plays_a_session_to_the_seating_draw(client, server):
    ran = subprocess.run(
        [sys.executable, EXAMPLES / client, server.address], capture_output=True, text=True, timeout=120
    )
    assert ran.returncode == 0, ran.stderr
    *story, last = ran.stdout.splitlines()
    assert len(story) > 60
    assert sorted(re.findall(r"\d", last.removeprefix("Next session's seating:"))) == ["0", "1", "2"]
