"""A sheet as a form, laid out in the builder's steps."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from characters.console import wording
from characters.rules.draft import Draft
from characters.rules.sheet import OPTIONAL_PARTS, Sheet
from play.console.controls import Control, Option
from play.console.forms import ShapeForm

_HIDDEN_UNLESS_SET = {"background.established", "walked_the_pattern"}


@dataclass(slots=True)
class Step:
    chapter: wording.Chapter
    controls: list[Control]


def with_prompts(draft: Draft) -> dict[str, Any]:
    """The sheet's values, with any free Motivation that it lacks, and empty rows for what it must have."""
    rules, values = draft.rules, draft.sheet.model_dump(mode="json")
    held = {row["name"].casefold() for row in values["motivations"]}
    lacking = [each.model_dump() for each in rules.blank.motivations if each.name.casefold() not in held]
    values["motivations"][:0] = lacking
    if all(row["kind"] == "free" for row in values["motivations"]):
        values["motivations"] += [{"kind": "family"}] * rules.family_relationships
        values["motivations"] += [{"kind": "relationship"}] * (
            rules.relationships - rules.family_relationships
        )
    prompts: dict[str, list[dict[str, object]]] = {"concessions": [{"points": 2}, {"points": 1}]}
    if "skills" in rules.parts:
        prompts["skills"] = [{"points": 1}]
    else:
        prompts["professions"] = [{"level": level} for level in ("primary", "secondary", "hobby")]
        prompts["cultures"] = [{"level": "home"}]
    return values | {field: rows for field, rows in prompts.items() if not values[field]}


class SheetForm(ShapeForm[Sheet]):
    """`start` is the sheet being edited. Whatever the builder does not ask about stays as it has it."""

    def __init__(self, request: HttpRequest, start: Draft, *, named: bool = True) -> None:
        self.start = start
        self.chapters = wording.chapters(start)
        asked = {field for chapter in self.chapters for field in chapter.fields}
        unused = {
            part for part in OPTIONAL_PARTS.keys() - start.rules.parts if not getattr(start.sheet, part)
        }
        attributes = {f"attributes.{suit}": name for suit, name in start.rules.attribute_names.items()}
        super().__init__(
            Sheet,
            request,
            name="sheet",
            initial=with_prompts(start) | ({} if named else {"name": ""}),
            only=asked - unused,
            labels=wording.LABELS | attributes,
        )
        if self.is_posted:
            kept = start.sheet.model_dump(mode="json", exclude=asked)
            self.values = kept | {field: _without_empty_rows(value) for field, value in self.values.items()}

    @property
    def steps(self) -> list[Step]:
        shown = {control.name: control for control in self.controls if self._dress(control, control.name)}
        steps = [
            Step(chapter, [shown[field] for field in chapter.fields if field in shown])
            for chapter in self.chapters
        ]
        return [step for step in steps if step.controls]

    def _dress(self, control: Control, path: str) -> bool:
        """Gives a control the builder's words, and says whether to show it. `path` has no row numbers."""
        control.help = wording.HELP.get(path, "")
        if control.kind == "rows":
            for row in filter(None, (*control.parts, control.blank_row)):
                self._dress_row(row, path)
        elif control.kind == "group":
            control.parts = [part for part in control.parts if self._dress(part, f"{path}.{part.slot.name}")]
        elif path in wording.OPTIONS:
            _as_select(control, wording.OPTIONS[path])
        elif path == "practiced_rite":
            control.required = "skills" not in self.start.rules.parts
        return self._is_asked(path) or control.value == "true"

    def _dress_row(self, row: Control, path: str) -> None:
        parts = {part.slot.name: part for part in row.parts}
        if path == "motivations" and self._is_free(parts["name"], parts["kind"]):
            parts["name"].kind = parts["kind"].kind = "hidden"
            parts["kind"].value, parts["value"].label = "free", parts["name"].value
            parts["value"].help = ""
            row.parts = [parts["name"], parts["kind"], parts["value"]]
        else:
            self._dress(row, path)
            row.help, row.required = "", True

    def _is_free(self, name: Control, kind: Control) -> bool:
        free = map(str.casefold, self.start.rules.free_motivations)
        return _chosen(kind) == "free" and name.value.casefold() in free

    def _is_asked(self, path: str) -> bool:
        numbers = self.start.numbers
        allowed = {
            "motivations.broad": numbers.broad_motivations,
            "background.broad": numbers.broad_background,
            "level": "character_class" not in self.start.rules.parts
            or self.start.sheet.level != "experienced",
        }
        return allowed.get(path, path not in _HIDDEN_UNLESS_SET)


def _chosen(control: Control) -> str:
    return next((option.value for option in control.options if option.chosen), control.value)


def _as_select(control: Control, labels: dict[str, str]) -> None:
    chosen = _chosen(control)
    offered = labels | ({chosen: labels.get(chosen, chosen)} if chosen else {})
    control.kind, control.required = "select", False
    control.options = [Option(value, label, chosen=value == chosen) for value, label in offered.items()]


def _without_empty_rows(value: object) -> object:
    if not isinstance(value, list):
        return value
    return [row for row in value if _words_in(row).strip()]


def _words_in(row: object) -> str:
    return f"{row.get('name', '')}{row.get('notes', '')}" if isinstance(row, dict) else str(row)
