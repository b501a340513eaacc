"""What the next season takes over, in words."""

from collections.abc import Iterator

from attrs import evolve, frozen

from commands.seasons.company import Company
from commands.seasons.questions import carried, is_asked_anew
from commands.seasons.script import rulings_in_force
from exports.sheet import wording
from ledger.model.league import tally_title
from ledger.model.seasons import Champion
from ledger.model.warband import Warband
from ledger.text.language import _
from projections.book.view import book_of
from projections.rulebook.rulings import reading_name
from projections.warband.sheet import OfficerLine, sheet_of


@frozen
class CarriedWarband:
    warband: str
    gold: int
    luck: int
    """Both as it begins the next season."""
    officers: int
    gone: int
    """Its dead and dismissed, who stay in the old season."""
    own_gold: int
    own_luck: int
    """Both as it ends this one."""
    details: tuple[str, ...]
    """Its officers and all else that it takes along, in words."""

    def __str__(self) -> str:
        return _(
            "{warband}: gold {gold}, Luck {luck}, officers {n}.",
            warband=self.warband,
            gold=_levelled(self.own_gold, self.gold),
            luck=_levelled(self.own_luck, self.luck),
            n=self.officers,
        )


@frozen
class NextSeason:
    path: str | None
    """The file that was made. None after a dry run."""
    name: str | None
    follows: str
    """The checkpoint of the old season from which it begins."""
    figures: int
    rulings: int
    tallies: tuple[str, ...]
    """Those whose counts are kept."""
    warbands: tuple[CarriedWarband, ...]
    loose_ends: tuple[str, ...]
    """All that is not carried as it is, in words."""
    champions: tuple[Champion, ...]
    """Those of the old season, as the new file keeps them."""
    rules: tuple[str, ...]
    """The book's chapters and the rulings, in words."""

    def carried(self) -> list[str]:
        """What belongs to no one warband."""
        champions = _(
            "It remembers who won this season: {warbands}.", warbands=wording.listed(self.champions)
        )
        return [
            _("It goes on from {checkpoint}.", checkpoint=self.follows),
            champions if self.champions else _("This season has no champion."),
            _("Figures of the club's book: {figures}. Rulings: {n}.", figures=self.figures, n=self.rulings),
            *self.rules,
            *(_("The tally “{tally}” is kept.", tally=tally_title(name)) for name in self.tallies),
            _("Standings start empty. Players keep their links."),
            *([] if self.warbands else [_("No warband is carried.")]),
        ]


def carried_warband(company: Company, warband: Warband) -> CarriedWarband:
    serving = len(company.moment.serving(warband.id))
    return CarriedWarband(
        warband=warband.name,
        gold=company.gold_of(warband),
        luck=company.luck_of(warband),
        officers=serving,
        gone=len(warband.officers) - serving,
        own_gold=warband.gold,
        own_luck=warband.luck,
        details=tuple(_details(company, warband)),
    )


def _levelled(own: int, new: int) -> str:
    return str(own) if own == new else f"{own} → {new}"


def _details(company: Company, warband: Warband) -> Iterator[str]:
    """Its sheet, less what the loose ends name."""
    sheet = sheet_of(company.moment, warband.id)
    asked = {key for key, it in warband.owed.items() if is_asked_anew(it) or carried(company, warband, it)}
    going = {each.name for each in company.going}
    sheet = evolve(
        sheet,
        prisoners=tuple(each for each in sheet.prisoners if each.warband in going),
        owed=tuple(each for each in sheet.owed if each.id in asked),
        tallies=tuple(each for each in sheet.tallies if each.name in company.kept_tallies),
    )
    yield from (_officer(company, man) for man in wording.in_order(sheet) if man.serving)
    yield from (f"{title}: {line}" for title, lines in wording.sections(sheet) for line in lines)
    if gone := [man.name for man in sheet.officers if not man.serving]:
        yield _("Dead and dismissed, not carried: {names}.", names=wording.listed(gone))


def _officer(company: Company, man: OfficerLine) -> str:
    said = (
        _("Captain") if man.captain else "",
        wording.calling(man),
        evolve(man, fight=max(man.fight, 0)).profile,
        wording.labelled_xp(man),
        wording.status(man) if wording.is_unfit(man) else "",
        *map(wording.listed, (man.injuries, man.skills, man.gear)),
        wording.listed(each for each in man.tallies if each.name in company.kept_tallies),
    )
    return f"{man.name}: {' · '.join(filter(None, said))}"


def rules_in_words(company: Company) -> Iterator[str]:
    campaign = company.moment.campaign
    sections = book_of(campaign).sections
    counts = {
        each.title: sum(it.value is not None for topic in each.topics for it in topic.figures)
        for each in sections
    }
    if filled := [f"{title} ({count})" for title, count in counts.items() if count]:
        yield _("In the book: {chapters}.", chapters=wording.listed(filled))
    for ruling in rulings_in_force(company.moment):
        reading = reading_name(ruling, campaign.reading(ruling))
        yield _("Ruling on “{title}”: {reading}.", title=ruling.label, reading=reading)
