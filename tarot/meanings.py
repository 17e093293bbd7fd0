"""What a card suggests to the player who interprets it, in Star, Moon, and Cross and in Amber."""

from tarot.cards import PAGE, Card, Suit

SUIT_MEANINGS = {
    Suit.COINS: "thought, lore or trade",
    Suit.CUPS: "keen senses, stealth or the wild",
    Suit.SWORDS: "strength, arms or war",
    Suit.WANDS: "leadership, passion or society",
}

# Upright, then reversed. The play aid gives Justice the sense of force, and Strength the sense of law.
_TRUMPS = {
    Card.FOOL: ("Recklessness, excess, a wild or drunken impulse", "Neglect, indifference, empty show"),
    Card.MAGICIAN: (
        "Deftness, tact and willpower; or illness and a painful loss",
        "A healer or sorcerer, a troubled mind, shame",
    ),
    Card.HIGH_PRIESTESS: (
        "A secret kept, deep learning, a future not yet shown",
        "Hot feeling, self-regard, shallow learning",
    ),
    Card.EMPRESS: (
        "Growth, enterprise and long life; or doubt and things done in secret",
        "The truth comes out, a tangle is undone, a celebration",
    ),
    Card.EMPEROR: (
        "Firm rule, sound judgement, a mighty protector",
        "Mercy and good repute; or a hindrance, rawness, foes thrown into disorder",
    ),
    Card.HIEROPHANT: (
        "A binding match or pact, bondage, service",
        "Fellowship and harmony; or too soft a heart",
    ),
    Card.LOVERS: (
        "Desire, devotion, loveliness, an ordeal passed",
        "A rash scheme, a venture that miscarries",
    ),
    Card.CHARIOT: (
        "Help in need, battle and victory, pride and revenge",
        "Uproar, a feud, a lawsuit, a rout",
    ),
    Card.JUSTICE: (
        "Might, vigour, bravery, a generous spirit",
        "Tyranny, authority misused, frailty, strife",
    ),
    Card.HERMIT: (
        "Wariness; or betrayal, pretence and bribery",
        "Hiding, a false face, scheming, needless dread",
    ),
    Card.WHEEL_OF_FORTUNE: ("Fate, a lucky turn, a happy outcome", "Gain, plenty, more than is needed"),
    Card.STRENGTH: (
        "Fair dealing, honesty, the hand that enforces",
        "The machinery of law, prejudice, undue harshness",
    ),
    Card.HANGED_MAN: (
        "Insight won by ordeal, something given up, a foretelling",
        "Self-interest, the mob, affairs of state",
    ),
    Card.DEATH: ("An ending, a life lost, ruin and decay", "Torpor, slumber, something frozen in place"),
    Card.TEMPERANCE: (
        "Thrift, restraint, good stewardship, compromise",
        "Clergy and sects, a schism, interests that clash",
    ),
    Card.DEVIL: (
        "Fury and havoc, a tremendous effort, what was bound to happen",
        "An ill fate, feebleness, spite, a failure to see",
    ),
    Card.TOWER: (
        "Catastrophe, poverty, shame, a fall through deceit",
        "A lesser misfortune, a prison, a heavy yoke",
    ),
    Card.STAR: (
        "Something lost, stolen or forsaken; or hope for better days",
        "Overweening pride, powerlessness",
    ),
    Card.MOON: (
        "Unseen foes, peril in the dark, slander, a false trail",
        "Fickleness, a hush, small lies and slips",
    ),
    Card.SUN: ("Prosperity, a good match, ease of heart", "A modest comfort, a smaller joy"),
    Card.JUDGEMENT: (
        "A change of station, a fresh start, a result",
        "Faint heart and plain wits; or a matter weighed and a verdict given",
    ),
    Card.WORLD: (
        "Certain success, a journey, an escape, a new home",
        "A standstill, a rut, what will not change",
    ),
    Card.SHADOW_JOKER_BLACK: ("Blind chance turns against someone", "A mishap that proves a blessing"),
    Card.SHADOW_JOKER_RED: ("Blind chance smiles on someone", "A windfall with a sting in it"),
}


def _reach(rank: int) -> str:
    """The higher the rank, the more of the action a card accounts for."""
    if rank >= PAGE:
        return "A decisive stroke"
    if rank >= 8:
        return "A strong showing"
    return "A fair measure" if rank >= 4 else "A small touch"


_MEANINGS = _TRUMPS | {
    card: (f"{_reach(card.rank)} of {SUIT_MEANINGS[card.suit]}",) * 2 for card in Card if card.suit
}


def meaning(card: Card, reversed: bool = False) -> str:
    """A suited card means the same either way up."""
    return _MEANINGS[card][reversed]
