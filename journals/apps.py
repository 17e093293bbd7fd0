from django.apps import AppConfig
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from journals.packs import the_pack
from journals.rules.pack import BadPack


class JournalsConfig(AppConfig):
    name = "journals"

    def ready(self) -> None:
        if settings.CHALICE_PACK:
            try:
                the_pack()
            except BadPack as cause:
                raise ImproperlyConfigured(f"TRIONFI_CHALICE_PACK cannot be used. {cause}") from None
