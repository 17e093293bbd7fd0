from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        import_module("play.writes")
        autodiscover_modules("tasks")
