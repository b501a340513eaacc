"""Which warbands go on to the next season."""

from collections.abc import Sequence

from ledger.errors import InvalidInput
from ledger.model.warband import Warband
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.replay.history import Moment
from projections.replay.points import moment_of


class Company:
    def __init__(self, moment: Moment, names: Sequence[str] | None) -> None:
        """Without `names`, all that have not retired."""
        self.moment = moment
        everyone = moment.warbands()
        if names is None:
            chosen = {each.id for each in everyone if not each.retired_in}
        else:
            chosen = {moment_of(moment.history, name, None)[1] for name in names}
        self.going = [each for each in everyone if each.id in chosen]
        self.staying = [each for each in everyone if each.id not in chosen]
        self.places = {each.id: place for place, each in enumerate(self.going)}
        self._by_name: dict[str, Warband] = {}
        for each in self.going:
            if self._by_name.setdefault(fold(each.name), each) is not each:
                raise InvalidInput(
                    _("Two of these warbands are called {name}. Rename one first.", name=quoted(each.name))
                )

    def __contains__(self, warband: str) -> bool:
        return warband in self.places

    def name(self, warband: str) -> str:
        """What the next season calls it. One that stays behind must not pass for a namesake that goes."""
        name = self.moment.name(warband)
        if warband not in self and fold(name) in self._by_name:
            return _("{warband} (an earlier season)", warband=name)
        return name
