"""The moves of a quest."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from doors.shapes import Id, Line, OptionalLine
from journals.rules.state import OptionalWriting, Writing
from journals.rules.steps import TraitKind
from play.rules import safety
from play.rules.moves import Move

Three = Annotated[tuple[Line, ...], Field(min_length=3, max_length=3)]


class TurnCard(Move):
    """Turn the next card."""

    type: Literal["draw"] = "draw"
    card: Line | None = None
    """With your own deck, what you drew: “IX of Pentacles”, “9 coins”, “the tower”."""


class CreateKnight(Move):
    """Make your knight from the four cards."""

    type: Literal["create_knight"] = "create_knight"
    name: Line
    passions: Three
    """What your knight does, well or badly: a skill, a habit, a virtue or a vice."""
    bindings: Three
    """What your knight could not bear to lose: people, places and treasured things."""
    prologue: OptionalWriting = ""
    """Who your knight is on the day of setting out."""


class CreateTrait(Move):
    """Add a Passion or a Binding to the sheet."""

    type: Literal["create_trait"] = "create_trait"
    kind: TraitKind
    name: Line


class DeclineTrait(Move):
    """Go on without creating the trait, where the Prompt leaves that to you."""

    type: Literal["decline_trait"] = "decline_trait"


class StrikeOut(Move):
    """Strike a Passion, a Binding or a Deed. It stays in the journal, crossed through."""

    type: Literal["strike"] = "strike"
    target: Id


class ChooseCourse(Move):
    """Take one of the ways that the Prompt offers. Only those that you can pay for are open."""

    type: Literal["choose_course"] = "choose_course"
    course: int


class ChooseBinding(Move):
    """Pick the Binding that the Prompt keeps, restores or shares."""

    type: Literal["choose_binding"] = "choose_binding"
    binding: Id


class RecallChanson(Move):
    """Pick the year whose Chanson comes back to you."""

    type: Literal["recall_chanson"] = "recall_chanson"
    year: int


class RenameKnight(Move):
    """Take a new name. The old one stays on the sheet, struck."""

    type: Literal["rename_knight"] = "rename_knight"
    name: Line


class FulfilVision(Move):
    """Declare that the day you foresaw has come, and gain a Binding. You may do so once."""

    type: Literal["fulfil_vision"] = "fulfil_vision"
    binding: Line


class WriteDeed(Move):
    """Set down the card's Deed."""

    type: Literal["write_deed"] = "write_deed"
    text: Writing
    """In your knight's voice: what happened, and why it mattered. One sentence is enough."""


class WriteChanson(Move):
    """Weave the year's Deeds into one song."""

    type: Literal["write_chanson"] = "write_chanson"
    theme: OptionalLine = ""
    """What ties the year together. It is the chapter's title."""
    text: Writing


class TossTheAce(Move):
    """Tell how the Grail comes within reach, then toss the Ace of Cups. It cannot be taken back."""

    type: Literal["toss_the_ace"] = "toss_the_ace"
    text: Writing
    landed: Literal["face_up", "face_down"] | None = None
    """With your own deck, how it fell."""


class WriteFinalSentence(Move):
    """End your knight's story."""

    type: Literal["write_final_sentence"] = "write_final_sentence"
    ending: OptionalWriting = ""
    """How it came to this."""
    sentence: Writing
    """One plain statement, the last in the book."""


class TakeBackChoice(Move):
    """Undo your latest choice, as far back as the last card turned. What you wrote is kept."""

    type: Literal["take_back"] = "take_back"


class AbandonQuest(Move):
    """Give up the quest here, and go on to its final sentence."""

    type: Literal["abandon_quest"] = "abandon_quest"


class SetCardAside(Move):
    """Under the X or N card, put this Prompt out of the game. It costs nothing, and leaves no Deed."""

    type: Literal["set_card_aside"] = "set_card_aside"


class PlayOwnSafetyCard(safety.PlaySafetyCard):
    """Check in with yourself. Under an X or an N, you may set the present card aside."""

    about: OptionalLine = ""


class ClearOwnSafetyCard(safety.ClearSafetyCard):
    """Put the X or N card away."""


class SetOwnBoundary(safety.SetBoundary):
    """Note what you want kept out of this story, kept off stage, or brought in."""


class LiftOwnBoundary(safety.LiftBoundary):
    """Take away a line or a veil that you no longer need."""


class PauseQuest(safety.Pause):
    """Put the quest down. It leaves your inbox until you resume."""


class ResumeQuest(safety.Resume):
    """Take up the quest again."""


class NoteStarsAndWishes(safety.ShareStarsAndWishes):
    """Note what you have enjoyed, and what you hope for. It stays out of the book."""


JournalMove = TypeAliasType(
    "JournalMove",
    Annotated[
        TurnCard
        | CreateKnight
        | CreateTrait
        | DeclineTrait
        | StrikeOut
        | ChooseCourse
        | ChooseBinding
        | RecallChanson
        | RenameKnight
        | FulfilVision
        | WriteDeed
        | WriteChanson
        | TossTheAce
        | WriteFinalSentence
        | TakeBackChoice
        | AbandonQuest
        | SetCardAside
        | PlayOwnSafetyCard
        | ClearOwnSafetyCard
        | SetOwnBoundary
        | LiftOwnBoundary
        | PauseQuest
        | ResumeQuest
        | NoteStarsAndWishes,
        Field(discriminator="type"),
    ],
)
