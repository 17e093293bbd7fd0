"""The move reference, from the moves' own declarations."""

from play.rules.moves import Move

INTRODUCTION = """# Moves

`make schemas` writes this page from the moves' declarations. A client needs none of it to play, since
a view's `legal_moves` says what may be sent now: see [the API](api.md#playing). A body is the move's `type`
and its fields. A field with a default may be left out. The server shows each rule's section at
`/rules/<book>/<section>`.
"""
HEADINGS = {"campaign": "At a table", "journal": "In a journal"}
VALUES_LISTED = 12


def reference(document):
    known = document["components"]["schemas"]
    classes = {move.__name__: move for move in _descendants(Move)}
    lines, shapes = [INTRODUCTION], {}
    for kind, heading in HEADINGS.items():
        path = f"/api/v1/{kind}s/{{{kind}}}/moves"
        union = document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        union = known[_name(union)] if "$ref" in union else union
        lines.append(f"## {heading}\n\n`POST {path}`\n")
        for tag, reference in sorted(union["discriminator"]["mapping"].items()):
            schema = known[_name({"$ref": reference})]
            move = classes[schema["title"]]
            notes = [
                f"{name.title()}: `{getattr(move, name)}`."
                for name in ("group", "rule")
                if hasattr(move, name)
            ]
            about = " ".join([*schema.get("description", "").split(), *notes])
            lines += [f"### `{tag}`\n\n{about}\n", *_fields(schema, known, shapes)]
    lines.append("## Parts of moves\n")
    written = set()
    while name := min(shapes.keys() - written, default=None):
        written.add(name)
        lines += [f"### {name}\n", *_fields(shapes[name], known, shapes, with_tag=True)]
    return "\n".join(lines)


def _descendants(base):
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)


def _name(schema):
    return schema["$ref"].rpartition("/")[2]


def _fields(schema, known, shapes, with_tag=False):
    rows = [
        f"| `{name}` | {_kind(field, known, shapes)} | {_default(name, field, schema)} "
        f"| {' '.join(field.get('description', '').split())} |"
        for name, field in schema.get("properties", {}).items()
        if with_tag or name != "type"
    ]
    return ["| Field | Takes | Default | Meaning |", "|---|---|---|---|", *rows, ""] if rows else []


def _code(value):
    return f"`{str(value).lower() if isinstance(value, bool) else value}`"


def _default(name, field, schema):
    if name in schema.get("required", ()):
        return ""
    default = field.get("default")
    return _code(default) if isinstance(default, int) or (default and isinstance(default, str)) else "None"


def _kind(field, known, shapes):
    if "$ref" in field:
        target = known[name := _name(field)]
        if "properties" not in target:
            return _kind(target, known, shapes)
        shapes[name] = target
        return f"[{name}](#{name.lower()})"
    if options := field.get("anyOf") or field.get("oneOf"):
        return " or ".join(_kind(option, known, shapes) for option in options if option.get("type") != "null")
    if values := field.get("enum") or ("const" in field and [field["const"]]):
        few = len(values) <= VALUES_LISTED
        return (
            ", ".join(_code(value) for value in values)
            if few
            else f"{field.get('title', 'name').lower()}, like `{values[0]}`"
        )
    if field.get("type") == "array":
        return f"list of {_kind(field.get('items') or field['prefixItems'][0], known, shapes)}"
    if "minimum" in field and "maximum" in field:
        return f"{field['minimum']} to {field['maximum']}"
    return {"string": "text", "boolean": "true or false"}.get(
        field.get("type"), field.get("type", "anything")
    )
