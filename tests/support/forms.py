from html.parser import HTMLParser


class Filled(HTMLParser):
    """What a browser would post from a page, untouched."""

    def __init__(self, response):
        super().__init__()
        self.data, self.inert, self.open = {}, False, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.inert |= tag == "template"
        if self.inert:
            return
        if tag in ("select", "textarea"):
            self.open = (tag, given["name"])
        elif tag == "option" and ("selected" in given or self.open[1] not in self.data):
            self.data[self.open[1]] = [given["value"]]
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("checkbox", "radio") or "checked" in given)
        ):
            self.data.setdefault(given["name"], []).append(given.get("value", ""))

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.data[self.open[1]] = [text.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.inert &= tag != "template"
        if tag in ("select", "textarea"):
            self.open = None
