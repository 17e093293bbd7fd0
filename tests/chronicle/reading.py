from play.rules.events import Event


def get(group, path, seat=0, **query):
    return group.players[seat].ok("GET", f"{group.path}/{path}", params=query)


def first(group, type, **wanted):
    return next(e for e in group.events() if e["type"] == type and wanted.items() <= e.items())


def lines_of(scene):
    return [line for passage in scene["passages"] for line in passage["lines"]]


def whole_story(group):
    story = []
    for heading in get(group, "scenes", limit=500)["results"]:
        story += lines_of(scene := get(group, f"scenes/{heading['id']}"))
        while scene["cursor"]:
            story += lines_of(scene := get(group, f"scenes/{heading['id']}", after=scene["cursor"]))
    return story


def found(group, query, seat=0):
    return [line["words"] for line in get(group, "search", seat, q=query)["lines"]]


def event(
    type="roleplayed", words="", *, seat=0, channel="story", text="Miriam:", cards=(), secret=None, **facts
):
    return Event(
        type=type, channel=channel, seat=seat, text=text, words=words, cards=cards, secret=secret, facts=facts
    )
