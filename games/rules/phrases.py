"""Stock phrases for stand-ins and absent seats, loose enough for any setting. `{name}` is the character."""

from tarot.cards import Suit

ERRANDS = (
    ("A locked door", "slips past the watch to reach a locked room", "To learn what is kept there"),
    ("An audience", "pleads a friend's case before a hard judge", "The friend's freedom"),
    ("The road by night", "rides through hostile country with a sealed letter", "To deliver it before dawn"),
    ("A stranger's bargain", "haggles with a stranger over an old book", "To get it and owe no favour"),
    ("An ambush", "turns to face three armed pursuers", "To come away unhurt, and with a name"),
)
SETBACKS = ("A sleepless night", "A turned ankle", "An empty purse", "A witness who talks", "A torn cloak")
ENDINGS = {
    "success": "It is a close thing, but {name} gets what they came for.",
    "failure": "It all comes apart, and {name} is left with nothing to show for it.",
    "standoff": "{name} gains a little and loses a little. The matter is still open.",
    "cut_short": "{name} breaks off. Something else matters more now.",
}
ENTRANCES = (
    "{name} comes in from the road, shakes off the dust, and looks around.",
    "{name} sits up late over a letter, and burns it when the door opens.",
    "{name} settles a quarrel in the street with three words and a coin.",
    "{name} stands at the back of the room, counting the ways out.",
    "{name} arrives late and laughing, with someone else's hat.",
    "{name} kneels to bind a stranger's cut hand, and asks nothing for it.",
)
NEWS = {
    Suit.COINS: (
        "Grain has doubled in price, and one merchant seems to have known that it would.",
        "A library is being sold off by night, a cartload at a time.",
        "The new tax rolls list a street that nobody can find.",
        "A scholar has come from the east with a map, and will not say of what.",
    ),
    Suit.CUPS: (
        "The wells in the lower town have turned bitter.",
        "Shepherds have seen lights in the ruined tower three nights running.",
        "Someone has been copying the governor's letters before they are sealed.",
        "The herons have left the marsh a month early.",
    ),
    Suit.SWORDS: (
        "The garrison has not been paid since spring, and is selling its arrows.",
        "Riders with no banner have burned the toll house at the ford.",
        "The smiths are working through the night on an order that none of them will name.",
        "Two great houses have called in their younger sons, armed.",
    ),
    Suit.WANDS: (
        "A barefoot preacher draws bigger crowds each evening.",
        "A song about the governor's debts is being whistled on every corner.",
        "The guilds have chosen one voice to speak for them, and she is nineteen.",
        "A wedding is announced that will join two old enemies.",
    ),
}
TWISTS = {
    Suit.COINS: (
        "{name} remembers a line from an old book that fits the case exactly.",
        "It turns out that somebody here has a price, and {name} can guess it.",
        "{name} does the sums again, and sees that one of them was a lie.",
    ),
    Suit.CUPS: (
        "{name} hears a second set of footsteps, and keeps very still.",
        "A mist comes up, and hides {name} and everyone else alike.",
        "{name} notices fresh mud where nobody should have walked.",
    ),
    Suit.SWORDS: (
        "A blade is half drawn, and {name} does not step back.",
        "The way is barred with iron. {name} puts a shoulder to it.",
        "Soldiers pass close enough for {name} to smell the oil on their mail.",
    ),
    Suit.WANDS: (
        "{name} finds the right words, and a few heads begin to nod.",
        "A crowd gathers, and it has not yet decided what it thinks of {name}.",
        "An old friend calls out to {name}, at the worst possible moment.",
    ),
}
UNTOLD_CARD = "Left untold: {meaning}."
UNTOLD_SCENE = "{name} is there, and says little."
UNTOLD_SETBACK = "A passing setback"
OMEN = "Behind it all, something larger is at work. {meaning}."
