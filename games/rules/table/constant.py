from functools import cached_property

from doors import wire
from games.rules.offers import Offer
from play.rules.moves import LegalMove


class Constant(Offer):
    """An offer that is the same at every table. It is in most views, so it is worked out once."""

    @cached_property
    def _shown(self) -> LegalMove:
        shown = super().shown()
        return shown if isinstance(shown, wire.Constant) else wire.constant(shown)

    def shown(self) -> LegalMove:
        return self._shown
