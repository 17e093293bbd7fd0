"""Choosing a control for each field of a shape. `console/field.html` draws them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from doors.shapes import LINE_LENGTH
from play.console.slots import Slot, join
from play.rules.moves import Choice
from tarot.cards import Card

MOST_FACES = 32
MOST_BUTTONS = 12
ID_LENGTH = 64
ROOM_UNDER_A_CARD = 40
NEW_ROW = "__row__"

_CARDS = {card.value: card for card in Card}


@dataclass(slots=True)
class Option:
    value: str
    label: str
    hint: str = ""
    chosen: bool = False
    count: int = 0
    """How many times, in a list that repeats."""
    card: Card | None = None
    meaning: str = ""
    barred: bool = False


@dataclass(slots=True)
class Control:
    kind: str
    """A branch of `console/field.html`."""
    name: str
    id: str
    label: str
    slot: Slot
    help: str = ""
    error: str = ""
    value: str = ""
    required: bool = False
    several: bool = False
    autocomplete: str = "off"
    options: list[Option] = field(default_factory=list)
    parts: list["Control"] = field(default_factory=list)
    blank_row: "Control | None" = None
    row: str = ""


def words(name: str) -> str:
    spaced = name.replace("_", " ").replace("-", " ")
    return spaced[:1].upper() + spaced[1:]


def text_of(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


@dataclass(slots=True)
class Layout:
    """A nested field is looked up by its path without row numbers (`concessions.term`), then by its name.

    A hint stands beside a card or a word, and in place of a number or an id. A card that has a hint
    and is not among the choices is shown, but cannot be picked: the hint says why.
    """

    prefix: str
    choices: Mapping[str, Sequence[Choice]]
    hints: Mapping[str, Mapping[str, str]]
    names: Mapping[str, Mapping[str, str]]
    labels: Mapping[str, str]
    autocomplete: Mapping[str, str]
    meaning: Callable[[Card], str] | None
    errors: dict[str, str]
    """Each is taken out as its control is made."""
    suggested: bool
    """The values are an example's: its numbers and choices are kept, but not its words or its cards."""

    def controls(self, group: Slot, path: str, values: Any) -> list[Control]:
        given = values if isinstance(values, dict) else {}
        made = (
            self._control(part, join(path, part.name), given.get(part.name, part.default))
            for part in group.parts
        )
        return [control for control in made if control]

    def _control(self, slot: Slot, path: str, value: Any) -> Control | None:
        label = _look_up(self.labels, path) or words(slot.name)
        control = Control("", path, f"{self.prefix}-{path}", label, slot, slot.help.replace("`", ""))
        control.required = slot.required and not slot.nullable
        item = slot.parts[0] if slot.kind == "list" else slot
        offered = _look_up(self.choices, path) if item.kind == "value" else None
        if offered is not None and not offered:
            return self._unasked(control)
        if slot.enum == (True,) and slot.types == {"boolean"}:  # A confirmation is never ticked beforehand.
            control.kind, control.value = "toggle", "" if self.suggested else text_of(value)
        elif offered and slot.types == {"boolean"} and slot.default is False and len(offered) == 2:
            self._entry(control, value)
        elif offered or item.enum:
            self._pick(control, item, offered or item.enum, value)
        elif slot.kind == "value":
            self._entry(control, value)
        else:
            {"list": self._rows, "group": self._group, "either": self._either}[slot.kind](control, value)
        if control.kind != "hidden":
            mine = [key for key in self.errors if key == path or key.startswith(f"{path}.")]
            control.error = " ".join(dict.fromkeys(self.errors.pop(key) for key in mine))
        return control

    def _unasked(self, control: Control) -> Control | None:
        """There is nothing to choose from, so a field that must be sent is sent empty."""
        if not control.slot.required:
            return None
        return replace(control, kind="hidden", name=control.name + (":on" if control.slot.parts else ""))

    def _pick(self, control: Control, item: Slot, offered: Sequence[Choice], value: Any) -> None:
        slot = control.slot
        control.several = slot.kind == "list"
        if not control.several:
            offered = list(dict.fromkeys(offered))
            if len(offered) == 1 and not item.nullable:
                value = offered[0]
                if _is_foregone(slot, value):
                    control.kind, control.value = "hidden", text_of(value)
                    return
        control.options = self._options(control, item, offered)
        if self.suggested and item.is_card and value and (len(control.options) > 1 or control.several):
            control.required, value = True, []  # Which card to play is for the player to say.
        wanted = Counter(map(text_of, value if isinstance(value, list) else [value]))
        for option in control.options:
            option.count, option.chosen = wanted[option.value], wanted[option.value] > 0
            wanted[option.value] -= 1
        if item.is_card and (control.several or len(offered) <= MOST_FACES):
            control.kind = "cards"
        elif slot.repeats:
            control.kind = "counts"
        else:
            control.kind = "options" if control.several or len(offered) <= MOST_BUTTONS else "select"

    def _options(self, control: Control, item: Slot, offered: Sequence[Choice]) -> list[Option]:
        hints, names = _look_up(self.hints, control.name) or {}, self.names.get(control.name, {})
        options = [self._option(item, choice, hints) for choice in offered]
        if item.is_card:
            options += [
                Option(card, _CARDS[card].label, why, card=_CARDS[card], barred=True)
                for card, why in hints.items()
                if card in _CARDS and card not in offered
            ]
        if control.slot.nullable and not control.several:
            options.append(Option("", "No card" if item.is_card else "None"))
        return [replace(one, label=names[one.value]) if one.value in names else one for one in options]

    def _option(self, item: Slot, choice: Choice, hints: Mapping[str, str]) -> Option:
        value = text_of(choice)
        hint = hints.get(value) or hints.get(str(choice), "")
        if card := item.is_card and _CARDS.get(value):
            return self._card(card, hint)
        if isinstance(choice, bool):
            return Option(value, "Yes" if choice else "No", hint)
        if isinstance(choice, int) or item.most == ID_LENGTH:
            return Option(value, hint or value)
        label = words(value) if item.enum else value
        named, colon, rest = hint.partition(": ")
        if colon and named.casefold().endswith(label.casefold()):  # "A veil: it happens off stage."
            label, hint = named, rest[:1].upper() + rest[1:]
        return Option(value, label, hint)

    def _card(self, card: Card, hint: str) -> Option:
        """A few words fit under a card. Its meaning, and any more, is shown when it is picked."""
        meaning = self.meaning(card) if self.meaning else ""
        note = hint.removesuffix(meaning).strip()
        first = note.partition(". ")[0].removesuffix(".")
        under = first if len(first) <= ROOM_UNDER_A_CARD else ""
        return Option(card, card.label, under, card=card, meaning=f"{note} {meaning}".strip())

    def _entry(self, control: Control, value: Any) -> None:
        slot = control.slot
        control.value = text_of(value)
        if slot.types == {"boolean"}:
            control.kind = "toggle"
            control.required = False
        elif slot.types == {"integer"}:
            control.kind = "number"
        elif slot.name.endswith("password"):
            control.kind, control.value, control.autocomplete = "password", "", "new-password"
        else:
            control.kind = "prose" if (slot.most or 0) > LINE_LENGTH else "line"
            control.required &= bool(slot.least)
            control.autocomplete = slot.name if slot.name in ("username", "email") else "off"
            if self.suggested:
                control.value = text_of(slot.default)
        control.autocomplete = self.autocomplete.get(control.name, control.autocomplete)

    def _group(self, control: Control, value: Any) -> None:
        control.kind, control.value = "group", text_of(value is not None)
        control.parts = self.controls(control.slot, control.name, value)

    def _either(self, control: Control, value: Any) -> None:
        control.kind = "either"
        given = value if isinstance(value, dict) else {}
        for variant in control.slot.parts:
            tags = [part for part in variant.parts if len(part.enum) == 1]
            chosen = bool(given) and all(given.get(tag.name) == tag.enum[0] for tag in tags)
            if part := self._control(variant, join(control.name, variant.name), given if chosen else None):
                part.label = words(str(tags[0].enum[0])) if tags else variant.name
                control.parts.append(part)

    def _rows(self, control: Control, value: Any) -> None:
        control.kind = "rows"
        item = control.slot.parts[0]
        rows = list(value) if isinstance(value, list) else []
        if item.kind == "value":
            item = replace(item, required=False)
            rows = rows or [None]
        rows += [None] * ((control.slot.least or 0) - len(rows))
        for number, row in [*enumerate(rows), (NEW_ROW, None)]:
            if part := self._control(item, join(control.name, str(number)), row):
                part.label, part.row, part.help = control.label, str(number), ""
                if number == NEW_ROW:
                    control.blank_row = part
                else:
                    control.parts.append(part)


def _is_foregone(slot: Slot, only_choice: Choice) -> bool:
    """An only choice is shown if it tells the player something, such as whom the move is about."""
    return len(slot.enum) == 1 or isinstance(only_choice, bool) or only_choice == slot.default


def _look_up(by_field: Mapping[str, Any], path: str) -> Any:
    steps = [step for step in path.split(".") if not step.isdecimal() and step != NEW_ROW]
    return by_field.get(".".join(steps), by_field.get(steps[-1]))
