"""Step 9 of Full Resolution: what a loss and unmet suit requirements cost."""

from collections import Counter

from games.rules import words
from games.rules.play import Play
from games.rules.resolution import camps
from games.rules.resolution.payment import shared
from games.rules.resolution.record import Resolution, step

POINTS_AN_UNMET_CARD = 2


@step
def reckoning(action: Resolution, play: Play) -> None:
    """It is one payment for each acting camp. Under Exposition Stakes only unmet requirements cost."""
    table = play.table
    theirs = camps.opposition(table, action).tricks(action)
    payments = []
    for camp in camps.camps(table, action):
        if camp.side != "acting":
            continue
        ours, costs = camp.tricks(action), {}
        if action.opposition_won and action.stakes_type != "exposition" and theirs > ours:
            costs[f"losing by {words.count(theirs, 'trick')} to {ours}"] = theirs - ours
        played = Counter(suit for seat in camp.members for suit in action.suits_played.get(seat, ()))
        for suit, unmet in (Counter(action.required) - played).items():
            costs[f"{unmet} {suit.label} not played"] = POINTS_AN_UNMET_CARD * unmet
        if owed := sum(costs.values()):
            working = words.listed(f"{points} for {cause}" for cause, points in costs.items())
            text = f"{table.name(camp.narrator)} owes {words.count(owed, 'point')}: {working}."
            play.announce("concessions_owed", text, seat=camp.narrator, points=owed)
            payments += shared(camp.members, camp.narrator, owed, "for the Resolution", optional=False)
    play.push(*payments)
