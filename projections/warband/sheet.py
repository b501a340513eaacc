"""The one view of a warband that every format renders, so that no figure is computed twice."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from attrs import evolve, field

from ledger.model.flags import Flag, default_flag
from ledger.model.holdings import Item, Ship, counted, shown_name
from ledger.model.league import tally_title
from ledger.model.officer import LastingInjury, Officer, Skill
from ledger.model.vocabulary import Ability, Nation, Rank, SkillList, Status
from ledger.places import END, is_in_order, slot_number
from ledger.text.language import N_, _, ngettext
from ledger.text.spelling import fold
from ledger.value import NOT_IN_JSON, frozen_value
from projections.book.house_terms import house_hindrance, reminder_of
from projections.replay.history import Moment
from projections.replay.live import kept
from projections.replay.points import Cutter, Point
from projections.replay.world import Reader
from projections.warband.owed import Owed, owed_by
from projections.warband.readiness import (
    NEED_THE_TABLE,
    ONCE_A_GAME,
    hindrance,
    owes_injury,
    treats_from_afar,
)

WHAT_STOPS: dict[Ability | None, str] = {
    Ability.ARISTOCRAT: N_("no bonuses while he is {why}; losses still double"),
    Ability.CARPENTER: N_("no free fittings while he is {why}"),
}


@frozen_value
class Stack:
    name: str
    count: int

    def __str__(self) -> str:
        return counted(self.name, self.count)


@frozen_value
class Count:
    """How one of the club's tallies stands."""

    name: str
    count: int

    def __str__(self) -> str:
        return f"{tally_title(self.name)}: {self.count}"


@frozen_value
class ShipLine:
    name: str
    model: str
    guns: int
    modifications: tuple[str, ...]
    taken_from: str | None

    def __str__(self) -> str:
        return f"{self.name}: {self.particulars}"

    @property
    def particulars(self) -> str:
        parts = [self.model, ngettext("{n} gun", "{n} guns", self.guns), *map(shown_name, self.modifications)]
        if self.taken_from:
            parts.append(_("a prize from {warband}", warband=self.taken_from))
        return ", ".join(parts)


@frozen_value
class OfficerLine:
    name: str
    status: Status
    xp: int | None
    """None while his starting XP is owed."""
    ability: Ability | None
    fight: int
    shooting: int
    reaction: int
    misses: int
    captain: bool
    rank: Rank
    primary: tuple[SkillList, ...]
    secondary: tuple[SkillList, ...]
    captor: str | None
    ability_off: str | None
    """Why his ability does not work just now."""
    skills: tuple[Skill, ...]
    post: str | None
    gear: tuple[Stack, ...]
    injuries: tuple[LastingInjury, ...]
    away_for: str | None
    """The reason, while he must miss games for another reason than wounds."""
    note: str | None
    id: str = field(metadata=NOT_IN_JSON, eq=False)
    owes_injury: bool = field(default=False, metadata=NOT_IN_JSON, eq=False)
    house_ability: str | None = None
    """The reminder of his ability, if that is the club's own."""
    skills_due: int = field(default=0, metadata=NOT_IN_JSON, eq=False)
    """How many of the starting skills that the book gives his rank he has yet to get."""
    next_advance_at: int | None = field(default=None, metadata=NOT_IN_JSON, eq=False)
    """The first of the book's XP thresholds that lies ahead of him."""
    tallies: tuple[Count, ...] = ()
    advances_due: int = field(default=0, metadata=NOT_IN_JSON, eq=False)
    """Those that he has earned, and has yet to roll or to finish."""

    @property
    def profile(self) -> str:
        return f"{self.fight}/{self.shooting}+/{self.reaction}+"

    @property
    def serving(self) -> bool:
        return self.status not in (Status.DEAD, Status.DISMISSED)

    @property
    def has_one_use(self) -> bool:
        """His ability works once a game, and nothing stops it in the next."""
        return self.ability in ONCE_A_GAME and not self.ability_off


@frozen_value
class Prisoner:
    name: str
    warband: str

    def __str__(self) -> str:
        return f"{self.name} ({self.warband})"


