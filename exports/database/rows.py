"""The database's rows, each with its table. Figures are copied from the views, never worked out again."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.model.battle import Battle
from ledger.model.dice import DieRolled
from ledger.model.rulings import Ruling
from ledger.places import slot_number
from ledger.progress import Progress
from ledger.streams import OFFICER, kind_of
from ledger.text.language import current_language, speaking
from ledger.text.spelling import fold_text
from projections.league.standings import standings
from projections.record.card import quarrels
from projections.record.log import Log, LogEntry, is_within
from projections.replay.history import Moment
from projections.warband.sheet import OfficerLine, Sheet, sheet_of
from projections.warband.statements import statement

Row = dict[str, Any]
Rows = Iterator[tuple[str, Row]]


class _LogIn(Log):
    """The log in one language."""

    def __init__(self, moment: Moment, language: str) -> None:
        super().__init__(moment)
        self.language = language

    def worded(self, number: int) -> tuple[LogEntry, str]:
        with speaking(self.language):
            entry = self.entry(number)
            return entry, "\n".join((*entry.lines, *entry.remarks))


def rows_of(moment: Moment, point: str | None, progress: Progress) -> Rows:
    numbers = [
        number
        for number in moment.history.story.entries
        if is_within(moment.history.story, number, moment.cut)
    ]
    began = dict.fromkeys(event.originator_id for event in moment.history.battles())
    battles = sorted(filter(None, map(moment.battle, began)), key=lambda battle: battle.place)
    warbands = {name: key for key, name in moment.campaign.warbands.items()}
    yield from _campaign(moment, point)
    yield from _entries(moment, progress(numbers), warbands, {each.name: each.id for each in battles})
    for warband in warbands.values():
        yield from _warband(moment, sheet_of(moment, warband), warbands)
        yield from _statements(moment, warband)
    yield from _standings(moment)
    for battle in battles:
        yield from _battle(battle)
    yield from _disputes(moment, set(numbers))


def _copied(view: object, names: str) -> Row:
    return {name: getattr(view, name) for name in names.split()}


def _campaign(moment: Moment, point: str | None) -> Rows:
    campaign = moment.campaign
    about = {"checkpoint": str(moment.history.checkpoint()), "point": point, "language": current_language()}
    yield "campaign", _copied(campaign, "id turn name") | about
    for ruling in Ruling:
        row = {"id": ruling.value, "name": ruling.label, "ruled_in": campaign.ruled_in.get(ruling)}
        yield "rulings", row | {"reading": campaign.reading(ruling), "default_reading": ruling.readings[0]}


def _warband(moment: Moment, sheet: Sheet, warbands: dict[str, str]) -> Rows:
    own = {"warband": sheet.id}
    captain = next((line.id for line in sheet.officers if line.captain), None)
    row = _copied(sheet, "id nation gold luck sailors retired note player house_nation")
    yield "warbands", row | _copied(sheet.flag, "colour emblem") | {"name": sheet.warband, "captain": captain}
    for line in sheet.officers:
        yield "officers", own | _officer(moment, line)
        for skill in line.skills:
            yield "skills", _copied(skill, "list number") | {"name": str(skill), "officer": line.id}
    for holder, stacks in ((None, sheet.hold), *((line.id, line.gear) for line in sheet.officers)):
        for stack in stacks:
            yield "items", own | _copied(stack, "name count") | {"officer": holder}
    for holder, counts in ((None, sheet.tallies), *((line.id, line.tallies) for line in sheet.officers)):
        for count in counts:
            yield "tallies", own | _copied(count, "name count") | {"officer": holder}
    for ship in sheet.ships:
        prize = {"taken_from": warbands[ship.taken_from] if ship.taken_from else None}
        yield "ships", own | _copied(ship, "name model guns modifications") | prize


def _officer(moment: Moment, line: OfficerLine) -> Row:
    officer = moment.officer(line.id)
    return _copied(
        line, "id name rank status ability post xp fight shooting reaction misses away_for note house_ability"
    ) | {
        # An imported captive may be held by a warband that is not in the campaign, and so has no row.
        "captor": officer.captor if officer.captor in moment.campaign.warbands else None,
        "captor_name": line.captor,
        "joined_in": slot_number(officer.joined[0]),
        "gone_in": officer.gone_in,
        "primary_lists": line.primary,
        "secondary_lists": line.secondary,
        "injuries": [str(injury) for injury in line.injuries],
    }


def _standings(moment: Moment) -> Rows:
    for row in standings(moment):
        own = {"warband": row.id}
        yield "standings", own | _copied(row, "played wins draws losses points rating place byes adjustment")
        for met in row.met:
            yield "meetings", own | _copied(met, "played wins draws losses") | {"rival": met.id}


def _statements(moment: Moment, warband: str) -> Rows:
    for of in ("luck", "gold"):
        for line in statement(moment, warband, of).lines:
            row = _copied(line, "entry day change balance reason grounds source restated_in")
            yield f"{of}_lines", row | {"warband": warband}


def _battle(battle: Battle) -> Rows:
    own = {"battle": battle.id}
    yield (
        "battles",
        _copied(battle, "id name turn day ended scenario terrain note draw solo")
        | {"entry": slot_number(battle.place[0])},
    )
    for side in battle.sides:
        result = battle.result_of(side.warband)
        row = {"warband": side.warband, "won": result and result == "won", "result": result}
        given = next((each for each in battle.surrenders if each.by == side.warband), None)
        terms = {"surrendered_to": given and given.to, "compensated": given and given.compensated}
        yield "sides", own | row | terms
        yield from (("participants", own | {"officer": officer}) for officer in side.fought)
    yield from (("casualties", own | {"officer": officer}) for officer in battle.out)


def _entries(
    moment: Moment, numbers: Iterable[int], warbands: dict[str, str], battles: dict[str, str]
) -> Rows:
    in_english, in_russian = _LogIn(moment, "en"), _LogIn(moment, "ru")
    story = moment.history.story
    positions = {slot_number(slot): index for index, slot in enumerate(sorted(story.slots))}
    for number in numbers:
        (entry, english), (translated, russian) = in_english.worded(number), in_russian.worded(number)
        row = _copied(entry, "day irregular void late note recorded commands") | {
            "id": number,
            "position": positions.get(number),
            "kind": entry.do,
            "author": entry.by,
            "by_link": entry.by_link,
            "battle": battles.get(entry.battle or ""),
            "english": english,
            "russian": russian,
            "other_spelling": _other_spelling(russian),
        }
        yield "entries", row
        for name in entry.warbands:
            if name in warbands:  # A void entry may name a warband that never came to be.
                yield "entry_warbands", {"entry": number, "warband": warbands[name]}
        yield from _earlier_versions(entry, translated)
        yield from _rolls(moment, entry)


def _other_spelling(text: str) -> str | None:
    """FTS5 folds case and Latin accents, but tells ё from е. So such lines are indexed a second time."""
    return "\n".join(fold_text(line) for line in text.splitlines() if "ё" in line.lower()) or None


def _earlier_versions(entry: LogEntry, translated: LogEntry) -> Rows:
    for version, russian, later in zip(entry.versions, translated.versions, entry.versions[1:], strict=False):
        row = _copied(version, "reason recorded commands") | {
            "entry": entry.entry,
            "written_in": version.entry,
            "replaced_in": later.entry,
            "author": version.by,
            "by_link": version.by_link,
            "english": "\n".join(version.lines),
            "russian": "\n".join(russian.lines),
        }
        yield "earlier_versions", row


def _rolls(moment: Moment, entry: LogEntry) -> Rows:
    if not entry.dice:
        return
    story = moment.history.story
    # The log names a die's subject, and two officers may share a name, so the ids come from the events.
    events = story.slots[story.slot_of[entry.entry]][-1].events
    subjects = [event.originator_id for event in events if isinstance(event.fact, DieRolled)]
    for roll, subject in zip(entry.dice, subjects, strict=True):
        exists = moment.get(subject) is not None
        row = _copied(roll, "subject purpose face source unused replaces carried") | {
            "entry": entry.entry,
            "sides": roll.purpose.sides,
            "warband": moment.owner(subject) if exists else None,
            "officer": subject if exists and kind_of(subject) == OFFICER else None,
        }
        yield "rolls", row


def _disputes(moment: Moment, numbers: set[int]) -> Rows:
    for quarrel in quarrels(moment.history.story):
        if {quarrel.dispute, quarrel.entry} <= numbers:
            verdict = _copied(quarrel, "verdict settled_in settled_by")
            if quarrel.settled_in not in numbers:
                verdict = dict.fromkeys(verdict)
            row = _copied(quarrel, "entry claim claimed_by") | verdict
            yield "disputes", row | {"id": quarrel.dispute, "raised_in": quarrel.dispute}
