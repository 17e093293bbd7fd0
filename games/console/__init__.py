"""Every module here adds pages to the console. `frame` says how to add one to a campaign."""

from importlib import import_module
from pkgutil import iter_modules

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