@frozen_value
class Sheet:
    warband: str
    nation: Nation
    gold: int
    luck: int
    captain: str | None
    officers: tuple[OfficerLine, ...]
    sailors: int
    ships: tuple[ShipLine, ...]
    hold: tuple[Stack, ...]
    prisoners: tuple[Prisoner, ...]
    retired: bool
    owed: tuple[Owed, ...]
    turn: int
    note: str | None
    checkpoint: str
    entry: int = field(metadata=NOT_IN_JSON, eq=False)
    """The entry after which its point in time falls."""
    when: str = field(metadata=NOT_IN_JSON, eq=False)
    """The sheet's point in time, in words."""
    id: str = field(metadata=NOT_IN_JSON, eq=False)
    campaign: str | None = field(default=None, metadata=NOT_IN_JSON, eq=False)
    """The campaign's name, if it had one by then."""
    checkpoint_then: str | None = field(default=None, metadata=NOT_IN_JSON, eq=False)
    """For a past sheet: the one that people kept at its entry. `checkpoint` covers later corrections too."""
    point: str | None = field(default=None, metadata=NOT_IN_JSON, eq=False)
    """The point that was asked for, as a heading. None for today's sheet."""
    player: str | None = None
    tallies: tuple[Count, ...] = ()
    """The warband's own. An officer's are on his line."""
    house_nation: bool = field(default=False, eq=False)
    """Whether its nation is the club's own."""
    flag: Flag = field(kw_only=True, eq=False)


@frozen_value
class WhatIf:
    """One warband's sheets, with None where it does not exist."""

    warband: str
    as_is: Sheet | None
    as_restated: Sheet | None


def sheet_at(moment: Moment, warband: str, point: Point | None = None, *, as_known: bool = False) -> Sheet:
    """`point` and `as_known` are what the moment was cut by."""
    checkpoint = str(moment.history.checkpoint(moment.cut.known_at))
    slot, step = moment.cut.at
    entry = moment.cut.known_at if moment.cut.at == END else slot[0] - (step < 0 and is_in_order(slot))
    asked = Cutter(moment.history, warband, as_known).in_words(point or Point("entry", entry))
    sheet, day = kept(
        moment, ("sheet", warband), lambda at: (sheet_of(at, warband), _last_played(at, warband))
    )
    when = _("{point}, last played {day}", point=asked, day=day)
    if as_known and point is not None:
        asked, when = (_("{when}, as known then", when=each) for each in (asked, when))
    then = entry if moment.cut.at == END or step < 0 else slot_number(slot)
    return evolve(
        sheet,
        checkpoint=checkpoint,
        entry=entry,
        when=when,
        checkpoint_then=str(moment.history.checkpoint(then)) if then < moment.cut.known_at else None,
        point=None if point is None else asked,
    )


def sheets_at(moment: Moment) -> tuple[Sheet, ...]:
    return tuple(sheet_at(moment, warband) for warband in moment.campaign.warbands)


def sheet_of(reader: Reader, warband_id: str) -> Sheet:
    """With no point in time and no checkpoint, which `sheet_at` adds."""
    warband = reader.warband(warband_id)
    prisoners = [reader.officer(prisoner) for prisoner in warband.prisoners]
    gear = stacks_by_holder(warband.items.values())
    owed = tuple(owed_by(reader, warband_id))
    due = Counter(each.subject_id for each in owed if each.procedure == "advance")
    return Sheet(
        warband=warband.name,
        nation=warband.nation,
        house_nation=warband.nation.house,
        gold=warband.gold,
        luck=warband.luck,
        captain=reader.name(warband.captain) if warband.captain else None,
        officers=tuple(
            _officer_line(reader, man, gear.get(man.id, ()), due[man.id]) for man in reader.roster(warband_id)
        ),
        sailors=warband.sailors,
        ships=tuple(_ship_line(reader, ship) for ship in warband.ships.values()),
        hold=gear.get(None, ()),
        retired=warband.retired_in is not None,
        prisoners=tuple(Prisoner(held.name, reader.warband_name(held.warband)) for held in prisoners),
        owed=owed,
        turn=reader.campaign.turn,
        note=warband.note,
        checkpoint="",
        entry=0,
        when="",
        id=warband_id,
        campaign=reader.campaign.name,
        player=warband.player,
        flag=flag_of(reader, warband_id),
        tallies=_counts(warband.tallies),
    )


