"""Cells that list several things: gear, skills, injuries and modifications."""

import re
from collections.abc import Iterator
from typing import Any

from commands.engine.fields import read_name, read_text
from commands.inputs.roster_file.cells import positive
from commands.inputs.roster_file.headings import heading_of
from ledger.errors import InvalidInput
from ledger.model.holdings import known_name
from ledger.model.vocabulary import Characteristic, SkillList
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.warband.roster_columns import PIECES

LONGEST_LIST_CELL = 100_000
_QUOTED = r'"(?:[^"]|"")*+"'
_PLUS = r"(?<=\s)\+\s|(?<=[\w)])\+(?=[^\W\d])"
_PART = re.compile(rf"\s*((?:{_QUOTED})?(?:\([^()]*\)|(?!{_PLUS})[^,;\n])*)")
_TIMES = r"[×xх*?]"
"""A code page that lacks the times sign leaves a question mark."""
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?)(?: [-–—]|:)?(?: ?[×*]| {_TIMES}) ?(?P<count>\d+)(?: ?{PIECES})?",
        rf"(?P<name>.+?) ?[(\[] ?{_TIMES}? ?(?P<count>\d+) ?(?:{PIECES}|{_TIMES})? ?[)\]]",
        rf"(?P<name>.+?)(?: [-–—]|:)? (?P<count>\d+) ?(?:{PIECES}|[×xх])",
        rf"(?P<count>\d+) ?(?:× ?|[xх*] |{PIECES} )(?P<name>.+)",
        r"[×xх](?P<count>\d+) (?P<name>.+)",
        r"(?P<count>\d+)[x*](?P<name>[^\W\d]{2}.*)",
        r"(?P<count>\d+)х(?P<name>(?-i:[A-ZА-ЯЁ])[^\W\d].*)",  # In lower case it may be 2хствольный.
    )
]
_MEASURES = "pound|pdr|lb|inch|f[eo]{2}t|barrell?ed|фунт|фут|дюйм|ствол"
_COUNT_FIRST = re.compile(rf"(?P<count>[1-9]) (?!{_MEASURES})(?P<name>[^\W\d]\D*)", re.IGNORECASE)
"""As in "2 pistols". A calibre or a length is part of the name."""
_BARE_NUMBER = re.compile(r"\d{1,2} .*|.* \d{1,2}")
_SEVERAL = re.compile(
    r"\d|[/&+]|\b(?:and|two|three|four|five|six|pair|brace|и|дв[ае]|три|четыре|пять|шесть|пара)\b",
    re.IGNORECASE,
)
_LESS = r"[-−–—] ?1"
_LOWERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+)\((?P<what>[^()]+?):? ?{_LESS}\)",
        rf"(?P<name>.+)\({_LESS} ?(?:to |к )?(?P<what>[^()]+)\)",
        rf"(?P<name>[^()]+?):? {_LESS} ?(?:to |к )?(?P<what>\w+)",
        rf"(?P<name>[^()]+?)(?::| [-–—])? (?P<what>\w+) ?{_LESS}",
    )
]
_TALLY = re.compile(r"(?P<name>.+?)(?: ?[:=] ?| )(?P<count>[0-9]{1,10})")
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


def read_tallies(text: str) -> list[dict[str, Any]]:
    tallies = []
    for part in _parts(text):
        if not (match := _TALLY.fullmatch(part)):
            raise InvalidInput(_("{text} is not a tally. Write it as “Kills: 3”.", text=quoted(part)))
        tallies.append({"name": _name(match["name"]), "count": int(match["count"])})
    return tallies


def read_stacks(text: str) -> list[dict[str, Any]]:
    counted = map(_counted, _parts(text))
    return [{"name": known_name(_name(name)), "count": positive(count)} for name, count in counted]


def _counted(part: str) -> tuple[str, str]:
    if match := next(filter(None, (pattern.fullmatch(part) for pattern in (*_COUNTS, _COUNT_FIRST))), None):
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
    return [_injury(part) for part in _parts(text)]


def _injury(part: str) -> dict[str, Any]:
    if re.fullmatch(_QUOTED, part):
        return {"name": _name(part)}
    for match in filter(None, (pattern.fullmatch(part) for pattern in _LOWERS)):
        what = match["what"].strip()
        heading = heading_of({"бою": "бой", "боя": "бой"}.get(what.casefold(), what))
        return {"name": _name(match["name"]), "lowers": Characteristic.read(heading or what).value}
    return {"name": _name(part)}


def doubts(key: str, text: str) -> Iterator[str]:
    """Remarks on the names of a list that has been read, where they may say more than a name."""
    for part in _parts(text):
        if part.startswith('"'):
            continue
        if key in ("gear", "hold") and _SEVERAL.search(name := _counted(part)[0]):
            yield _("{text} is read as the name of one item.", text=quoted(name))
        elif key in ("gear", "hold") and (bare := _COUNT_FIRST.fullmatch(part)) and bare["name"] == name:
            yield _(
                "{text} is read as {n} of the item {name}.",
                text=quoted(part),
                n=bare["count"],
                name=quoted(name),
            )
        elif key == "injuries" and "lowers" not in _injury(part) and re.search(r"\d", part):
            yield _(
                "{text} is read as a name, and lowers nothing. Write a penalty as in Lost eye (Shooting -1).",
                text=quoted(part),
            )


def read_skills(text: str) -> list[dict[str, Any]]:
    return [_skill(part) for part in _parts(text)]


def _skill(part: str) -> dict[str, Any]:
    match = _PLACE.fullmatch(part) or _BARE_PLACE.fullmatch(part)
    if not match or (match[2].strip() and not SkillList.named(match[2])):
        return {"name": _name(part)}
    readers = {"name": _name, "list": lambda text: SkillList.read(text).value, "number": positive}
    given = zip(readers.items(), match.groups(), strict=True)
    return {key: read(text) for (key, read), text in given if text.strip()}
