"""What each side brings to a battle: its men, the abilities that work and those that do not, its supplies."""

from collections.abc import Sequence

from attrs import field, frozen

from ledger.errors import InvalidInput
from ledger.model.battle import Battle, SupplyKind
from ledger.model.dice import Purpose, Unused
from ledger.model.holdings import Rapier
from ledger.model.officer import Officer
from ledger.model.tabletop import Wind
from ledger.model.vocabulary import Ability, Status, Terrain
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold, quoted
from ledger.value import NOT_IN_JSON
from projections.book.house_terms import house_hindrance, reminder_of
from projections.league.odds import Odds, odds, odds_in_words
from projections.narration.battles import setting_in_words
from projections.replay.history import History, Moment
from projections.replay.points import Cutter, Point, moment_of
from projections.replay.world import Reader
from projections.warband.readiness import (
    NEED_THE_TABLE,
    hindrance,
    off_the_table,
    owes_injury,
    treats_from_afar,
)

WHILE_OFF = {Ability.ARISTOCRAT: N_("The warband's Luck losses are still doubled.")}
WHILE_AWAY = {
    Ability.TREASURE_HUNTER: N_("He is not on the table, so only the rerolls for chests remain."),
    Ability.CARPENTER: N_("He is not on the table, so he repairs nothing in this game."),
}
AS_THE_STAKE = {
    Ability.DODGER: N_("As the stake, he frees himself by a Reaction test in his player's turn."),
    Ability.ZEALOT: N_("As the stake he keeps his save, even in the noose."),
}
MARINES = {
    Terrain.LAND: N_("On land: d3 extra soldiers, who stay even if he goes out."),
    Terrain.SEA: N_("At sea: one more die in crew-loss tests, and no extra soldiers."),
}


@frozen
class Absentee:
    name: str
    status: Status
    why: str


@frozen
class AbilityTonight:
    ability: Ability
    officer: str
    reminder: str
    why: Unused | None
    """Why it is off."""
    remark: str | None


@frozen
class RapierInHand:
    officer: str
    rapier: Rapier


@frozen
class SupplyLine:
    kind: SupplyKind
    officer: str
    rolled: int
    spent: int
    left: int
    """Nothing once the battle is over. Losses of soldiers and thrown grenades are not recorded."""


@frozen
class SideBriefing:
    warband: str
    fighting: tuple[str, ...]
    missing: tuple[Absentee, ...]
    active: tuple[AbilityTonight, ...]
    off: tuple[AbilityTonight, ...]
    rapiers: tuple[RapierInHand, ...]
    supplies: tuple[SupplyLine, ...]
    retired: bool = False
    """It plays no more, so it brings nothing."""

    @property
    def may_reroll_scenario(self) -> bool:
        return any(line.ability is Ability.SEASONED for line in self.active)

    def supply_dice(self, terrain: Terrain | None) -> list[tuple[Purpose, str]]:
        """The dice that it may throw as a battle opens, each with the officer who brings it."""
        brings = {Ability.PYROTECHNICIAN: Purpose.GRENADES}
        if terrain is Terrain.LAND:
            brings[Ability.MARINE_COMMANDER] = Purpose.MARINES
        return [(brings[line.ability], line.officer) for line in self.active if line.ability in brings] + [
            (Purpose.RAPIER, held.officer) for held in self.rapiers if held.rapier is Rapier.SUPERIOR
        ]


@frozen
class OpenBattle:
    id: str
    name: str
    warbands: tuple[str, ...]
    """Their ids."""
    wind: Wind | None


@frozen
class Briefing:
    battle: str | None
    terrain: Terrain | None
    setting: tuple[str, ...]
    ended: bool
    sides: tuple[SideBriefing, ...]
    under_way: tuple[OpenBattle, ...] = field(default=(), metadata=NOT_IN_JSON)
    """The campaign's open battles, in a briefing for a game that is yet to start."""
    rolled: tuple[tuple[tuple[str, ...], str], ...] = field(default=(), metadata=NOT_IN_JSON)
    """The scenarios that are rolled and not yet played, each after the ids of its sides."""
    odds: tuple[Odds, ...] = ()
    """Each side's rating going in, if the book has one and the briefing is for one game of several sides."""

    @property
    def odds_in_words(self) -> list[str]:
        return odds_in_words(self.odds)


def briefing(history: History, warbands: Sequence[str], battle: str | None, terrain: str | None) -> Briefing:
    """Without warbands it covers every side of the battle, or without a battle all who still play."""
    reader, ground = history.now(), Terrain.read(terrain) if terrain else None
    chosen = list(dict.fromkeys(moment_of(history, name, None)[1] for name in warbands))
    if battle is None:
        gaps = _odds(reader, chosen)
        chosen = chosen or [warband.id for warband in reader.warbands() if not warband.retired_in]
        sides = tuple(side_briefing(reader, warband, None, ground) for warband in chosen)
        under_way, rolled = open_battles(reader), rolled_scenarios(reader)
        setting = setting_in_words(None, ground, None, reader.name)
        return Briefing(None, ground, tuple(setting), False, sides, under_way, rolled, gaps)
    game = _battle_called(reader, battle)
    if strangers := [warband for warband in chosen if warband not in game.warbands]:
        raise InvalidInput(_("{warband} is not a side in this battle.", warband=reader.name(strangers[0])))
    if ground and game.terrain and ground is not game.terrain:
        raise InvalidInput(_("That battle is recorded as fought {terrain}.", terrain=game.terrain.label))
    reader = Moment(history, Cutter(history, None).cut(Point("before", game.id)))
    ground = game.terrain or ground
    sides = tuple(side_briefing(reader, warband, game, ground) for warband in chosen or game.warbands)
    setting = setting_in_words(game.scenario, ground, game.stake, reader.name)
    return Briefing(game.name, ground, tuple(setting), game.ended, sides, odds=_odds(reader, game.warbands))


