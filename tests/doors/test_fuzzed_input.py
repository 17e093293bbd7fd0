"""Versions, card names and packs, made up at random. The clients fail any 500."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from doors.problems import Malformed
from journals.rules import pack
from journals.rules.card_names import card_named
from tarot.cards import DECK, Card

seeded = settings(
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
NUMBER_LIKE = st.text("0123456789-+._e \x00²٣", max_size=22) | st.integers().map(str) | st.text(max_size=70)
CARD_LIKE = st.lists(
    st.sampled_from(sorted({word for card in Card for word in card.split("-")})) | st.text(max_size=3),
    min_size=1,
    max_size=3,
).map("-".join)


@seeded
@given(version=NUMBER_LIKE.filter(str.isascii))
def test_if_match_lets_only_the_current_version_through(group, version):
    current, header = group.view()["version"], f'"{version}"'.encode()
    reply = group.host.post(f"{group.path}/moves", json={"type": "end_session"}, headers={"If-Match": header})
    is_current = version.isdecimal() and int(version) == current
    assert reply.status_code in ((422, 400) if is_current else (400, 412))


@seeded
@given(name=CARD_LIKE)
def test_only_a_cards_own_name_reaches_the_rules(group, name):
    move = {"type": "play_card", "card": name, "interpretation": "So."}
    assert group.host.refused("POST", f"{group.path}/moves", move)[0] == (422 if name in set(Card) else 400)


@seeded
@given(words=st.lists(CARD_LIKE | NUMBER_LIKE | st.sampled_from(["of", "the", "XIV", "ace"]), max_size=4))
def test_a_typed_name_is_a_card_or_is_malformed(words):
    with suppress(Malformed):
        assert card_named(" ".join(words)) in DECK


@seeded
@given(
    line=st.integers(0, 10_000),
    value=st.sampled_from(["1", "nan", "true", "[]", "{}", '""', '"{"', "[[1]]", "1979-05-27", "9" * 50])
    | st.text(max_size=9),
)
def test_a_pack_with_one_value_spoiled_is_read_or_refused(tmp_path, line, value):
    lines, file = pack.OWN_PACK.read_text("utf-8").splitlines(), tmp_path / "pack.toml"
    settable = [number for number, text in enumerate(lines) if " = " in text]
    number = settable[line % len(settable)]
    lines[number] = f"{lines[number].partition(' = ')[0]} = {value}"
    file.write_text("\n".join(lines), "utf-8")
    with suppress(pack.BadPack):
        assert pack.read(file).prompts


@seeded
@given(place=st.integers(0, 10**6), lost=st.integers(0, 2000), noise=st.binary(max_size=4))
def test_a_pack_with_bytes_lost_or_added_is_read_or_refused(tmp_path, place, lost, noise):
    sound, file = pack.OWN_PACK.read_bytes(), tmp_path / "pack.toml"
    place %= len(sound)
    file.write_bytes(sound[:place] + noise + sound[place + lost :])
    with suppress(pack.BadPack):
        assert pack.read(file).prompts
