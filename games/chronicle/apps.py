from importlib import import_module

from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "games.chronicle"

    def ready(self) -> None:
        import_module("games.chronicle.exports")
