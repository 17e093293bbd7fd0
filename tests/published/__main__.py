"""Writes the committed schemas and the move reference, or checks them."""

import argparse
import gzip
import json
import os
import sys
from pathlib import Path

import django
from graphql import print_schema

from tests.published import breaking

ROOT = Path(__file__).parents[2]
OPENAPI, GRAPHQL = ROOT / "schemas/openapi.json", ROOT / "schemas/schema.graphql"


def released(path):
    return path.parent / "released" / f"{path.name}.gz"


def current():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from config.api import graphql_schema, openapi_document
    from tests.published import moves

    return {
        OPENAPI: json.dumps(openapi_document(), indent=1, ensure_ascii=False) + "\n",
        GRAPHQL: print_schema(graphql_schema()) + "\n",
        ROOT / "docs/moves.md": moves.reference(openapi_document()),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if any is out of date")
    mode.add_argument("--release", action="store_true", help="hold later changes to these schemas")
    options, files, faults = parser.parse_args(), current(), []
    for path, text in files.items():
        if not options.check:
            path.write_text(text)
        elif path.read_text() != text:
            faults.append(f"{path.relative_to(ROOT)} is out of date. Run `make schemas`.")
    for path, compare in ((OPENAPI, breaking.in_openapi), (GRAPHQL, breaking.in_graphql)):
        if options.release:
            released(path).write_bytes(gzip.compress(files[path].encode(), mtime=0))
        before = gzip.decompress(released(path).read_bytes()).decode()
        faults += [f"Breaks clients of the last release: {change}" for change in compare(before, files[path])]
    sys.exit("\n".join(faults) or None)


main()
