"""Mending the words of a journal, at any time. None of it changes the game."""

from doors.problems import FieldError, Malformed, Missing, Stale
from journals.rules.play import Play
from journals.rules.state import MAY_BE_EMPTY, trait_id
from journals.rules.story import entry


def revise(play: Play, key: str, text: str, title: str | None, revision: int) -> None:
    now = entry(play.quest, key)
    if now is None:
        raise Missing("written entry")
    if not text and key not in MAY_BE_EMPTY:
        raise Malformed("This entry cannot be empty.", errors=[FieldError("text", "Write something here.")])
    if title and not key.startswith("chanson-"):
        raise Malformed("Only a Chanson has a title.", errors=[FieldError("title", "Leave it out.")])
    if revision != now.revision:
        raise Stale(f"You began from revision {revision}, and this entry is now at {now.revision}.")
    play.write(key, text, now.title if title is None else title)


def retitle(play: Play, title: str) -> None:
    play.quest.title = title
    play.tell("retitled", "The journal has a new title.", title)


def reword(play: Play, key: str, name: str) -> None:
    """Taking back a later choice does not bring the old wording back."""
    quest = play.quest
    place = next((place for place in range(len(quest.now.traits)) if trait_id(place) == key), None)
    if place is None:
        raise Missing("trait")
    for standing in (quest.now, quest.before_card, *(each.standing for each in quest.checkpoints)):
        if standing and place < len(standing.traits):
            standing.traits[place].name = name
    play.tell("trait_reworded", "A trait is reworded.", name)
