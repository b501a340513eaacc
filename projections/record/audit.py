"""What a suspicious club would want to see: every departure from the plain way, and everyone's dice."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime
from itertools import pairwise
from math import exp, lgamma, log

from attrs import frozen

from ledger.events import Event, RuleWaived
from ledger.model.battle import BattleBegan
from ledger.model.dice import DieRolled, Thrower
from ledger.model.vocabulary import Term
from ledger.model.warband import FoundingDiffered
from ledger.places import slot_number
from ledger.text.language import N_, _
from ledger.text.spelling import signature
from projections.narration import Narrator
from projections.narration.deeds import waiver_in_words
from projections.record.authors import signed
from projections.record.indexes import OpeningBalances
from projections.record.restatements import is_out_of_order, played_and_entered, restating_in_words
from projections.replay.history import History, Moment
from projections.replay.live import folded
from projections.replay.story import Story, Version

Signer = tuple[str | None, bool | None]
"""A name, and whether it came through a link."""


class Oddity(Term):
    OVERRIDE = "override", N_("override")
    CORRECTION = "correction", N_("correction")
    BACK_DATED = "back-dated", N_("back-dated")
    VOIDED_ROLL = "voided-roll", N_("voided roll")
    LATE = "late", N_("late entry")
    OFF_THE_BOOK = "off-the-book", N_("differs from the book")


@frozen
class Finding:
    entry: int
    kind: Oddity
    text: str
    day: date | None = None
    """When the entry was played."""
    recorded: datetime | None = None


@frozen
class Author:
    by: str | None
    entries: int
    findings: tuple[Finding, ...]
    by_link: bool | None = False
    """As in the log. One name makes two authors if it was both typed and used through a link."""

    @property
    def signed(self) -> str:
        return signed(self.by, self.by_link) if self.by else _("Unsigned")


@frozen
class Tally:
    """The dice that stand on the record for one warband, as entered by one author."""

    warband: str | None
    by: str | None
    source: Thrower
    sides: int
    faces: tuple[int, ...]
    """How often each face came up, from 1."""
    usual: tuple[int, int]
    """A fair die shows a given face this often, in at least 19 samples of 20."""
    by_link: bool | None = False

    @property
    def signed(self) -> str | None:
        return self.by and signed(self.by, self.by_link)


@frozen
class Audit:
    authors: tuple[Author, ...]
    dice: tuple[Tally, ...]
    note: str


def audit(history: History) -> Audit:
    story = history.story
    findings: dict[Signer, list[Finding]] = {}
    found = (
        *_entry_findings(story),
        *_slot_findings(story, history.now()),
        *_foundings(story, history.now()),
    )
    for finding in sorted(found, key=lambda each: each.entry):
        findings.setdefault(_author(story, finding.entry), []).append(finding)
    counts = Counter(_author(story, number) for number in story.entries)
    return Audit(
        authors=tuple(
            Author(by, count, tuple(findings.get((by, by_link), ())), by_link)
            for (by, by_link), count in counts.items()
        ),
        dice=tuple(_tallies(story, history.now())),
        note=_(
            "So few rolls prove little. With six faces and several players, some count will fall outside its "
            "usual range by chance alone, and it takes hundreds of throws to show a die that is only a "
            "little loaded. Table dice are what somebody typed; the program's dice trust the computer that "
            "rolled them."
        ),
    )


def _author(story: Story, number: int) -> Signer:
    return signature(story.entry(number).by), story.entry(number).linked


def _has_its_battles_day(story: Story, number: int) -> bool:
    """Then the day is the battle's doing, and only the battle's own entry is back-dated."""
    events = [event for version in story.versions(number)[:1] for event in version.events]
    if (
        not events
        or not (stamp := events[0].stamp).battle
        or any(type(e.fact) is BattleBegan for e in events)
    ):
        return False
    battle = story.world.get(stamp.battle)
    return "date" not in story.entry(number).step.command or bool(battle and battle.day == stamp.day)


def _played(story: Story, number: int) -> date:
    """For what was inserted, the day of the inserted commands, and not that of the correction."""
    own = story.versions(number)[0].events if is_out_of_order(story, number) else ()
    return (own[0] if own else story.entries[number]).stamp.day


def _finding(story: Story, number: int, kind: Oddity, text: str) -> Finding:
    return Finding(number, kind, text, _played(story, number), story.entry(number).recorded)


def _entry_findings(story: Story) -> Iterator[Finding]:
    for number, event in story.entries.items():
        record = story.entry(number)
        days = played_and_entered(_played(story, number), record.recorded.date())
        if record.restates:
            said = [*restating_in_words(story, number)]
            if is_out_of_order(story, number):
                said.insert(0, days)
            yield _finding(story, number, Oddity.LATE if record.late else Oddity.CORRECTION, " ".join(said))
        if event.stamp.day < record.recorded.date() and not _has_its_battles_day(story, number):
            yield _finding(story, number, Oddity.BACK_DATED, days)


def _slot_findings(story: Story, now: Moment) -> Iterator[Finding]:
    """Each is put down to the entry whose version of the slot brought it about."""
    for slot, versions in story.slots.items():
        number = slot_number(slot)
        for old, new in pairwise((Version(0, (), (), slot), *versions)):
            for waived in _waivers(new) - _waivers(old):
                text = _waiver_in_words(new, waived, now)
                text += "" if new.entry == number else f" (#{number})"
                yield _finding(story, new.entry, Oddity.OVERRIDE, text)
            for subject, purpose, face in (_program_rolls(old) - _program_rolls(new)).elements():
                text = _(
                    "In #{entry} the program had rolled {face} ({die}, {name}).",
                    entry=number,
                    face=face,
                    die=purpose,
                    name=now.name(subject),
                )
                yield _finding(story, new.entry, Oddity.VOIDED_ROLL, text)


def _foundings(story: Story, now: Moment) -> Iterator[Finding]:
    """The foundings that differ from the book as they stand, under whoever first gave that figure."""
    for versions in story.slots.values():
        for event in versions[-1].events:
            if type(event.fact) is FoundingDiffered:
                first = next(each for each in versions if event.fact in (e.fact for e in each.events))
                (told,) = Narrator(now.name).sentences(event)
                text = f"{now.name(event.originator_id)}. {told}"
                yield _finding(story, first.entry, Oddity.OFF_THE_BOOK, text)


def _waivers(version: Version) -> Counter[tuple[str, str]]:
    return Counter((e.fact.rule, e.fact.reason) for e in version.events if isinstance(e.fact, RuleWaived))


def _waiver_in_words(version: Version, waived: tuple[str, str], now: Moment) -> str:
    fact, place = next(
        (e.fact, e.stamp.place)
        for e in version.events
        if isinstance(e.fact, RuleWaived) and (e.fact.rule, e.fact.reason) == waived
    )
    step = [event for event in version.events if event.stamp.place == place]
    stands_alone = len(version.steps) == 1 and version is now.history.story.versions(version.number)[-1]
    purses = folded(now, OpeningBalances).of.get(version.slot) if stands_alone else None
    return waiver_in_words(fact, step, now.name, purses)


def _throws(version: Version) -> Iterator[tuple[Event, DieRolled]]:
    return ((e, e.fact) for e in version.events if isinstance(e.fact, DieRolled) and not e.fact.carried)


def _program_rolls(version: Version) -> Counter[tuple[str, str, int]]:
    """Those that count: declining a bad roll afterwards voids it as surely as replacing it does."""
    return Counter(
        (event.originator_id, die.purpose.label, die.face)
        for event, die in _throws(version)
        if die.source is not Thrower.TABLE and not die.unused
    )


def _tallies(story: Story, now: Moment) -> Iterator[Tally]:
    faces: dict[tuple[str | None, Signer, Thrower, int], Counter[int]] = {}
    for versions in story.slots.values():
        for event, die in _throws(versions[-1]):
            thrower = next(
                version
                for version in versions
                if any(old.face == die.face and old.purpose is die.purpose for _e, old in _throws(version))
            )
            key = now.owner(event.originator_id), _author(story, thrower.entry), die.source, die.purpose.sides
            faces.setdefault(key, Counter())[die.face] += 1
    for (warband, (by, by_link), source, sides), seen in faces.items():
        counts = tuple(seen[face] for face in range(1, sides + 1))
        yield Tally(
            now.name(warband) if warband else None,
            by,
            source,
            sides,
            counts,
            usual(sum(counts), sides),
            by_link,
        )


def usual(throws: int, sides: int) -> tuple[int, int]:
    """The central range of the binomial distribution that leaves at most 2.5% on either side."""
    low, below = 0, 0.0
    for count in range(throws):
        ways = lgamma(throws + 1) - lgamma(count + 1) - lgamma(throws - count + 1)
        below += exp(ways + (throws - count) * log(sides - 1) - throws * log(sides))
        if below <= 0.025:
            low = count + 1
        if below >= 0.975:
            return low, count
    return low, throws
