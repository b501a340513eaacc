"""Names to ids. A name is looked up once and the id kept with the command; an id is minted once."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count
from typing import Any, cast

from commands.engine.fields import LONGEST_NAME
from ledger.entries import Step
from ledger.errors import InvalidInput, Refused, UnknownName
from ledger.model.battle import Battle
from ledger.model.officer import Officer
from ledger.model.warband import Warband
from ledger.streams import BATTLE, OFFICER, WARBAND, kind_of, minted_id
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.replay.story import Version
from projections.replay.world import World

_UNKNOWN = {
    WARBAND: N_("There is no warband called {name}."),
    OFFICER: N_("There is no officer called {name}."),
    BATTLE: N_("There is no battle called {name}."),
}


class Mint:
    """Makes the ids of one entry."""

    def __init__(self, entry: int) -> None:
        self.entry = entry
        self.counts: Counter[str] = Counter()
        self.old_ids: dict[str, str] = {}
        self.spoken_for: set[str] = set()

    def inherit(self, versions: Sequence[Version], steps: Sequence[Step]) -> None:
        """Lets `steps` take over the ids that the slot has minted, so that later entries still find them."""
        kept = {minted for step in steps for minted in step.minted.values()}
        self.old_ids = {
            minted: name_in(label)
            for version in versions
            for step in version.steps
            for label, minted in step.minted.items()
            if minted not in kept
        }
        if self.old_ids:
            self.spoken_for = {fold(word) for step in steps for word in _words(step.command)}

    def make(self, kind: str, name: str) -> str:
        """The old id of that name, else an old id whose name the correction dropped, else a new one."""
        old = self.old_ids.items()
        namesakes = (minted for minted, was in old if was == name and kind_of(minted) == kind)
        dropped = (minted for minted, was in old if was not in self.spoken_for and kind_of(minted) == kind)
        if heir := next(namesakes, None) or next(dropped, None):
            del self.old_ids[heir]
            return heir
        return self.new(kind)

    def new(self, kind: str) -> str:
        self.counts[kind] += 1
        return minted_id(kind, self.entry, self.counts[kind])


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _words(part)


def label_of(kind: str, name: str) -> str:
    """Under which a step keeps the id that the name meant."""
    return f"{kind}/{fold(name)}"


def name_in(label: str) -> str:
    """The folded name in the label of a minted id."""
    return label.partition("/")[2].rpartition("/")[0]


class Names:
    def __init__(self, world: World, step: Step, mint: Mint, today: World | None) -> None:
        """`today` is set while the past is restated, where a person may use a name that came later."""
        self.world = world
        self.step = step
        self.today = today
        self._mint = mint
        self.bound: dict[str, str] = {}
        self.minted: dict[str, str] = {}
        self._copies: Counter[str] = Counter()

    def mint(self, kind: str, name: str) -> str:
        self._copies[stem := label_of(kind, name)] += 1
        label = f"{stem}/{self._copies[stem]}"
        self.minted[label] = self.step.minted.get(label) or self._mint.make(kind, fold(name))
        return self.minted[label]

    def bind(self, label: str, valid: Callable[[str], object], find: Callable[[], str]) -> str:
        """The id that `label` meant when the command was first run, if that is still `valid`."""
        known = self.step.names.get(label)
        self.bound[label] = known if known and valid(known) else find()
        return self.bound[label]

    def warband(self, name: str) -> Warband:
        return self.world.warband(self._resolve(WARBAND, name, lambda found: found))

    def battle(self, name: str) -> Battle:
        return self.world.battle(self._resolve(BATTLE, name, lambda found: found))

    def officer(self, name: str, among: Collection[str] = (), first: str | None = None) -> Officer:
        """Of several who share the name: one in the warbands `among`, who still serves, and is in `first`."""
        own, _at, warband = name.rpartition("@")
        if own and (OFFICER, fold(name)) not in self.world.named:
            name, among = own, [self.warband(warband).id]

        def narrow(found: list[Officer]) -> list[Officer]:
            found = [officer for officer in found if officer.warband in among] or found
            found = [officer for officer in found if not officer.gone] or found[-1:]
            return [officer for officer in found if officer.warband == first] or found

        return self.world.officer(self._resolve(OFFICER, name, narrow, warband if own else ""))

    def _resolve(
        self, kind: str, name: str, narrow: Callable[[list[Any]], list[Any]], scope: str = ""
    ) -> str:
        label = label_of(kind, name) + (f"@{fold(scope)}" if scope else "")
        return self.bind(label, self.world.get, lambda: self._look_up(kind, name, narrow))

    def _look_up(self, kind: str, name: str, narrow: Callable[[list[Any]], list[Any]]) -> str:
        if kind_of(name) == kind and self.world.get(name):
            return name
        key = kind, fold(name)
        ever = self.world.named.get(key) or (self.today.named.get(key, ()) if self.today else ())
        bearers = [bearer for stream in ever if (bearer := self.world.get(stream))]
        found = narrow([bearer for bearer in bearers if fold(bearer.name) == key[1]] or bearers)
        if len(found) == 1:
            return cast("str", found[0].id)
        if found:
            raise InvalidInput(
                _(
                    "{name} could be any of: {names}. Add the field warband, or write the name as shown.",
                    name=quoted(name),
                    names=", ".join(map(self._in_full, found)),
                ),
                plain=_(
                    "{name} could be any of: {names}. Write the name as shown.",
                    name=quoted(name),
                    names=", ".join(map(self._in_full, found)),
                ),
            )
        if kind_of(name) == kind and self.today and (later := self.today.get(name)):
            raise InvalidInput(_("{name} is not in the campaign at that point.", name=later.name))
        known = (
            thing.name for stream, thing in self.world.aggregates.items() if thing and kind_of(stream) == kind
        )
        raise UnknownName(name, _(_UNKNOWN[kind], name=quoted(name)) + did_you_mean(name, known))

    def _in_full(self, bearer: Any) -> str:
        return (
            f"{bearer.name}@{self.world.name(bearer.warband)}" if isinstance(bearer, Officer) else bearer.name
        )


class NameTaken(Refused):
    """A terminal or a form can offer `free` in its place."""

    def __init__(self, message: str, free: str) -> None:
        super().__init__(message, path=("name",))
        self.free = free


def numbered(name: str, taken: Collection[str]) -> str:
    """Reef becomes "Reef (2)", and that becomes "Reef (3)". The names in `taken` are folded."""
    stem = re.sub(r" \(\d{1,2}\)$", "", name)
    names = (f"{stem[: LONGEST_NAME - len(f' ({n:02})')].rstrip()} ({n})" for n in count(2))
    return next(each for each in names if fold(each) not in taken)
