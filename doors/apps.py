from importlib import import_module

from django.apps import AppConfig


class DoorsConfig(AppConfig):
    name = "doors"

    def ready(self) -> None:
        import_module("doors.connections")
