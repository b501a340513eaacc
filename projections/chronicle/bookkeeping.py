"""A battle for the chronicle's appendix: its particulars, what else was recorded, and each side's totals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ledger.events import Event, RuleWaived
from ledger.model.battle import BattleBegan, BattleEnded, SideAdded, SurrenderAccepted
from ledger.model.officer import GameMissed, XpGained
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.text.language import _
from projections.chronicle.highlights import told
from projections.narration import Narrator
from projections.narration.battles import outcome_in_words, setting_in_words
from projections.narration.deeds import closed
from projections.narration.headlines import Moved, moves_in_words, signed
from projections.replay.history import Moment
from projections.warband.reasons import Namer

_COURSE = (BattleBegan, BattleEnded, SideAdded, SurrenderAccepted, GameMissed)
_SUMMED = (GoldMoved, LuckMoved, XpGained)


def battle_accounts(moment: Moment, story: Sequence[Event]) -> tuple[str, ...]:
    """`story` holds the events of one battle that are worth telling."""
    waived = [event for event in story if type(event.fact) is RuleWaived]
    rest = [event for event in story if type(event.fact) not in (*_COURSE, *_SUMMED, RuleWaived)]
    paragraphs = (_course(moment, story), told(moment, rest), *_totals(moment, story), told(moment, waived))
    return tuple(filter(None, map(" ".join, paragraphs)))


def _course(moment: Moment, story: Sequence[Event]) -> list[str]:
    """The accounts of both sides are told as one."""
    narrator, said = Narrator(moment.name), []
    facts = [event.fact for event in story if isinstance(event.fact, BattleEnded | SideAdded)]
    facts += [SideAdded(surrenders=e.fact.surrenders) for e in story if type(e.fact) is SurrenderAccepted]
    benched = [officer for fact in facts if type(fact) is SideAdded for officer in fact.benched]
    for fact in (event.fact for event in story):
        if type(fact) is BattleBegan:
            said += [_("A solo game against the soldiers.")] if len(fact.sides) == 1 else []
            benched = [*(officer for side in fact.sides for officer in side.benched), *benched]
        if isinstance(fact, BattleBegan | SideAdded):
            said += setting_in_words(fact.scenario, fact.terrain, fact.stake, moment.name)
    if benched:
        said.append(_("Sat out: {names}.", names=narrator.names(dict.fromkeys(benched))))
    if missing := [event.originator_id for event in story if type(event.fact) is GameMissed]:
        said.append(_("Had to miss the game: {names}.", names=narrator.names(missing)))
    return [*said, *outcome_in_words(facts, narrator)]


def _totals(moment: Moment, story: Sequence[Event]) -> Iterator[list[str]]:
    """A paragraph for each warband, the sides first."""
    moved: dict[str, list[Moved]] = defaultdict(list)
    xp: dict[str | None, Counter[str]] = defaultdict(Counter)
    sides: list[str] = []
    for event in story:
        if isinstance(event.fact, Moved):
            moved[event.originator_id].append(event.fact)
        elif type(event.fact) is XpGained:
            xp[moment.owner(event.originator_id)][event.originator_id] += event.fact.gain
        elif type(event.fact) is BattleBegan:
            sides = [side.warband for side in event.fact.sides]
    for warband in dict.fromkeys([*sides, *moved, *filter(None, xp)]):
        said = [_purse(moment.name(warband), moved[warband], moment.name)] if moved[warband] else []
        if gains := ", ".join(f"{moment.name(officer)} {gain:+}" for officer, gain in xp[warband].items()):
            own = _("XP in {warband}: {gains}.", warband=moment.name(warband), gains=gains)
            said.append(_("XP: {gains}.", gains=gains) if said else own)
        yield said


def _purse(warband: str, moves: Sequence[Moved], name: Namer) -> str:
    """Its gold, and then its Luck, each reason by reason."""
    gold, luck = ([move for move in moves if type(move) is kind] for kind in (GoldMoved, LuckMoved))
    said = [closed(warband), *moves_in_words(gold, name)]
    if reasons := moves_in_words(luck, name):
        said += [f"{_('Luck')} {signed(sum(move.change for move in luck))}.", *reasons]
    spent, lost = (-sum(move.change for move in luck if move.cause == cause) for cause in ("spend", "lose"))
    if spent and lost:
        said.append(_("In all, {spent} spent and {lost} lost.", spent=spent, lost=lost))
    return " ".join(said)
