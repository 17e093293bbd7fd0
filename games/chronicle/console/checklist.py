"""The First Session Checklist: one's own answers, and the group's side by side."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, QueryDict

from doors.shapes import PROSE_LENGTH
from games.chronicle import checklist
from games.chronicle.access import member
from games.chronicle.checklist import TOPICS, ChecklistEdit, GroupChecklist, TopicStanding
from games.chronicle.console.frame import EditForm, address, show
from play.console.site import Visit, console

FREE_ANSWERS = ("character_parameters", "pet_peeves", "likes", "notes")


@dataclass(slots=True)
class Compared:
    standing: TopicStanding
    options: list[tuple[str, bool, list[str]]]
    """Each option's label, whether it is common ground, and who would enjoy it."""
    matters_to: list[str]
    notes: list[tuple[str, str]]


def _compared(standing: TopicStanding, group: GroupChecklist) -> Compared:
    answers = checklist.answers_to(standing.topic.id, group.players)
    options = [
        (
            option.label,
            standing.standing != "open" and option.id in standing.common_ground,
            [player.name for player, answer in answers if option.id in answer.enjoys],
        )
        for option in standing.topic.options
    ]
    return Compared(
        standing,
        options if any(who for _, _, who in options) else [],
        [player.name for player, answer in answers if answer.matters],
        [(player.name, answer.note) for player, answer in answers if answer.note],
    )


@console.page("campaigns/<campaign_id>/notebook/checklist/", "checklist")
def side_by_side(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    if reader.seat is None:
        return show(request, reader, "checklist", part="checklist")
    group = checklist.read(reader)
    topics = [_compared(standing, group) for standing in group.topics]
    to_discuss = [each for each in topics if each.matters_to or each.standing.standing == "no_common_ground"]
    to_discuss.sort(key=lambda each: (each.standing.standing != "no_common_ground", -len(each.matters_to)))
    return show(
        request,
        reader,
        "checklist",
        part="checklist",
        group=group,
        answered=any(player.version for player in group.players if player.seat == group.your_seat),
        to_discuss=to_discuss,
        others=[each for each in topics if (each.options or each.notes) and each not in to_discuss],
    )


@console.page("campaigns/<campaign_id>/notebook/checklist/mine/", "my_checklist")
def mine(request: Visit, campaign_id: str) -> HttpResponse:
    player = member(request.user, campaign_id)
    group = checklist.read(player)
    saved = next(each for each in group.players if each.seat == group.your_seat)
    form = EditForm(
        ChecklistEdit,
        request,
        saved.version,
        initial=saved.answers.model_dump(),
        only=FREE_ANSWERS,
        labels={"likes": "Things you like"},
    )
    immune = was_immune = saved.script_immunity
    if form.is_posted:
        immune, was_immune = "immune" in request.POST, request.POST.get("was_immune") == "True"
        # An untouched box must not undo a choice made at the table meanwhile.
        form.values |= {
            "topics": _ticked(request.POST),
            "script_immunity": None if immune == was_immune else immune,
        }

    def save(edit: ChecklistEdit) -> str:
        checklist.answer(player, edit)
        return address(player, "checklist")

    answers = {answer["topic"]: answer for answer in form.values["topics"]}
    return form.submit(save) or show(
        request,
        player,
        "my_checklist",
        form.status,
        part="checklist",
        form=form,
        topics=[(topic, answers.get(topic.id)) for topic in TOPICS.values()],
        immune=immune,
        was_immune=was_immune,
        longest_note=PROSE_LENGTH,
    )


def _ticked(posted: QueryDict) -> list[dict[str, Any]]:
    answers = [
        {
            "topic": topic,
            "enjoys": posted.getlist(f"{topic}.enjoys"),
            "matters": f"{topic}.matters" in posted,
            "note": posted.get(f"{topic}.note", ""),
        }
        for topic in TOPICS
    ]
    return [answer for answer in answers if answer["enjoys"] or answer["matters"] or answer["note"]]
