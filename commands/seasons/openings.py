"""A warband as it stands, written as an `opening` command."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from commands.engine.fields import converter
from commands.rules.aftermath.advancing import Advancing
from commands.rules.warband.opening import Opening
from commands.rules.warband.opening_parts import Goods, KnownSkill, OldHand, OldInjury, OldTally, Vessel
from commands.rules.warband.plunder import Plunder
from commands.rules.warband.succession import Tie
from commands.seasons.company import Company
from commands.seasons.questions import carried_questions, is_asked_anew
from ledger.model.holdings import Ship
from ledger.model.officer import Officer
from ledger.model.vocabulary import Characteristic
from ledger.model.warband import Warband
from projections.warband.sheet import flag_of


def opening_of(company: Company, warband: Warband) -> Opening:
    questions = list(carried_questions(company))
    # A man who is gone comes along only if a question still needs him, as a Surgeon who has done his work.
    named = {key for each in questions for key in each.question.called}
    gone = [man for man in company.moment.roster(warband.id) if man.gone and man.id in named]
    serving = company.moment.serving(warband.id)
    flag = flag_of(company.moment, warband.id)  # A default one too, since its place in the list may change.
    return Opening(
        warband=warband.name,
        nation=warband.nation,
        gold=company.gold_of(warband),
        luck=company.luck_of(warband),
        officers=(*map(_remembered, gone), *(_old_hand(company, warband, man) for man in serving)),
        player=warband.player,
        colour=flag.colour,
        emblem=flag.emblem,
        tallies=_tallies(company, warband),
        sailors=warband.sailors,
        hold=_goods(warband, None),
        ships=tuple(_vessel(company, ship) for ship in warband.ships.values()),
        heirs=None if warband.captain else _heirs(company, warband),
        plunder=tuple(_plunder(company, warband)),
        owed=tuple(
            converter.unstructure(each.question) for each in questions if each.comes_with == warband.id
        ),
    )


def _remembered(man: Officer) -> OldHand:
    return OldHand(
        name=man.name,
        rank=man.rank,
        primary=man.primary,
        secondary=man.secondary[0],
        xp=man.xp,
        status=man.gone,
    )


def _old_hand(company: Company, warband: Warband, man: Officer) -> OldHand:
    return OldHand(
        name=man.name,
        rank=man.rank,
        primary=man.primary,
        secondary=man.secondary[0],
        extra=man.secondary[-1] if man.secondary[1:] else None,
        captain=warband.captain == man.id,
        ability=man.ability,
        xp=man.xp,
        earned_xp=man.earned_xp,
        advances=man.advances,
        skills_by_advance=man.skills_by_advance,
        advances_owed=sum(
            q.subject == man.id and q.procedure == Advancing.name and is_asked_anew(q)
            for q in warband.owed.values()
        ),
        fight=max(man.profile.fight, 0),
        shooting=man.profile.shooting,
        reaction=man.profile.reaction,
        misses=man.misses,
        away=man.away,
        away_for=man.away_for if man.away else None,
        captor=company.name(man.captor) if man.captor else None,
        post=man.post,
        tallies=_tallies(company, man),
        note=man.note,
        skills=tuple(_skills(man)),
        gear=_goods(warband, man.id),
        injuries=_injuries(man),
    )


def _tallies(company: Company, holder: Warband | Officer) -> tuple[OldTally, ...]:
    kept = (name for name in company.kept_tallies if name in holder.tallies)
    return tuple(OldTally(name=name, count=holder.tallies[name]) for name in kept)


def _skills(man: Officer) -> Iterator[KnownSkill]:
    starting = Counter(man.starting_skills)
    for skill in man.skills:
        starting[skill] -= 1
        yield KnownSkill(name=skill.name, list=skill.list, number=skill.number, learned=starting[skill] < 0)


def _injuries(man: Officer) -> tuple[OldInjury, ...]:
    """An old campaign can have Fight below 0. The injuries that took it there lower nothing from now on."""
    injuries = [OldInjury(name=each.name, lowers=each.lowers) for each in man.injuries]
    places = [place for place, each in enumerate(injuries) if each.lowers is Characteristic.FIGHT]
    for place in places[::-1][: max(-man.profile.fight, 0)]:
        injuries[place] = evolve(injuries[place], lowers=None)
    return tuple(injuries)


def _goods(warband: Warband, holder: str | None) -> tuple[Goods, ...]:
    counts = Counter(item.name for item in warband.items.values() if item.holder == holder)
    return tuple(Goods(name=name, count=count) for name, count in counts.items())


def _vessel(company: Company, ship: Ship) -> Vessel:
    return Vessel(
        name=ship.name,
        model=ship.model,
        guns=ship.guns,
        modifications=tuple(each.name for each in ship.modifications),
        taken_from=company.name(ship.taken_from) if ship.taken_from else None,
    )


def _heirs(company: Company, warband: Warband) -> tuple[str, ...]:
    ties = (question for question in warband.owed.values() if question.procedure == Tie.name)
    return tuple(company.moment.name(heir) for tie in ties for heir in tie.options)


def _plunder(company: Company, warband: Warband) -> Iterator[Plunder]:
    """Between this warband and those that open before it, since it needs both the man and the item."""
    moment = company.moment
    for man in map(moment.officer, (*warband.officers, *warband.prisoners)):
        if not man.captor or man.warband not in company or man.captor not in company:
            continue
        if max(man.warband, man.captor, key=company.places.__getitem__) != warband.id:
            continue
        home, captor = moment.warband(man.warband), moment.warband(man.captor)
        for key in dict.fromkeys(man.stripped):
            item = captor.items.get(key) or home.items.get(key)
            yield Plunder(
                prisoner=man.name,
                warband=home.name,
                item=item.name if item else None,
                holder=moment.name(item.holder) if item and item.holder else None,
                returned=key in home.items,
            )
