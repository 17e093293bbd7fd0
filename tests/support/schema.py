"""Checks a reply against the published OpenAPI document."""

import re
from functools import cache

from jsonschema import Draft202012Validator

from config.api import openapi_document


@cache
def _routes():
    paths = sorted(openapi_document()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), path) for path in paths]


@cache
def _validator(path, method, status, media_type):
    document = openapi_document()
    replies = document["paths"][path][method]["responses"]
    reply = replies.get(str(status)) or replies.get(f"{status // 100}XX")
    assert reply, f"{method} {path} does not publish a {status}"
    content = (document["components"]["responses"]["Problem"] if "$ref" in reply else reply).get(
        "content", {}
    )
    if not content or "*/*" in content or media_type == "text/event-stream":
        return None
    return Draft202012Validator(content[media_type]["schema"] | {"components": document["components"]})


def check_reply(response):
    request = response.request
    assert response.status_code != 500, f"{request.method} {request.url} failed"
    method = request.method.lower()
    path = next((path for pattern, path in _routes() if pattern.fullmatch(request.url.path)), None)
    if path and method in openapi_document()["paths"][path]:
        media_type = response.headers.get("content-type", "").partition(";")[0]
        if validator := _validator(path, method, response.status_code, media_type):
            response.read()
            validator.validate(response.json())
