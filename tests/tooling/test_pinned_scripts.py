import base64
import hashlib
import re
from pathlib import Path

from django.contrib.staticfiles import finders


def test_graphiqls_files_are_the_ones_that_were_checked_against_their_makers(client):
    page = client.get("/graphql", headers={"Accept": "text/html"}).text
    pinned = re.findall(r'"/static/(graphene\S+)"(?:\s+integrity="sha256-(\S+)")?', page)
    assert len(pinned) == 4
    for name, digest in pinned:
        assert hashlib.sha256(Path(finders.find(name)).read_bytes()).digest() == base64.b64decode(digest)
