"""The headings of a roster, as people spell them."""

from ledger.errors import InvalidInput
from ledger.text.language import _
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.warband.roster_columns import Heading, OfficerHeading, ShipHeading, WarbandHeading

_KINDS = (OfficerHeading, WarbandHeading, ShipHeading)
_ALSO: dict[Heading, str] = {
    WarbandHeading.WARBAND: "warband name|банда|отряд|ватага|команда|название банды|название отряда",
    WarbandHeading.NATION: "нация|страна",
    OfficerHeading.NAME: "officer name|имя|имя офицера|название",
    OfficerHeading.RANK: "ранг|звание",
    OfficerHeading.FIGHT: "f|б",
    OfficerHeading.SHOOTING: "s|с",
    OfficerHeading.REACTION: "r|р",
    OfficerHeading.XP: "experience|опыт",
    OfficerHeading.STATUS: "статус|состояние",
    OfficerHeading.PRIMARY: "основной|основные навыки",
    OfficerHeading.SECONDARY: "вспомогательный|вспомогательные навыки",
    OfficerHeading.NOTE: "notes|заметки|примечание|примечания",
}
_BY_SPELLING = {spelling: heading for heading, also in _ALSO.items() for spelling in also.split("|")}


def heading_of(text: str) -> Heading | None:
    key = fold(text[:80]).rstrip(":. ")
    for spelling in (key, key.replace(" ", "_"), key.replace("_", " ")):
        if found := next(filter(None, (kind.named(spelling) for kind in _KINDS)), _BY_SPELLING.get(spelling)):
            return found
    return None


def read_heading(text: str) -> Heading:
    if heading := heading_of(text):
        return heading
    known = [heading.label for kind in _KINDS for heading in kind]
    raise InvalidInput(_("A roster has no heading {text}.", text=quoted(text)) + did_you_mean(text, known))
