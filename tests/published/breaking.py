"""The changes to a schema that would break a client.

A request may come to accept more, and a reply to promise more. A reply's enum may gain values, which the
manual tells clients to expect.
"""

import json

from graphql import build_schema, find_breaking_changes

AT_LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
AT_MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def in_graphql(before, after):
    return [change.description for change in find_breaking_changes(build_schema(before), build_schema(after))]


def in_openapi(before, after):
    old, new = json.loads(before), json.loads(after)
    comparison = Comparison(old, new)
    problems = (document["components"]["responses"]["Problem"] for document in (old, new))
    changes = list(comparison.content("a problem", *problems, sent=False))
    for path, methods in old["paths"].items():
        for method, operation in methods.items():
            where = f"{method.upper()} {path}"
            if now := new["paths"].get(path, {}).get(method):
                changes += comparison.operation(where, operation, now)
            else:
                changes.append(f"{where} was removed")
    return changes


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old["components"]["schemas"], new["components"]["schemas"]
        self.compared = set()

    def operation(self, where, old, new):
        if old["operationId"] != new["operationId"]:
            yield f"{where} was renamed"
        if new["security"] and any(way not in new["security"] for way in old["security"] or [{}]):
            yield f"{where} needs other credentials"
        yield from self.schema(where, _parameters(old), _parameters(new), sent=True)
        if "requestBody" in new and "requestBody" not in old:
            yield f"{where} now needs a body"
        yield from self.content(
            f"{where} body", old.get("requestBody", {}), new.get("requestBody", {}), sent=True
        )
        for status, reply in old["responses"].items():
            if status in new["responses"]:
                yield from self.content(f"{where} reply", reply, new["responses"][status], sent=False)
            else:
                yield f"{where} no longer answers {status}"

    def content(self, where, old, new, sent):
        for media_type, media in old.get("content", {}).items():
            if (now := new.get("content", {}).get(media_type)) is None:
                yield f"{where} is no longer {media_type}"
            else:
                yield from self.schema(where, media.get("schema", {}), now.get("schema", {}), sent)

    def schema(self, where, old, new, sent):
        """Each kind of value that the one side may give must still be taken by the other."""
        if "$ref" in old and "$ref" in new:
            if (pair := (old["$ref"], new["$ref"], sent)) in self.compared:
                return
            self.compared.add(pair)
        olds, news = _kinds(old, self.old), _kinds(new, self.new)
        given, taken = (olds, news) if sent else (news, olds)
        if "any" not in taken:
            for kind in sorted(given.keys() - taken.keys()):
                yield f"{where} no longer takes {kind}" if sent else f"{where} may now be {kind}"
        for kind in sorted(olds.keys() & news.keys()):
            inside = f"{where} {kind}" if len(olds) > 1 else where
            yield from self.parts(inside, olds[kind], news[kind], sent)
            if sent:
                yield from _narrowed(inside, olds[kind], news[kind])

    def parts(self, where, old, new, sent):
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        for name in sorted(now - was if sent else was - now):
            yield f"{where}.{name} is now required" if sent else f"{where}.{name} may now be left out"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(f"{where}.{name}", field, new["properties"][name], sent)
            else:
                yield f"{where}.{name} was removed"
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(old.get(key), dict):
                yield from self.schema(f"{where}[]", old[key], new.get(key) or {}, sent)


def _narrowed(where, old, new):
    if "enum" in new and ("enum" not in old or any(value not in new["enum"] for value in old["enum"])):
        yield f"{where} takes fewer values"
    for keys, tighter in ((AT_LEAST, max), (AT_MOST, min)):
        for key in keys:
            if key in new and (key not in old or tighter(old[key], new[key]) != old[key]):
                yield f"{where} has a tighter {key}"
    for key in ("pattern", "default"):
        if key in (new if key == "pattern" else old) and old.get(key) != new.get(key):
            yield f"{where} has another {key}"


def _parameters(operation):
    named = {f"{one['in']}:{one['name']}": one for one in operation["parameters"]}
    return {
        "type": "object",
        "properties": {name: one["schema"] for name, one in named.items()},
        "required": [name for name, one in named.items() if one.get("required")],
    }


def _kinds(schema, known):
    """A schema's alternatives, by their JSON type and any tag."""
    if "$ref" in schema:
        target = known[schema["$ref"].rpartition("/")[2]]
        return _kinds(target | {key: value for key, value in schema.items() if key != "$ref"}, known)
    kinds = {}
    for option in schema.get("anyOf") or schema.get("oneOf") or ():
        for name, kind in _kinds(option, known).items():
            if "enum" in kind and "enum" in kinds.get(name, {}):
                kind = kind | {"enum": kinds[name]["enum"] + kind["enum"]}
            elif name in kinds:
                name = f"{name} {kind.get('title', len(kinds))}"
            kinds[name] = kind
    if kinds:
        return kinds
    tags = [field["const"] for field in schema.get("properties", {}).values() if "const" in field]
    listed = {"enum": [schema["const"]]} if "const" in schema else {}
    return {str(tags[0] if tags else schema.get("type", "any")): schema | listed}
