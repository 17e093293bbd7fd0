"""What the seats have in common is encoded once. Each must still get its own view, whole."""

from doors import wire
from games.rules.views import view
from games.services.table import TABLE
from play import storage

EVERY_WAY = """query($id: ID!) { table(campaign: $id) {
    you { hand } again: you { seat } kitty seats { handCount } legalMoves { type } __typename } }"""


def test_a_view_that_is_put_together_is_the_view_that_is_built_whole(group):
    group.play_until("turn")
    position = storage.load(TABLE, group.id, None)
    for seat in (2, None, 0, 1, 2):
        whole = view(position.state, seat, position.version)
        assert wire.encode(position.view(TABLE, seat)) == wire.encode(whole)


def test_graphql_cuts_each_seats_own_fields_from_one_position(group, monkeypatch):
    group.play_until("turn")
    expected, position = [group.view(seat) for seat in range(3)], storage.load(TABLE, group.id, None)
    for seat, own in enumerate(expected):
        monkeypatch.setattr("games.services.table.look", lambda *_, seat=seat: position.view(TABLE, seat))
        assert group.players[seat].graphql(EVERY_WAY, id=group.id)["data"]["table"] == {
            "you": {"hand": own["you"]["hand"]},
            "again": {"seat": seat},
            "kitty": own["kitty"],
            "seats": [{"handCount": other["hand_count"]} for other in own["seats"]],
            "legalMoves": [{"type": move["type"]} for move in own["legal_moves"]],
            "__typename": "TableView",
        }
    assert len({tuple(own["you"]["hand"]) for own in expected}) == 3
