from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class PatternsConfig(AppConfig):
    name = "patterns"

    def ready(self) -> None:
        from patterns.services.keeping import withdraw_all

        pre_delete.connect(withdraw_all, sender=settings.AUTH_USER_MODEL)
