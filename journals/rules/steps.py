"""What a Prompt can ask of a knight. A pack gives each card a list of these."""

from typing import Annotated, Literal

from pydantic import Field

from doors.shapes import Line, OptionalLine, Shape

TraitKind = Literal["passion", "binding"]
Target = Literal["passion", "binding", "deed"]
Mark = Literal["ruinous", "foretold", "shared"]
Count = Annotated[int, Field(ge=1, le=6)]


class CreateStep(Shape):
    do: Literal["create"]
    a: Annotated[tuple[TraitKind, ...], Field(min_length=1, max_length=2)]
    """With both kinds, the player picks."""
    about: OptionalLine = ""
    """Shown to the player, and never enforced."""
    count: Count = 1
    named: Annotated[tuple[Line, ...], Field(max_length=6)] = ()
    """It is given under one of these names."""
    mark: Mark | None = None
    needed_below: Annotated[int, Field(ge=0, le=6)] | None = None
    """It may be declined by a knight with at least this many live traits of its kind."""


class StrikeStep(Shape):
    do: Literal["strike"]
    a: Annotated[tuple[Target, ...], Field(min_length=1, max_length=3)]
    about: OptionalLine = ""
    count: Count = 1


class PlainStep(Shape):
    do: Literal["keep_one", "restore", "share", "recall", "rename"]
    about: OptionalLine = ""


Task = CreateStep | StrikeStep | PlainStep


class Course(Shape):
    label: Line
    steps: Annotated[tuple[Annotated[Task, Field(discriminator="do")], ...], Field(max_length=6)]


class ChooseStep(Shape):
    do: Literal["choose"]
    courses: Annotated[tuple[Course, ...], Field(min_length=2, max_length=6)]


PromptStep = Annotated[Task | ChooseStep, Field(discriminator="do")]

_PLAINLY = {
    "keep_one": "Keep one Binding, and strike the rest",
    "restore": "Restore a struck Binding",
    "share": "Share a Binding",
    "recall": "Choose a Chanson",
    "rename": "Take a new name",
}
_NUMBERS = ("", "a", "two", "three", "four", "five", "six")


def action(step: PromptStep) -> str:
    match step:
        case ChooseStep():
            return "Choose your course"
        case PlainStep():
            return _PLAINLY[step.do]
        case CreateStep(named=(_, *_)):
            return f"Take {' or '.join(step.named)} as {_counted(step)}"
        case _:
            return f"{step.do.title()} {_counted(step)}"


def instruction(step: PromptStep) -> str:
    about = "" if isinstance(step, ChooseStep) else step.about
    return f"{action(step)}: {about}." if about else f"{action(step)}."


def _counted(step: CreateStep | StrikeStep) -> str:
    plural = "s" if step.count > 1 else ""
    return f"{_NUMBERS[step.count]} {' or '.join(kind.title() + plural for kind in step.a)}"
