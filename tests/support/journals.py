"""A journal played over HTTP."""

KNIGHT = {
    "name": "Dame Isaut",
    "passions": ["Jousting", "Prayer", "Dice"],
    "bindings": ["My brother", "A grey mare", "A ring"],
}
ORIGINS = ("cups-2", "swords-9", "wands-king", "moon")


class Diary:
    def __init__(self, caller, deck="digital", title="The Salt Road", view=None):
        self.caller = caller
        self.view = view or caller.ok("POST", "/journals", {"title": title, "deck": deck})
        self.id = self.view["id"]
        self.path = f"/journals/{self.id}"

    def move(self, type, **fields):
        self.view = self.caller.ok("POST", f"{self.path}/moves", {"type": type, **fields})
        return self

    def with_knight(self):
        for card in ORIGINS:
            self.move("draw", **({"card": card} if self.view["deck"] == "physical" else {}))
        return self.move("create_knight", **KNIGHT)

    def go_on(self):
        return self.move(**self.view["legal_moves"][0]["example"])

    def until(self, type):
        """Takes the first legal move until it is of this type, or the quest is over."""
        while self.view["legal_moves"] and self.view["legal_moves"][0]["type"] != type:
            self.go_on()
        return self

    def shared(self):
        self.link = self.caller.ok("POST", f"{self.path}/link")["link"]
        return self
