"""`make test-typescript` builds the client, then runs this."""

import subprocess
from pathlib import Path

PLAY = Path(__file__).parents[2] / "examples/typescript/dist/play.js"


def test_the_generated_client_plays_a_session(server):
    played = subprocess.run(["node", PLAY, server.address], stdout=subprocess.PIPE, text=True, check=True)
    *events, last = played.stdout.splitlines()
    assert last.startswith("The session is over.")
    numbers = [int(event.partition(" ")[0]) for event in events]
    assert len(numbers) > 40
    assert numbers == list(range(1, len(numbers) + 1))
