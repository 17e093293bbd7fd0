"""The interpreter: it runs the steps of the latest card, in order, and stops where the player must choose."""

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten
from typing import get_args

from journals.rules import moves
from journals.rules.play import BLANK, Offer, Play
from journals.rules.state import DeedNote, Quest, Trait
from journals.rules.steps import (
    ChooseStep,
    Course,
    CreateStep,
    PlainStep,
    StrikeStep,
    Target,
    TraitKind,
    action,
    instruction,
)

RUIN = StrikeStep(do="strike", a=("binding",), count=3, about="the ruin that you were promised")
_RUINOUS = " (losing it strikes three more Bindings)"


def run(play: Play) -> None:
    """Takes every step that needs no choice."""
    quest = play.quest
    while quest.now.steps:
        match step := quest.now.steps[0]:
            case CreateStep(a=(kind,), named=(name,), needed_below=None):
                _make(play, kind, name)
            case StrikeStep() | ChooseStep() if not any(offers(quest)):
                play.end("spent", play.pack.endings.spent)
            case PlainStep() if not any(offers(quest)):
                play.tell("step_passed", f"{action(step)}: there is none.")
                del quest.now.steps[0]
            case _:
                return


def offers(quest: Quest) -> Iterator[Offer]:
    match step := quest.now.steps[0]:
        case CreateStep():
            yield from _creating(quest, step)
        case StrikeStep():
            yield from _striking(quest, step)
        case ChooseStep():
            yield from _choosing(quest, step)
        case PlainStep(do="rename"):
            yield Offer(
                moves.RenameKnight(name=BLANK), "Take this name", _rename, "prompts", undo="the new name"
            )
        case PlainStep(do="recall"):
            yield from _recalling(quest)
        case PlainStep():
            yield from _picking_a_binding(quest, step)


def _step_taken(quest: Quest) -> None:
    step = quest.now.steps.pop(0)
    if isinstance(step, CreateStep | StrikeStep) and step.count > 1:
        quest.now.steps.insert(0, step.model_copy(update={"count": step.count - 1}))


def _creating(quest: Quest, step: CreateStep) -> Iterator[Offer]:
    yield Offer(
        moves.CreateTrait(kind=step.a[0], name=step.named[0] if step.named else BLANK),
        f"Create this {' or '.join(step.a).title().replace(' Or ', ' or ')}",
        lambda play, move: _make(play, move.kind, move.name),
        "traits",
        {"kind": step.a, "name": step.named} if step.named else {"kind": step.a},
        undo="the new trait",
    )
    if step.needed_below is not None and len(quest.traits(*step.a)) >= step.needed_below:
        yield Offer(
            moves.DeclineTrait(),
            "Go on without a new one",
            lambda play, _: _step_taken(play.quest),
            "prompts",
            undo="going on without a new trait",
        )


def _make(play: Play, kind: TraitKind, name: str) -> None:
    step = play.quest.now.steps[0]
    assert isinstance(step, CreateStep)
    play.add(kind, name).mark = step.mark
    _step_taken(play.quest)


def _striking(quest: Quest, step: StrikeStep) -> Iterator[Offer]:
    if targets := quest.strikable(*step.a):
        traits = quest.traits(*step.a)
        hints = {
            target: _trait_hint(traits[target], len(step.a) > 1)
            if target in traits
            else _deed_hint(quest, target)
            for target in targets
        }
        example = moves.StrikeOut(target=targets[0])
        yield Offer(
            example, "Strike it", _strike, "traits", {"target": targets}, {"target": hints}, undo="the strike"
        )


def _trait_hint(trait: Trait, with_kind: bool = False) -> str:
    kind = f"{trait.kind.title()}: " if with_kind else ""
    return kind + trait.name + (_RUINOUS if trait.mark == "ruinous" else "")


def _deed_hint(quest: Quest, deed: str) -> str:
    words = shorten(quest.entries[deed].text[:200], 80, placeholder="…")
    return f"{deed.replace('deed-', 'Deed ')}: {words}"


def _strike(play: Play, move: moves.StrikeOut) -> None:
    quest = play.quest
    _step_taken(quest)
    if trait := quest.traits("passion", "binding").get(move.target):
        _lose(play, trait)
    else:
        number = int(move.target.removeprefix("deed-"))
        quest.now.notes.append(DeedNote(deed=len(quest.turned), what="struck_deed", number=number))
        play.tell("deed_struck", f"Deed {number} is struck.")


def _lose(play: Play, trait: Trait) -> None:
    play.change(trait, "struck")
    if trait.mark == "ruinous":
        play.quest.now.steps.insert(0, RUIN)


def can_pay(quest: Quest, course: Course) -> bool:
    left = Counter({kind: len(quest.strikable(kind)) for kind in get_args(Target)})
    for step in course.steps:
        if isinstance(step, CreateStep):
            left[step.a[0]] += step.count
        elif isinstance(step, StrikeStep):
            for _ in range(step.count):
                left[max(step.a, key=left.__getitem__)] -= 1
        if min(left.values()) < 0:
            return False
    return True


def _choosing(quest: Quest, step: ChooseStep) -> Iterator[Offer]:
    def choose(play: Play, move: moves.ChooseCourse) -> None:
        course = courses[move.course]
        quest.now.steps[:1] = course.steps
        quest.now.notes.append(DeedNote(deed=len(quest.turned), what="course", words=course.label))
        play.tell("course_chosen", course.label)

    if courses := {n: course for n, course in enumerate(step.courses, 1) if can_pay(quest, course)}:
        hints = {str(n): " ".join((f"{c.label}.", *map(instruction, c.steps))) for n, c in courses.items()}
        yield Offer(
            moves.ChooseCourse(course=min(courses)),
            "Take this course",
            choose,
            "prompts",
            {"course": list(courses)},
            {"course": hints},
            undo="your course",
        )


def _picking_a_binding(quest: Quest, step: PlainStep) -> Iterator[Offer]:
    def pick(play: Play, move: moves.ChooseBinding) -> None:
        _step_taken(quest)
        chosen = bindings.pop(move.binding)
        if step.do == "keep_one":
            for other in bindings.values():
                _lose(play, other)
        else:
            play.change(chosen, "restored" if step.do == "restore" else "shared")

    if bindings := quest.traits("binding", struck=step.do == "restore"):
        yield Offer(
            moves.ChooseBinding(binding=next(iter(bindings))),
            f"{step.do.removesuffix('_one').title()} this Binding",
            pick,
            "prompts",
            {"binding": list(bindings)},
            {"binding": {key: _trait_hint(trait) for key, trait in bindings.items()}},
            undo="the Binding you picked",
        )


def _recalling(quest: Quest) -> Iterator[Offer]:
    def recall(play: Play, move: moves.RecallChanson) -> None:
        _step_taken(quest)
        quest.now.notes.append(DeedNote(deed=len(quest.turned), what="recalled", number=move.year))
        play.tell("chanson_recalled", f"The Chanson of year {move.year} is sung again.")

    if years := list(range(1, quest.now.chansons + 1)):
        hints = {str(n): f"Year {n}: {quest.entries[f'chanson-{n}'].title}".removesuffix(": ") for n in years}
        yield Offer(
            moves.RecallChanson(year=1),
            "Choose this Chanson",
            recall,
            "prompts",
            {"year": years},
            {"year": hints},
            undo="the Chanson you chose",
        )


def _rename(play: Play, move: moves.RenameKnight) -> None:
    _step_taken(play.quest)
    for old in play.quest.traits("name").values():
        play.change(old, "struck")
    play.add("name", move.name)
