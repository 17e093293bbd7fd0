"""The two published schemas offer the same operations, with the same arguments and fields."""

from graphql import GraphQLObjectType, get_named_type
from pydantic.alias_generators import to_camel

from config.api import graphql_schema, openapi_document

HEADERS = {"Idempotency-Key": "idempotencyKey", "If-Match": "expectedVersion"}


def in_rest():
    for path in openapi_document()["paths"].values():
        for method, operation in path.items():
            replies = [
                reply.get("content", {})
                for status, reply in operation["responses"].items()
                if status[0] == "2"
            ]
            if "*/*" not in replies[0]:
                root = (
                    "subscription"
                    if "text/event-stream" in replies[0]
                    else "query"
                    if method == "get"
                    else "mutation"
                )
                yield (root, to_camel(operation["operationId"])), (operation, replies[0])


def in_graphql():
    for root in ("query", "mutation", "subscription"):
        for name, field in getattr(graphql_schema(), f"{root}_type").fields.items():
            yield (root, name), field


def test_every_operation_is_in_both():
    assert dict(in_rest()).keys() ^ dict(in_graphql()).keys() == set()


def test_each_takes_the_same_arguments_and_gives_the_same_fields():
    fields, schemas = dict(in_graphql()), openapi_document()["components"]["schemas"]
    for key, (operation, content) in in_rest():
        named = [
            HEADERS.get(one["name"]) if one["in"] == "header" else to_camel(one["name"])
            for one in operation["parameters"]
        ]
        bodies = ["input", "body"] if "requestBody" in operation else []
        assert {*filter(None, named), *bodies} == set(fields[key].args), key
        if isinstance(result := get_named_type(fields[key].type), GraphQLObjectType):
            (schema,) = (media["schema"] for media in content.values())
            reply = schemas[schema.get("items", schema)["$ref"].rpartition("/")[2]]
            assert set(map(to_camel, reply["properties"])) == set(result.fields) - {"asJson"}, key
