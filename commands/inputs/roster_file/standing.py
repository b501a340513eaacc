"""Whether a man is alive, and who is captain, as people mark it beside the columns for that."""

import re
from typing import Any

from commands.inputs.roster_file.account import Account
from commands.inputs.roster_file.headings import Section
from commands.inputs.roster_file.table import Record
from ledger.model.vocabulary import Status
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.warband.roster_columns import NOTHING, OfficerHeading

GONE = (Status.DEAD, Status.DISMISSED)
_DEAD = r"[†✝☠]|\b(?:dead|died|killed|kia|rip|hanged|убита?|погиб(?:ла)?|м[её]ртва?|умер(?:ла)?|повешена?)\b"
_STATUSES = {
    Status.DEAD: _DEAD,
    Status.DISMISSED: "fired|retired|уволена?",
    Status.CAPTIVE: "captured|плен|пленена?",
    Status.WOUNDED: "injured|ранена?",
    Status.FIT: "alive|ok|active|healthy|жива?|здорова?|ок",
}
_DEATH = re.compile(_DEAD, re.IGNORECASE)
_DEAD_MARK = re.compile(rf"^[†✝☠] ?| ?[†✝☠]$| ?\((?:{_DEAD})\)$| [-–—] (?:{_DEAD})$", re.IGNORECASE)
_CAPTAIN_MARK = re.compile(r"(?: ?\((?:captain|capt\.?|капитан|кэп)\)|, (?:captain|капитан))$", re.IGNORECASE)
_CAPTAINS_TITLE = re.compile(r"(?:captain|capt|cpt|cap'n|капитан|кэп)\b|(?:cap|кап)\.", re.IGNORECASE)
_BY_SECTION = {Section.DEAD: Status.DEAD, Section.DISMISSED: Status.DISMISSED}


def status_word(text: str) -> str:
    return next((status for status, words in _STATUSES.items() if re.fullmatch(words, fold(text))), text)


def marked_status(record: Record) -> Status | None:
    """A Status cell goes before a mark on his name, and before the title that he stands under."""
    if (cell := record.first(OfficerHeading.STATUS)) and (status := Status.named(status_word(cell.text))):
        return status
    name = record.first(OfficerHeading.NAME)
    if name and _DEAD_MARK.search(name.text[:300]):
        return Status.DEAD
    return _BY_SECTION.get(record.section) if record.section else None


def is_titled_captain(name: str) -> bool:
    return bool(_CAPTAINS_TITLE.match(name))


def read_marks(record: Record, officer: dict[str, Any], account: Account) -> None:
    cell = record.cells[OfficerHeading.NAME][0]
    if "status" not in officer and (status := marked_status(record)):
        officer |= {"status": status.value, "name": _DEAD_MARK.sub("", officer["name"]) or officer["name"]}
        account.remark(
            cell, _("{name} is read as {status}.", name=quoted(officer["name"]), status=status.label)
        )
    if officer.get("status") in GONE:
        return
    if not record.table.has(OfficerHeading.CAPTAIN) and (name := _CAPTAIN_MARK.sub("", officer["name"])):
        officer |= {"name": name, "captain": True} if name != officer["name"] else {}
    said = [(cell, cell.text) for cell in record.all]
    said += [
        (cell, f"{cell.text} {above}") for cell, above in record.beside if fold(cell.text) not in NOTHING
    ]
    death = next((each for each, text in said if _DEATH.search(text)), None)
    if record.section in _BY_SECTION or (death and OfficerHeading.STATUS not in record.cells):
        account.remark(
            death or cell,
            _(
                "{name} is read as still serving. If he is not, give his status.",
                name=quoted(officer["name"]),
            ),
        )
