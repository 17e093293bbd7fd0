"""Against a real server, where requests truly overlap."""

from concurrent.futures import ThreadPoolExecutor

from tests.chronicle.reading import found


def test_of_edits_made_at_once_one_is_kept_and_every_reader_agrees(live_group):
    group = live_group
    group.move(0, "table_talk", text="Draft")
    said = group.events()[-1]["id"]

    def edit_or_read(number):
        if number % 2:
            return group.players[1].get(f"{group.path}/search", params={"q": "draft"}).status_code
        edit = {"words": f"Draft v{number}", "revision": 0}
        return group.host.put(f"{group.path}/lines/{said}", json=edit).status_code

    with (
        group.players[2].listen(f"{group.path}/stream?after={said}") as stream,
        ThreadPoolExecutor(8) as pool,
    ):
        statuses = list(pool.map(edit_or_read, range(8)))
        assert next(stream)["facts"] == {"event": said, "revision": 1}
    assert (sorted(statuses[::2]), statuses[1::2]) == ([200, 412, 412, 412], [200] * 4)
    kept = f"v{statuses[::2].index(200) * 2}"
    assert found(group, "draft") == found(group, kept) == [f"Draft {kept}"]
