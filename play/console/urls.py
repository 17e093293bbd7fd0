from importlib import import_module

from django.urls import path
from django.utils.module_loading import autodiscover_modules

from play.console.site import console

for pages in ("entrance", "home", "cards"):
    import_module(f"play.console.{pages}")
autodiscover_modules("console")

urlpatterns = [path("", console.urls)]
