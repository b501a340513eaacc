"""Cells that list several things: gear, skills, injuries and modifications."""

import re
from collections.abc import Iterator
from typing import Any

from commands.engine.fields import read_name, read_text
from commands.inputs.roster_file.cells import positive
from ledger.errors import InvalidInput
from ledger.model.holdings import known_name
from ledger.model.vocabulary import Characteristic, SkillList
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.warband.roster_columns import PIECES

LONGEST_LIST_CELL = 100_000
_QUOTED = r'"(?:[^"]|"")*+"'
_PART = re.compile(rf"\s*((?:{_QUOTED})?(?:\([^()]*\)|[^,;\n])*)")
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # A code page that lacks the times sign leaves a question mark.
        r"(?P<name>.+?)(?:×| [xх*?]) ?(?P<count>\d+)",
        rf"(?P<name>.+?) ?\((?P<count>\d+) ?(?:{PIECES})?\)",
        rf"(?P<name>.+?)(?: [-–—])? (?P<count>\d+) ?{PIECES}",
        rf"(?P<count>\d+) ?(?:× ?|[xх*] |{PIECES} )(?P<name>.+)",
    )
]
_BARE_NUMBER = re.compile(r"\d{1,2} .*|.* \d{1,2}")
_LOWERS = re.compile(r"(.+)\(([^()]+)[-−–]1\)")
_PLACE = re.compile(r"(.*)\(([^()\d]*)(\d*)\)")
_BARE_PLACE = re.compile(r"()([^()\d]+)(\d+)")


def _parts(text: str) -> Iterator[str]:
    for part in _PART.findall(read_text(text, LONGEST_LIST_CELL)):
        if part.strip():
            yield read_text(" ".join(part.split()), 1_000)


def _name(part: str) -> str:
    part = part.strip()
    return read_name(part[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, part) else part)


def read_names(text: str) -> list[str]:
    return [known_name(_name(part)) for part in _parts(text)]


def read_stacks(text: str) -> list[dict[str, Any]]:
    counted = map(_counted, _parts(text))
    return [{"name": known_name(_name(name)), "count": positive(count)} for name, count in counted]


def _counted(part: str) -> tuple[str, str]:
    if match := next(filter(None, (pattern.fullmatch(part) for pattern in _COUNTS)), None):
        return match["name"], match["count"]
    if _BARE_NUMBER.fullmatch(part):
        raise InvalidInput(
            _(
                "The number in {text} may be a count or part of the name. "
                "Write a count as in Pistol x2, or put the name in double quotes.",
                text=quoted(part),
            )
        )
    return part, "1"


def read_injuries(text: str) -> list[dict[str, Any]]:
    return [
        {"name": _name(match[1]), "lowers": Characteristic.read(match[2]).value}
        if (match := _LOWERS.fullmatch(part))
        else {"name": _name(part)}
        for part in _parts(text)
    ]


def read_skills(text: str) -> list[dict[str, Any]]:
    return [_skill(part) for part in _parts(text)]


def _skill(part: str) -> dict[str, Any]:
    match = _PLACE.fullmatch(part) or _BARE_PLACE.fullmatch(part)
    if not match or (match[2].strip() and not SkillList.named(match[2])):
        return {"name": _name(part)}
    readers = {"name": _name, "list": lambda text: SkillList.read(text).value, "number": positive}
    given = zip(readers.items(), match.groups(), strict=True)
    return {key: read(text) for (key, read), text in given if text.strip()}
