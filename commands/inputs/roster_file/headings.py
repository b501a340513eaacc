"""The headings and titles of a roster, as people spell them."""

import re
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache

from ledger.text.spelling import did_you_mean, fold
from projections.warband.roster_columns import Heading, OfficerHeading, ShipHeading, WarbandHeading

KINDS = (OfficerHeading, WarbandHeading, ShipHeading)
LISTS = (
    *(OfficerHeading.GEAR, OfficerHeading.SKILLS, OfficerHeading.INJURIES, OfficerHeading.NOTE),
    *(ShipHeading.MODIFICATIONS, WarbandHeading.HOLD, WarbandHeading.NOTE),
    *(OfficerHeading.TALLIES, WarbandHeading.TALLIES),
)
"""These may take several cells, which add up."""

_ALSO: dict[Heading, str] = {
    WarbandHeading.WARBAND: "warband name|crew name|band|gang|банда|отряд|ватага|команда|название банды"
    "|название отряда|название команды",
    WarbandHeading.NATION: "nationality|faction|country|нация|страна|фракция",
    WarbandHeading.GOLD: "treasury|purse|money|coins|казна|деньги|монеты|золота",
    WarbandHeading.LUCK: "luck points|очки удачи",
    WarbandHeading.SAILORS: "crew|seamen|hands|экипаж|матросов|моряки",
    WarbandHeading.HOLD: "stash|stores|storage|cargo|склад|запасы|груз|в трюме",
    OfficerHeading.NAME: "officer name|character|hero|имя|имя офицера|название|персонаж",
    OfficerHeading.CAPTAIN: "capt|leader|кэп",
    OfficerHeading.RANK: "type|ранг|звание",
    OfficerHeading.FIGHT: "f|б",
    OfficerHeading.SHOOTING: "s|shoot|с|стр",
    OfficerHeading.REACTION: "r|react|р|реак",
    OfficerHeading.XP: "experience|exp|опыт|очки опыта",
    OfficerHeading.ABILITY: "abilities|special ability|способности",
    OfficerHeading.STATUS: "статус|состояние",
    OfficerHeading.MISSES: "пропуск|пропускает",
    OfficerHeading.PRIMARY: "primary skills|основной|основные навыки|осн|осн. список",
    OfficerHeading.SECONDARY: "secondary skills|вспомогательный|вспомогательные навыки|всп|всп. список"
    "|доп. список|дополнительный список",
    OfficerHeading.SKILLS: "skill|навыки|навык|умение",
    OfficerHeading.GEAR: "equipment|weapons|weapon|armour|armor|items|kit|inventory|оружие|вооружение"
    "|экипировка|броня|вещи|инвентарь|снаряга",
    OfficerHeading.INJURIES: "injury|lasting injuries|травмы|травма|увечье",
    OfficerHeading.NOTE: "notes|comment|comments|заметки|примечание|примечания|комментарий|комментарии",
    ShipHeading.NAME: "vessel|ship name|судно|название корабля",
    ShipHeading.MODEL: "ship type|ship class|тип корабля|класс корабля",
    ShipHeading.GUNS: "cannons|cannon|орудия|пушек",
    ShipHeading.MODIFICATIONS: "upgrades|mods|улучшения",
}
_BY_SPELLING = {spelling: heading for heading, also in _ALSO.items() for spelling in also.split("|")}
_NUMBERING = {"№", "#", "n", "no", "nr", "№ п/п"}
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|average|итого?|всего|сумма|среднее)\b")
_ITEM_AND_COUNT = re.compile(
    r"(?:item|name|предмет|название|наименование) (?:qty|count|quantity|кол-во|количество|шт)"
)


class Section(Enum):
    """What a title, or a sheet's name, says of the rows under it."""

    SERVING = "officers|ships|fleet|roster|alive|офицеры|корабли|флот|состав|живые|в строю"
    DEAD = (
        "graveyard|cemetery|dead|the dead|fallen|the fallen|killed|deceased|rip|in memoriam|dead officers"
        "|fallen officers|кладбище|погибшие|павшие|убитые|мертвые|погибшие офицеры"
    )
    DISMISSED = "dismissed|retired|уволенные|в отставке"
    PRISONERS = "prisoners|пленники|пленные"


_SECTIONS = {title: section for section in Section for title in section.value.split("|")}


def _key(text: str) -> str:
    return fold(text[:80]).rstrip(":.?* ")


@lru_cache(maxsize=4096)
def _spelled(key: str) -> Heading | None:
    for spelling in (key, key.replace(" ", "_"), key.replace("_", " ")):
        if found := next(filter(None, (kind.named(spelling) for kind in KINDS)), _BY_SPELLING.get(spelling)):
            return found
    return None


def heading_of(text: str) -> Heading | None:
    return _spelled(_key(text))


def column_heading_of(text: str) -> Heading | None:
    """A list may be spread over numbered columns: Skill 1, Skill 2."""
    numbered = heading_of(_key(text).rstrip("0123456789 #№"))
    return heading_of(text) or (numbered if numbered in LISTS else None)


def tally_named(heading: str) -> str | None:
    """Over counts, any heading but the usual ones is the name of their tally."""
    return None if column_heading_of(heading) else heading.rstrip(": ") or None


def section_of(text: str) -> Section | None:
    return _SECTIONS.get(_key(text).strip("†✝☠-—= "))


def is_numbering(text: str) -> bool:
    return _key(text) in _NUMBERING


def is_total(text: str) -> bool:
    return bool(_TOTAL.match(_key(text)))


def is_item_and_count(first: str, second: str) -> bool:
    return bool(_ITEM_AND_COUNT.fullmatch(f"{_key(first)} {_key(second)}"))


def hint_for(text: str) -> str:
    """Only for a near miss: Cost is no slip for Post."""
    spellings = {fold(heading.label): heading for kind in KINDS for heading in kind} | _BY_SPELLING
    near = get_close_matches(_key(text), spellings, n=1, cutoff=0.8)
    return did_you_mean(spellings[near[0]].label, [spellings[near[0]].label]) if near else ""
