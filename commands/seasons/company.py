"""Which warbands go on to the next season, with what gold and Luck, and which tallies they keep."""

from collections.abc import Sequence

from attrs import frozen

from commands.engine.fields import Amount, read_as
from commands.rules.warband.tallies import no_such_tally
from ledger.errors import InvalidInput
from ledger.model.warband import Warband
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.league.tallies import tally_kinds, tally_spelling
from projections.replay.history import Moment
from projections.replay.points import moment_of


@frozen
class Level:
    """The figures that every warband gets in place of its own."""

    gold: Amount | None = None
    luck: Amount | None = None


class Company:
    def __init__(
        self,
        moment: Moment,
        names: Sequence[str] | None,
        keep_tallies: Sequence[str] = (),
        gold: int | None = None,
        luck: int | None = None,
    ) -> None:
        """Without `names`, all that have not retired."""
        self.moment = moment
        self._level = read_as(Level, {"gold": gold, "luck": luck})
        cap = moment.campaign.book.get("luck.cap")
        if cap is not None and (self._level.luck or 0) > cap:
            raise InvalidInput(
                _("Luck cannot start at {luck}: the club's book caps it at {cap}.", luck=luck, cap=cap),
                path=("luck",),
            )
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
        known = sorted({*tally_kinds(moment.campaign.book), *self.tallies_of(everyone)})
        for typed in keep_tallies:
            if tally_spelling(moment, typed) not in known:
                raise InvalidInput(no_such_tally(typed, known).plain)
        self.kept_tallies = sorted({tally_spelling(moment, typed) for typed in keep_tallies})

    def gold_of(self, warband: Warband) -> int:
        return warband.gold if self._level.gold is None else self._level.gold

    def luck_of(self, warband: Warband) -> int:
        return warband.luck if self._level.luck is None else self._level.luck

    def tallies_of(self, warbands: Sequence[Warband]) -> list[str]:
        """Those in which they or their officers have a count."""
        counts = [each.tallies for each in warbands]
        counts += [man.tallies for each in warbands for man in self.moment.roster(each.id)]
        return sorted({name for each in counts for name in each})

    def __contains__(self, warband: str) -> bool:
        return warband in self.places

    def name(self, warband: str) -> str:
        """What the next season calls it. One that stays behind must not pass for a namesake that goes."""
        name = self.moment.name(warband)
        if warband not in self and fold(name) in self._by_name:
            return _("{warband} (an earlier season)", warband=name)
        return name
