import pytest

from tests.support.play import Game, card, cards

FULL = "2 of Cups, 3 of Cups, 4 of Cups, 5 of Cups, 6 of Cups, 7 of Cups, 8 of Cups, 9 of Cups, The Sun"


@pytest.fixture
def game():
    """Coins are free to 5 and must be refused above 9. Cups may be refused below 3, with a minimum of 3."""
    return Game().at_first_draw().rate(0, coins=-2, cups=5, swords=0, wands=0).rig({0: ""})


def types(game, seat=0):
    return {move.type for move in game.view(seat).legal_moves if move.group == "play"} - {"end_session"}


def test_a_turn_draws_two_cards_one_at_a_time(game):
    game.rig(shoe="2 of Wands, 3 of Wands").do(0, "draw_card")
    assert game.view(0).you.just_drawn == card("2 of Wands")
    game.do(0, "draw_card").do(0, "finish_drawing")
    assert game.hand(0) == cards("2 of Wands, 3 of Wands")
    assert game.offer(0, "declare_action")


def test_only_its_owner_learns_of_a_drawn_card(game):
    (event,) = game.rig(shoe="The Moon").do(0, "draw_card").latest
    assert ("Moon" in event.text, event.cards) == (False, ())
    assert (event.secret.seat, event.secret.cards) == (0, cards("The Moon"))


@pytest.mark.parametrize("drawn", ["King of Coins", "Ace of Cups", "The Moon"])
def test_the_table_cannot_tell_a_card_that_needs_a_choice_from_one_that_does_not(drawn):
    def seen(last):
        game = Game().at_first_draw().rate(0, coins=-2, cups=5).rig({0: ""}, shoe=f"2 of Wands, {last}")
        view = game.do(0, "draw_card").do(0, "draw_card").view(1)
        return view.prompt, view.waiting_on, view.seats, game.text

    assert seen(drawn) == seen("3 of Wands")


def test_a_card_above_the_range_must_be_refused(game):
    kitty = "Queen of Coins, King of Coins, 9 of Cups, 10 of Cups, The Sun"
    game.rig(kitty=kitty, shoe="King of Coins").do(0, "draw_card")
    assert types(game) == {"refuse_card", "redraw"}
    low = "2 of Swords, 2 of Wands, 3 of Swords, 3 of Wands"
    assert game.choices(0, "refuse_card") == set(cards(f"Queen of Coins, 9 of Cups, {low}"))


def test_a_refused_card_takes_the_place_of_the_one_chosen_which_is_not_refused_again(game):
    game.rig(kitty="Queen of Coins", shoe="King of Coins").do(0, "draw_card")
    game.do(0, "refuse_card", card="Queen of Coins")
    assert (game.hand(0), game.table.kitty[0]) == (cards("Queen of Coins"), card("King of Coins"))
    assert "refuse_card" not in types(game)


@pytest.mark.parametrize("second", ["Queen of Coins", "The Sun"])
def test_a_redraw_is_kept_whatever_it_is(game, second):
    game.rig(kitty="The Moon", shoe=f"King of Coins, {second}").do(0, "draw_card").do(0, "redraw")
    assert (game.hand(0), game.table.tarot.discards[-1]) == (cards(second), card("King of Coins"))
    assert not types(game) & {"redraw", "exchange_trump"}


def test_a_card_below_the_range_may_be_traded_for_its_own_suit(game):
    game.rig(kitty="King of Cups, King of Coins", shoe="2 of Cups").do(0, "draw_card")
    assert game.choices(0, "refuse_card") == {card("King of Cups")}
    assert "draw_card" in types(game)


def test_a_trump_just_drawn_may_be_exchanged(game):
    game.rig(kitty="The Sun", shoe="The Moon").do(0, "draw_card").do(0, "exchange_trump", card="The Sun")
    assert (game.hand(0), game.table.kitty[0]) == (cards("The Sun"), card("The Moon"))


def test_only_a_suit_below_its_minimum_can_be_drawn_to(game):
    assert game.choices(0, "draw_to_suit", "suit") == {"cups"}
    assert not game.rig({0: "3 of Cups, 4 of Cups, 5 of Cups"}).offer(0, "draw_to_suit")


@pytest.mark.parametrize(
    ("shoe", "keep_trump", "kept"),
    [
        ("The Sun, 4 of Cups", True, "The Sun"),
        ("The Sun, 4 of Cups", False, "4 of Cups"),
        ("2 of Wands, The Sun, 3 of Wands, 4 of Wands, 5 of Wands, 4 of Cups", True, "4 of Cups"),
    ],
)
def test_a_draw_to_a_suit_keeps_a_trump_only_if_it_comes_first(game, shoe, keep_trump, kept):
    game.rig(shoe=shoe).do(0, "draw_to_suit", suit="cups", keep_trump=keep_trump)
    assert game.hand(0) == cards(kept)


