from functools import cached_property

from games.rules.offers import Offer
from play.rules.moves import LegalMove


class Constant(Offer):
    """An offer that is the same at every table. It is in most views, so it is worked out once."""

    @cached_property
    def _shown(self) -> LegalMove:
        return super().shown()

    def shown(self) -> LegalMove:
        return self._shown
