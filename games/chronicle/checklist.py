"""The First Session Checklist: what each player would enjoy, and where the group differs."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Annotated, Literal, Self

from django.db.models import Exists, OuterRef, Q, QuerySet
from pydantic import Field, field_validator, model_validator

from doors.shapes import Id, OptionalProse, Shape
from games.chronicle import papers
from games.chronicle.access import Member
from games.chronicle.models import Preferences
from games.rules.talk import ChooseScriptImmunity
from games.services.table import make_move
from play.models import Reader

Standing = Literal["no_common_ground", "differs", "agreed", "open"]


@dataclass(frozen=True, slots=True)
class TopicOption:
    id: str
    label: str


@dataclass(frozen=True, slots=True)
class ChecklistTopic:
    id: str
    group: str
    title: str
    question: str
    options: Sequence[TopicOption]


TOPICS = {
    name: ChecklistTopic(
        name,
        topic["group"],
        topic["title"],
        topic["question"],
        [TopicOption(*option) for option in topic.get("options", {}).items()],
    )
    for name, topic in tomllib.loads(files(__package__).joinpath("topics.toml").read_text("utf-8")).items()
}


class TopicAnswer(Shape):
    topic: Id
    enjoys: Annotated[tuple[Id, ...], Field(max_length=20)] = ()
    """Every option that you would enjoy."""
    matters: bool = False
    """You want the group to discuss it."""
    note: OptionalProse = ""

    @model_validator(mode="after")
    def _is_on_the_checklist(self) -> Self:
        if self.topic not in TOPICS:
            raise ValueError(f"the checklist has no topic {self.topic!r}")
        options = [option.id for option in TOPICS[self.topic].options]
        if not set(self.enjoys) <= set(options):
            raise ValueError(f"the options of {self.topic} are: {', '.join(options) or 'none'}")
        return self


class ChecklistAnswers(Shape):
    topics: Annotated[tuple[TopicAnswer, ...], Field(max_length=len(TOPICS))] = ()
    character_parameters: OptionalProse = ""
    """What sort of characters the group should make, and what ties them together."""
    pet_peeves: OptionalProse = ""
    """What would spoil the game for you."""
    likes: OptionalProse = ""
    """What you hope to see."""
    notes: OptionalProse = ""

    @field_validator("topics")
    @classmethod
    def _each_once(cls, topics: tuple[TopicAnswer, ...]) -> tuple[TopicAnswer, ...]:
        if len({answer.topic for answer in topics}) < len(topics):
            raise ValueError("answer each topic once")
        return topics


class ChecklistEdit(ChecklistAnswers):
    script_immunity: bool | None = None
    """Whether the rules may never kill your character. Null leaves it as it is."""
    version: papers.Version


@dataclass(slots=True)
class PlayerChecklist:
    seat: int
    name: str
    version: int
    """0 until the player has answered."""
    script_immunity: bool
    answers: ChecklistAnswers


@dataclass(slots=True)
class TopicStanding:
    topic: ChecklistTopic
    standing: Standing
    """`open` until two players have ticked something."""
    common_ground: list[str]
    """The options that everyone who answered would enjoy."""
    matters_to: list[int]
    """Seats."""


@dataclass(slots=True)
class GroupChecklist:
    topics: list[TopicStanding]
    players: list[PlayerChecklist]
    your_seat: int


def current(campaign_id: str) -> QuerySet[Preferences]:
    """A player who leaves a seat does not answer for its next holder."""
    holds_it = Reader.objects.filter(log=campaign_id, seat=OuterRef("seat"), user=OuterRef("player"))
    return Preferences.objects.filter(Q(player=None) | Exists(holds_it), campaign=campaign_id)


def read(member: Member) -> GroupChecklist:
    """The answers are personal, so spectators do not see them."""
    own_seat = member.must_play()
    saved = {row.seat: row for row in current(member.campaign.pk)}
    players = []
    for number, seat in enumerate(member.table.seats):
        row = saved.get(number) or Preferences()
        if row.version or (seat.name and not seat.stand_in):
            answers = ChecklistAnswers.model_validate(row.answers)
            name = seat.name or member.table.name(number)
            players.append(PlayerChecklist(number, name, row.version, seat.script_immunity, answers))
    return GroupChecklist([_standing(topic, players) for topic in TOPICS.values()], players, own_seat)


def answers_to(
    topic_id: str, players: Sequence[PlayerChecklist]
) -> list[tuple[PlayerChecklist, TopicAnswer]]:
    return [(player, each) for player in players for each in player.answers.topics if each.topic == topic_id]


def _standing(topic: ChecklistTopic, players: Sequence[PlayerChecklist]) -> TopicStanding:
    answers = answers_to(topic.id, players)
    ticked = [set(answer.enjoys) for _, answer in answers if answer.enjoys]
    common = [option.id for option in topic.options if ticked and all(option.id in each for each in ticked)]
    standing: Standing
    if len(ticked) < 2:
        standing = "open"
    elif not common:
        standing = "no_common_ground"
    else:
        standing = "agreed" if all(each == ticked[0] for each in ticked) else "differs"
    return TopicStanding(
        topic, standing, common, [player.seat for player, answer in answers if answer.matters]
    )


def answer(member: Member, edit: ChecklistEdit) -> None:
    """Script immunity is a move. If the rules refuse it, nothing is saved."""
    seat, campaign_id = member.must_play(), member.campaign.pk
    with papers.writing_papers(member):
        stored = current(campaign_id).filter(seat=seat).values_list("version", flat=True).first() or 0
        papers.must_be_current(stored, edit.version)
        answers = edit.model_dump(mode="json", include=set(ChecklistAnswers.model_fields))
        Preferences.objects.update_or_create(
            {"player": member.user, "version": stored + 1, "answers": answers},
            campaign_id=campaign_id,
            seat=seat,
        )
        immune = edit.script_immunity
        if immune is not None and immune != member.table.seats[seat].script_immunity:
            make_move(member.user, campaign_id, ChooseScriptImmunity(immune=immune))