def test_a_search_stops_when_there_is_nothing_to_find(game):
    deck = game.table.tarot
    for pile in (deck.shoe, deck.discards):
        game.table.seats[3].reserve += [each for each in pile if each.suit == "cups"]
        pile[:] = [each for each in pile if each.suit != "cups"]
    game.rig(shoe="2 of Wands, 3 of Wands").do(0, "draw_to_suit", suit="cups")
    assert game.hand(0) == cards("3 of Wands")


@pytest.mark.parametrize(
    ("bought", "price"),
    [("5 of Coins", 0), ("9 of Coins", 1), ("10 of Coins", 2), ("The Sun", 2), ("Ace of Cups", 0)],
)
def test_the_price_of_a_kitty_card(game, bought, price):
    game.rig(kitty=bought).do(0, "buy_card", card=bought)
    assert (game.hand(0), game.view().seats[0].penalty_count) == (cards(bought), price)
    assert "refuse_card" not in types(game)
    assert ("buy_card" in types(game)) == (price == 0)


def test_a_penalty_card_goes_to_the_kitty_for_its_lowest_card(game):
    game.rig(kitty="Ace of Cups, The Fool", penalties={0: "King of Wands"}).do(0, "work_off_penalty")
    assert (game.hand(0), game.table.kitty[0]) == (cards("Ace of Cups"), card("King of Wands"))


def test_the_player_chooses_among_the_lowest_and_the_penalty_card_is_one_of_them(game):
    game.rig(kitty="Ace of Cups", penalties={0: "Ace of Wands"}).do(0, "work_off_penalty")
    assert game.choices(0, "take_lowest") == set(cards("Ace of Cups, Ace of Wands"))
    assert game.do(0, "take_lowest", card="Ace of Wands").hand(0) == cards("Ace of Wands")


def test_with_no_suited_card_a_penalty_takes_the_lowest_trump(game):
    trumps = "The Sun, The Moon, The Star, Death, Justice, Strength, The Devil, The Tower, The World"
    game.rig(kitty=trumps, penalties={0: "Judgement"}).do(0, "work_off_penalty")
    assert game.hand(0) == cards("Justice")


def test_a_full_hand_discards_a_penalty_card_for_each_draw(game):
    game.rig({0: FULL}, penalties={0: "2 of Wands, 3 of Wands, 4 of Wands"})
    game.do(0, "work_off_penalty").do(0, "work_off_penalty")
    assert (game.hand(0), game.view().seats[0].penalty_count) == (cards(FULL), 1)
    assert game.offer(0, "declare_action")


@pytest.mark.parametrize(
    ("move", "fields", "last", "reserve"),
    [
        ("draw_to_reserve", {}, "The Sun", "2 of Coins"),
        ("swap_trump_with_kitty", {"card": "Death"}, "Death", ""),
        ("swap_trump_with_shoe", {}, "The Moon", ""),
    ],
)
def test_a_full_hand_takes_one_action_in_a_turn(game, move, fields, last, reserve):
    game.rig({0: FULL}, kitty="Death", shoe="2 of Coins, The Moon").do(0, move, **fields)
    assert (game.hand(0)[-1], len(game.hand(0))) == (card(last), 9)
    assert game.view().seats[0].reserve == cards(reserve)
    assert game.offer(0, "declare_action")


def test_two_reserve_cards_buy_a_draw_with_all_its_options(game):
    game.rig({0: FULL}, reserve={0: "2 of Wands, 3 of Wands"}, shoe="King of Coins, 2 of Coins")
    assert "buy_card" in types(game.do(0, "trade_reserve"))
    game.do(0, "draw_card").do(0, "redraw")
    assert (len(game.hand(0)), game.view().seats[0].reserve) == (10, [])
    assert game.offer(0, "declare_action")


def test_only_the_last_four_cards_of_an_initial_hand_may_be_drawn_to_a_suit():
    game = Game().rate(0, cups=5, wands=3).do(0, "start_session")
    game.rig(shoe="2 of Wands, 3 of Wands, 4 of Wands, 5 of Wands, 6 of Wands")
    for _ in range(5):
        assert not game.offer(0, "draw_to_suit")
        game.do(0, "draw_card")
    assert "cups" in game.choices(0, "draw_to_suit", "suit")


def test_an_empty_shoe_is_refilled_from_the_discards(game):
    deck = game.table.tarot
    deck.discards, deck.shoe = deck.discards + deck.shoe, []
    waiting = len(deck.discards)
    view = game.do(0, "draw_card").view()
    assert (view.shoe_count, view.discards) == (waiting - 1, [])


def test_no_cards_go_to_side_piles_that_play_would_run_short_of(game):
    game.rig({0: FULL})
    deck = game.table.tarot
    game.table.seats[3].reserve, deck.shoe, deck.discards = deck.shoe[40:] + deck.discards, deck.shoe[:40], []
    assert not game.offer(0, "draw_to_reserve")


def test_a_deck_is_added_when_every_card_is_held():
    game = Game().at_first_draw().rig({0: ""})
    deck = game.table.tarot
    game.table.seats[1].reserve, deck.shoe, deck.discards = deck.shoe + deck.discards, [], []
    assert len(game.do(0, "draw_card").hand(0)) == 1
    assert game.table.tarot.copies == deck.copies + 1
