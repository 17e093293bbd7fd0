from tarot.cards import Card
from tarot.meanings import meaning


def test_every_trump_has_two_meanings_of_its_own():
    trumps = [card for card in Card if card.is_trump]
    assert len({meaning(card, way) for card in trumps for way in (False, True)}) == 2 * 24


def test_a_suited_card_means_its_suit_scaled_by_its_rank():
    assert meaning(Card.SWORDS_3) == "A small touch of strength, arms or war"
    assert meaning(Card.SWORDS_QUEEN, reversed=True) == "A decisive stroke of strength, arms or war"
    assert meaning(Card.SHADOW_CUPS_9) == meaning(Card.CUPS_9)


def test_justice_and_strength_have_the_senses_of_the_play_aid():
    assert "Tyranny" in meaning(Card.JUSTICE, reversed=True)
    assert "law" in meaning(Card.STRENGTH, reversed=True)
