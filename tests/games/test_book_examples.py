"""The examples that the book plays out, number for number."""

from tests.support.play import Game, card, cards


def test_the_guard_dog():
    game = Game().in_turn().rig({0: "6 of Cups"}).quick("7 of Cups", "6 of Coins", "10 of Cups")
    game.do(0, "meet_challenge", card="6 of Cups")
    assert game.text == "6 of Cups against 7 of Cups: 1 point short."
    assert game.offer(0, "take_concessions").label == "Take 1 point of Concessions"


def test_jubalas_surgery():
    jane, mary = 0, 1
    game = Game().in_turn()
    family = [{"name": "Relationship: Family"}, {"name": "Family Honor"}]
    game.rewrite(jane, motivations=family).rig(
        {jane: "Death, Page of Cups, Knight of Coins, 2 of Wands, 3 of Wands, 4 of Wands, King of Swords"},
        shoe="4 of Coins, 9 of Cups, Knight of Wands",
    )
    game.do(jane, "declare_action").do(mary, "call_quick_resolution", stakes_type="stretch")
    game.do(jane, "claim_bonuses", aids=["Relationship: Family", "Family Honor"]).do(mary, "accept_claim")
    assert game.view().seats[jane].bonus == cards("4 of Coins, 9 of Cups")

    game.do(mary, "set_stretch", cards=1).do(jane, "play_stretch_card", card="Death", reversed=True)
    assert "Death reversed as Stretch Card 1 of 1" in game.text
    assert "Risk Cards: the Knight of Wands; no trump." in game.text

    game.set_challenges("Page of Cups", "9 of Coins", "Queen of Cups")
    game.do(jane, "meet_challenge", card="Page of Cups").do(jane, "meet_challenge", card="Knight of Coins")
    game.do(jane, "meet_challenge", card="9 of Cups")
    assert game.text == "9 of Cups against Queen of Cups: 4 points short."

    before = game.sheet(jane)
    frail, scalded = ({"name": "…", "points": points, "term": "short"} for points in (3, 1))
    paid = cards("4 of Coins, 2 of Wands, 3 of Wands, 4 of Wands")
    game.do(jane, "take_concessions", concessions=[frail, scalded], cards=paid)
    view = game.view(jane)
    assert (view.you.hand, view.seats[jane].bonus, game.sheet(jane)) == (cards("King of Swords"), [], before)
    assert (view.resolution.outcome, view.resolution.narrator) == ("success", jane)


def test_madeleines_ride():
    jane, joe, mary, mike = range(4)
    game = Game().in_turn().rig({jane: "Knight of Cups, 8 of Coins, 2 of Cups"})
    game.do(jane, "declare_action")
    game.do(joe, "call_full_resolution", difficulty=2, required_suits=["cups"], background_tricks=1)
    game.do(jane, "accept_difficulty").rig(kitty="6 of Swords, Knight of Wands, 2 of Coins, 6 of Cups")
    game.trick("6 of Swords, Knight of Wands, 2 of Coins, 6 of Cups")
    assert [event.seat for event in game.events[-4:]] == [joe, mary, mike, jane]

    game.do(jane, "claim_bonuses").do(joe, "accept_claim")
    assert game.choices(jane, "play_card") == set(cards("Knight of Cups, 2 of Cups"))
    game.rig(kitty="Knight of Swords, 8 of Wands, The Star")
    game.trick("Knight of Cups, Knight of Swords, 8 of Wands, The Star")
    assert [seat.tricks for seat in game.view().seats] == [1, 0, 0, 0]

    game.trick("8 of Coins").rig(shoe="Justice, Queen of Cups").do(joe, "flush_kitty")
    game.do(joe, "play_card", card="Justice", reversed=True).trick("Queen of Cups, pass")
    assert "trick 2 with the Queen of Cups, counting 13" in game.text
    assert [seat.tricks for seat in game.view().seats] == [1, 0, 1, 0]

    betrayal = {"name": "Halima will betray her", "points": 1, "term": "long"}
    weary = {"name": "Short of sleep", "points": 1, "term": "short"}
    game.do(jane, "buy_trick", seat=mary).do(jane, "take_concessions", concessions=[betrayal, weary])
    assert game.sheet(jane).concessions[-1].name == "Halima will betray her"
    assert game.hand(jane) == []
    assert (game.view().resolution.outcome, game.view().waiting_on) == ("success", (jane,))
    assert game.offer(jane, "narrate")


def test_the_newsreel_headline():
    game = Game().until("play_card").rig(kitty="Justice, 6 of Swords, Ace of Coins, 7 of Coins")
    start = len(game.events)
    game.do(0, "play_card", card="Justice", reversed=True).trick("6 of Swords, Ace of Coins, 7 of Coins")
    told = [(event.type, event.seat) for event in game.events[start:]]
    assert told == [("card_played", seat) for seat in range(4)]
    view = game.view()
    assert card("7 of Coins") in view.discards
    assert (view.phase, view.waiting_on, view.trick.plays) == ("newsreel", [1], [])