def flag_of(reader: Reader, warband: str) -> Flag:
    listed = list(reader.campaign.warbands)
    return reader.warband(warband).flag or default_flag(listed.index(warband) if warband in listed else 0)


def stacks_by_holder(items: Iterable[Item]) -> dict[str | None, tuple[Stack, ...]]:
    """By holder. Names that differ only in case are one stack, under the first spelling."""
    held: dict[str | None, dict[str, list[str]]] = {}
    for item in items:
        held.setdefault(item.holder, {}).setdefault(fold(item.name), []).append(item.name)
    return {
        holder: tuple(Stack(names[0], len(names)) for names in by_name.values())
        for holder, by_name in held.items()
    }


def _counts(tallies: dict[str, int]) -> tuple[Count, ...]:
    return tuple(Count(*each) for each in sorted(tallies.items(), key=lambda each: each[0].casefold()))


def _ship_line(reader: Reader, ship: Ship) -> ShipLine:
    taken_from = reader.warband_name(ship.taken_from) if ship.taken_from else None
    return ShipLine(
        ship.name, ship.model, ship.guns, tuple(each.name for each in ship.modifications), taken_from
    )


def _officer_line(
    reader: Reader, officer: Officer, gear: tuple[Stack, ...], advances_due: int
) -> OfficerLine:
    ability, house = officer.ability, bool(officer.ability and officer.ability.house)
    if house:
        stopped = bool(house_hindrance(reader.campaign.book, officer, officer.status is Status.FIT))
    else:
        stopped = bool(ability and (hindrance(officer) or _kept_from_table(reader, officer)))
    off = stopped and not officer.gone
    return OfficerLine(
        name=officer.name,
        status=officer.status,
        owes_injury=owes_injury(reader, officer),
        skills_due=_skills_due(reader, officer),
        next_advance_at=_next_advance_at(reader, officer),
        advances_due=advances_due,
        xp=officer.xp,
        ability=ability,
        house_ability=reminder_of(reader.campaign.book, ability) if ability and house else None,
        fight=officer.profile.fight,
        shooting=officer.profile.shooting,
        reaction=officer.profile.reaction,
        misses=max(officer.misses, officer.away),
        captain=reader.warband(officer.warband).captain == officer.id,
        rank=officer.rank,
        primary=officer.primary_lists,
        secondary=officer.secondary_lists,
        skills=officer.skills,
        post=officer.post,
        gear=gear,
        injuries=officer.injuries,
        away_for=officer.away_for if officer.away else None,
        captor=reader.warband_name(officer.captor) if officer.captor else None,
        ability_off=_(WHAT_STOPS.get(officer.ability, N_("off while he is {why}")), why=officer.status.label)
        if off
        else None,
        note=officer.note,
        id=officer.id,
        tallies=_counts(officer.tallies),
    )


def _skills_due(reader: Reader, officer: Officer) -> int:
    """A skill that was named after he joined is stored as an award, so awards count too."""
    if officer.gone or reader.warband(officer.warband).retired_in:
        return 0
    given: int = reader.campaign.book.get(f"generator.skills.{officer.rank}", 0)
    return max(given - len(officer.skills) + officer.skills_by_advance, 0)


def _next_advance_at(reader: Reader, officer: Officer) -> int | None:
    if officer.gone or officer.xp is None:
        return None
    thresholds: Iterable[int] = reader.campaign.book.get("xp.thresholds", ())
    return next((each for each in thresholds if each > officer.xp), None)


def _kept_from_table(reader: Reader, officer: Officer) -> bool:
    excused = treats_from_afar(reader, officer)
    return officer.ability in NEED_THE_TABLE and officer.status is not Status.FIT and not excused


def _last_played(moment: Moment, warband: str) -> date:
    return max(moment.events(stream)[-1].stamp.day for stream in (warband, *moment.warband(warband).officers))
