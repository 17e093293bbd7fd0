"""The operations as an OpenAPI 3.1 document."""

from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from django.conf import settings

from doors.details import MEDIA_TYPE
from doors.receipts import KEY_LENGTH
from doors.schemas import Schemas, Signature

Node = dict[str, Any]


def document(schemas: Schemas) -> Node:
    paths: dict[str, Node] = defaultdict(dict)
    for signature in schemas.signatures:
        paths[f"/api/v1{signature.operation.path}"][signature.operation.method.lower()] = _operation(
            signature
        )
    problem = {
        "description": "A problem, with a stable `code`.",
        "content": {MEDIA_TYPE: {"schema": schemas.problem}},
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Trionfi",
            "version": version("trionfi"),
            "summary": "Story games with tarot cards.",
        },
        "paths": dict(sorted(paths.items())),
        "components": {
            "schemas": schemas.definitions,
            "responses": {"Problem": problem},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}, "oauth": _oauth()},
        },
    }


def _oauth() -> Node:
    flow = {
        "authorizationUrl": "/oauth/authorize",
        "tokenUrl": "/oauth/token",
        "refreshUrl": "/oauth/token",
        "scopes": settings.OAUTH2_PROVIDER["SCOPES"],
    }
    return {"type": "oauth2", "description": "PKCE is required.", "flows": {"authorizationCode": flow}}


def _security(scope: str) -> list[Node]:
    return [{scheme: [scope]} for scheme in (["token"] if scope == "account" else ["token", "oauth"])]


def _operation(signature: Signature) -> Node:
    operation = signature.operation
    summary, _, description = operation.description.partition("\n\n")
    described: Node = {
        "operationId": operation.name,
        "summary": " ".join(summary.split()),
        "description": description,
        "tags": [operation.path.split("/")[1]],
        "security": [] if operation.is_public else _security(operation.scope),
        "parameters": list(_parameters(signature)),
        "responses": _replies(signature)
        | {status: {"$ref": "#/components/responses/Problem"} for status in ("4XX", "503")},
    }
    if signature.body is not None:
        described["requestBody"] = {
            "required": True,
            "content": {"application/json": {"schema": signature.body}},
        }
    return described


def _parameters(signature: Signature) -> Iterator[Node]:
    operation = signature.operation
    for name, schema in signature.parameters["properties"].items():
        yield {
            "name": name,
            "in": "path" if name in operation.path_parameters else "query",
            "required": name in signature.parameters.get("required", ()),
            "description": schema.get("description", ""),
            "schema": schema,
        }
    if operation.method != "GET":
        yield _header(
            "Idempotency-Key", "A repeat gets the first reply, and changes nothing.", maxLength=KEY_LENGTH
        )
    if operation.versioned:
        yield _header("If-Match", 'The version last seen, in quotes: `"12"`.', pattern='^"[0-9]{1,18}"$')
    if operation.is_stream:
        yield _header("Last-Event-ID", "Resume after this event.")
    elif operation.method == "GET" and not operation.is_download:
        yield _header("If-None-Match", "The ETag of the reply that you hold.")


def _header(name: str, description: str, **limits: object) -> Node:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **limits}}


def _replies(signature: Signature) -> Node:
    operation = signature.operation
    if operation.is_download:
        return {"200": {"description": "The file.", "content": {"*/*": {}}}}
    if signature.result is None:
        return {"204": {"description": "Done."}}
    if operation.is_stream:
        description = "Server-Sent Events. The schema is that of each message's data."
        return {
            "200": {
                "description": description,
                "content": {"text/event-stream": {"schema": signature.result}},
            }
        }
    done = {
        str(operation.status): {
            "description": "Done.",
            "content": {"application/json": {"schema": signature.result}},
        }
    }
    return done | (
        {"304": {"description": "`If-None-Match` holds the ETag."}} if operation.method == "GET" else {}
    )