def _odds(reader: Reader, sides: Sequence[str]) -> tuple[Odds, ...]:
    return odds(reader, sides) if len(sides) > 1 else ()


def open_battles(now: Moment) -> tuple[OpenBattle, ...]:
    return tuple(OpenBattle(b.id, b.name, b.warbands, b.wind) for b in _battles(now) if not b.ended)


def rolled_scenarios(now: Moment) -> tuple[tuple[tuple[str, ...], str], ...]:
    return tuple(dict.fromkeys(band.next_scenario for band in now.warbands() if band.next_scenario))


def _battles(now: Moment) -> list[Battle]:
    return [
        now.battle(began.originator_id) for began in now.history.battles() if now.get(began.originator_id)
    ]


def _battle_called(now: Moment, name: str) -> Battle:
    battles = _battles(now)
    for battle in battles:
        if fold(name) in (fold(battle.name), battle.id):
            return battle
    hint = did_you_mean(name, (battle.name for battle in battles))
    raise InvalidInput(_("There is no battle called {name}.", name=quoted(name)) + hint)


def side_briefing(
    reader: Reader, warband_id: str, battle: Battle | None = None, terrain: Terrain | None = None
) -> SideBriefing:
    """With a `battle`, the `reader` must show the campaign just before it."""
    warband, serving = reader.warband(warband_id), reader.serving(warband_id)
    if warband.retired_in and not battle:
        return SideBriefing(warband.name, (), (), (), (), (), (), retired=True)
    unsettled = {man.id for man in serving if not battle and owes_injury(reader, man)}
    fighting = {
        man.id: man.name
        for man in serving
        if (battle.took_part(man.id) if battle else man.status is Status.FIT and man.id not in unsettled)
    }
    stake = battle.stake.officer if battle and battle.stake else None
    abilities = [
        _in_doubt(reader, man, man.ability)
        if man.id in unsettled
        else _tonight(reader, man, man.ability, man.id in fighting, man.id == stake, terrain)
        for man in serving
        if man.ability
    ]
    return SideBriefing(
        warband.name,
        tuple(fighting.values()),
        tuple(
            Absentee(man.name, man.status, _why_missing(reader, man))
            for man in serving
            if man.id not in fighting
        ),
        tuple(line for line in abilities if not line.why),
        tuple(line for line in abilities if line.why),
        tuple(
            RapierInHand(fighting[item.holder], Rapier(item.name))
            for item in warband.items.values()
            if item.holder in fighting and item.name in tuple(Rapier)
        ),
        _supplies(battle, serving) if battle else (),
    )


def _supplies(battle: Battle, serving: list[Officer]) -> tuple[SupplyLine, ...]:
    return tuple(
        SupplyLine(each.kind, man.name, each.amount, each.spent, 0 if battle.ended else each.left)
        for man in serving
        for each in battle.supplies
        if each.holder == man.id
    )


def _why_missing(reader: Reader, man: Officer) -> str:
    if man.captor:
        return _("held captive by {captor}", captor=reader.name(man.captor))
    if owes_injury(reader, man):
        return _("injury not settled yet")
    if man.status is Status.FIT:
        return _("he sat it out")
    return (
        f"{man.status.label}: {man.away_for}"
        if man.status is Status.ABSENT and man.away_for
        else man.status.label
    )


def _in_doubt(reader: Reader, man: Officer, ability: Ability) -> AbilityTonight:
    why = hindrance(man) or Unused.WAITING
    return AbilityTonight(
        ability, man.name, reminder_of(reader.campaign.book, ability), why, _("Settle the injury first.")
    )


def _tonight(
    reader: Reader, man: Officer, ability: Ability, fights: bool, stake: bool, terrain: Terrain | None
) -> AbilityTonight:
    excused = (ability is Ability.ZEALOT and stake) or treats_from_afar(reader, man)
    why = off_the_table(man, fights or excused) if ability in NEED_THE_TABLE else hindrance(man)
    why = why or house_hindrance(reader.campaign.book, man, fights)
    if why:
        remark = WHILE_OFF.get(ability)
    elif ability is Ability.MARINE_COMMANDER and terrain:
        remark = MARINES[terrain]
    else:
        remark = None if fights else (WHILE_AWAY | AS_THE_STAKE if stake else WHILE_AWAY).get(ability)
    return AbilityTonight(
        ability, man.name, reminder_of(reader.campaign.book, ability), why, _(remark) if remark else None
    )
