from django import template

from tarot.cards import Suit
from tarot.meanings import SUIT_MEANINGS

register = template.Library()
register.filter("suit_meaning", lambda suit: SUIT_MEANINGS[Suit(suit)])
