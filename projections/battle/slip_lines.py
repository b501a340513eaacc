"""The one table of what belongs to a battle: the lines of its slip, in the order in which they are recorded.

The form, the paper slip, halves, confirmations, merging and the battle's story all read it.
What happens in the game comes before its result, so Luck is spent before a surrender brings any.
"""

from ledger.model.battle import BattleBegan, BattleEnded, SideAdded, SurrenderAccepted
from ledger.model.dice import DieRolled, Purpose, RollDeclined
from ledger.model.fleet import ShipGained
from ledger.model.gear import SailorsChanged
from ledger.model.mends import Mend
from ledger.model.officer import InjuryResolved, OfficerCaptured, OfficerDied, OfficerFreed, XpGained
from ledger.model.roster import InjuryLasted
from ledger.model.vocabulary import Characteristic, Outcome, Terrain
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.text.language import N_
from ledger.text.phrases import Phrase
from projections.battle.slip_line import About, Figure, Holds, Line, Reading, each, own, whole

DECLINED = "decline"
DRAW, SOLDIERS = "draw", "soldiers"
"""These stand in place of a winner."""
_STARTS, _ENDS = (BattleBegan, SideAdded), (BattleEnded, SideAdded)


def _moved(kind: type, *causes: str) -> Reading:
    return own(kind, lambda fact: fact.change if fact.cause in causes else None)


def _paid(cause: str) -> Reading:
    return each(GoldMoved, lambda fact, me: [((me, fact.subject), abs(fact.change))] * (fact.cause == cause))


def _luck(way: str, label: str, column: str, words: str) -> Line:
    def as_typed(fact: LuckMoved) -> int | None:
        """Before doubling, floor and cap."""
        points = (abs(fact.change) + abs(fact.shortfall)) // (2 if fact.doubled_by else 1)
        return points if fact.cause == way else None

    return Line(
        way,
        "luck",
        label,
        About.SIDE,
        own(LuckMoved, as_typed),
        defaults={"reason": Phrase.DURING_THE_GAME.code},
        along=("reason",),
        column=column,
        figures=(Figure(f"luck-{way}", words, _moved(LuckMoved, way), summed=True),),
    )


def _die(purpose: Purpose) -> Reading:
    def face(fact: DieRolled | RollDeclined) -> int | str | None:
        if fact.purpose is not purpose:
            return None
        return DECLINED if isinstance(fact, RollDeclined) else None if fact.carried else fact.face

    return own((DieRolled, RollDeclined), face)


def _after_the_injury_die(purpose: Purpose, label: str, column: str) -> Line:
    die = _die(purpose)
    return Line(
        purpose.value, "injury", label, About.OFFICER, die, Holds.DIE, part_of="injury", column=column
    )


def _from_the_book(key: str, label: str, read: Reading, holds: Holds, terms: type | None = None) -> Line:
    return Line(key, "injury", label, About.OFFICER, read, holds, part_of="injury", terms=terms, zero=True)


def _results(fact: BattleEnded | SideAdded) -> list[str]:
    soldiers_won = type(fact) is BattleEnded and fact.soldiers_won
    return [*fact.winners, *[DRAW] * fact.draw, *[SOLDIERS] * soldiers_won]


def _parts(fact: BattleBegan | BattleEnded | SideAdded, _battle: str) -> list[tuple[tuple[str], str]]:
    if isinstance(fact, BattleBegan):
        return [((man,), "benched") for side in fact.sides for man in side.benched]
    benched = fact.benched if isinstance(fact, SideAdded) else ()
    return [*(((man,), "out") for man in fact.out), *(((man,), "benched") for man in benched)]


def _held(fact: BattleBegan | SideAdded) -> list[str]:
    return [fact.stake.officer, "condemned" if fact.stake.condemned else "prisoner"] if fact.stake else []


_SURRENDERS = (*_ENDS, SurrenderAccepted)
_XP = own(XpGained, lambda fact: fact.gain or None)
_SAILORS = own(SailorsChanged, lambda fact: -fact.change if fact.change < 0 else None)

TOOK_PART = Figure(
    "side",
    N_("{name}: took part"),
    each(BattleBegan, lambda fact, _battle: [((side.warband,), 0) for side in fact.sides]),
)

LINES: tuple[Line, ...] = (
    Line(
        "scenario",
        "side",
        N_("Scenario"),
        About.BATTLE,
        whole(_STARTS, lambda fact: [fact.scenario]),
        Holds.TEXT,
        column=N_("Scenario played"),
    ),
    Line(
        "terrain",
        "side",
        N_("Where it was fought"),
        About.BATTLE,
        whole(_STARTS, lambda fact: [fact.terrain and fact.terrain.value]),
        Holds.TEXT,
        terms=Terrain,
        column=N_("Land or sea"),
    ),
    Line(
        "winner",
        "side",
        N_("Who won"),
        About.BATTLE,
        whole(_ENDS, _results),
        Holds.RESULT,
        column=N_("Who won"),
        figures=(
            Figure("won", N_("{name}: victory"), each(_ENDS, lambda f, _b: [((w,), 0) for w in f.winners])),
            Figure("drawn", N_("{name}: a draw"), own(_ENDS, lambda fact: 0 if fact.draw else None)),
            Figure(
                "soldiers-won",
                N_("{name}: victory for the soldiers"),
                own(BattleEnded, lambda fact: 0 if fact.soldiers_won else None),
            ),
        ),
    ),
    Line(
        "stake",
        "side",
        N_("Who was at stake"),
        About.BATTLE,
        whole(_STARTS, _held),
        Holds.STAKE,
        column=N_("Who was at stake"),
    ),
    Line(
        "part",
        "side",
        N_("His part in the battle"),
        About.OFFICER,
        each((BattleBegan, *_ENDS), _parts),
        Holds.PART,
        column=N_("went out or sat out"),
        figures=(
            Figure("out", N_("{name}: out of action"), each(_ENDS, lambda f, _b: [((m,), 0) for m in f.out])),
        ),
    ),
    Line(
        "rescued",
        "side",
        N_("The captive was rescued"),
        About.BATTLE,
        whole(_ENDS, lambda fact: [fact.rescued]),
        Holds.TICK,
        figures=(
            Figure(
                "rescued",
                N_("{name}: rescued"),
                own(OfficerFreed, lambda fact: 0 if fact.cause == "rescued" else None),
            ),
        ),
    ),
    _luck("gain", N_("Luck gained"), N_("Luck gained"), N_("{name}: Luck gained, {n}")),
    _luck("spend", N_("Luck spent"), N_("Luck spent"), N_("{name}: Luck spent, {n}")),
    _luck("lose", N_("Luck lost, before doubling"), N_("Luck lost"), N_("{name}: Luck lost, {n}")),
    Line(
        "surrender",
        "surrender",
        N_("Who surrendered"),
        About.RIVALS,
        each(_SURRENDERS, lambda fact, _b: [(tuple(sorted((s.by, s.to))), s) for s in fact.surrenders]),
        Holds.SURRENDER,
        figures=(
            Figure(
                "surrendered",
                N_("{name}: surrender to {other}"),
                each(_SURRENDERS, lambda f, _b: [((s.by, s.to), int(s.compensated)) for s in f.surrenders]),
            ),
            Figure(
                "luck-surrender",
                N_("{name}: Luck for a surrender, {n}"),
                _moved(LuckMoved, "surrender", "surrender-bonus"),
                summed=True,
            ),
        ),
    ),
    Line(
        "captor",
        "capture",
        N_("Who captured him"),
        About.OFFICER,
        own(OfficerCaptured, lambda fact: fact.captor),
        Holds.WARBAND,
        column=N_("Captor"),
        figures=(
            Figure(
                "captured",
                N_("{name}: captured by {other}"),
                each(OfficerCaptured, lambda fact, man: [((man, fact.captor), 0)]),
            ),
        ),
    ),
    Line(
        "injury",
        "injury",
        N_("The injury die"),
        About.OFFICER,
        _die(Purpose.INJURY),
        Holds.DIE,
        along=("remember",),
        column=N_("injury die"),
        figures=(
            Figure(
                "injury",
                N_("{name}: injury result {n}"),
                own(InjuryResolved, lambda fact: (fact.result, fact.outcome and fact.outcome.value)),
            ),
            Figure(
                "misses", N_("{name}: games to miss, {n}"), own(InjuryResolved, lambda f: f.misses or None)
            ),
            Figure(
                "lasting",
                N_("{name}: lasting injury"),
                own(InjuryLasted, lambda fact: (0, f"{fact.injury.lowers or ''}/{fact.injury.name}")),
            ),
            Figure(
                "died", N_("{name}: death"), own(OfficerDied, lambda f: 0 if f.cause == "wounds" else None)
            ),
        ),
    ),
    _after_the_injury_die(Purpose.SURGEON, N_("The Surgeon's die"), N_("Surgeon's die")),
    _after_the_injury_die(Purpose.DODGER, N_("The Dodger's die"), N_("Dodger's die")),
    _after_the_injury_die(Purpose.FURTHER, N_("The die of the club's further table"), N_("further die")),
    _from_the_book(
        "outcome",
        N_("What your book says of his result"),
        own(InjuryResolved, lambda fact: fact.outcome and fact.outcome.value),
        Holds.TEXT,
        Outcome,
    ),
    _from_the_book(
        "misses", N_("Games to miss, if wounded"), own(InjuryResolved, lambda fact: fact.misses), Holds.NUMBER
    ),
    _from_the_book("lasting", N_("A lasting injury"), own(InjuryLasted, lambda f: f.injury.name), Holds.TEXT),
    _from_the_book(
        "lowers",
        N_("What it makes worse"),
        own(InjuryLasted, lambda fact: fact.injury.lowers and fact.injury.lowers.value),
        Holds.TEXT,
        Characteristic,
    ),
    Line(
        "loot",
        "loot",
        N_("Loot, gold"),
        About.SIDE,
        _moved(GoldMoved, "loot"),
        field="gold",
        zero=True,
        column=N_("Gold"),
        figures=(Figure("loot", N_("{name}: loot, {n} gold"), _moved(GoldMoved, "loot"), summed=True),),
    ),
    Line(
        "treasurer",
        "loot",
        N_("The Treasurer's dice"),
        About.SIDE,
        _die(Purpose.TREASURER),
        Holds.TWO_DICE,
        part_of="loot",
        column=N_("Treasurer's dice"),
        figures=(
            Figure(
                "treasurer",
                N_("{name}: the Treasurer's share, {n} gold"),
                _moved(GoldMoved, "treasurer"),
                summed=True,
            ),
        ),
    ),
    Line(
        "xp",
        "xp",
        N_("XP"),
        About.OFFICER,
        _XP,
        field="gain",
        defaults={"if_alive": True},
        column=N_("XP"),
        figures=(Figure("xp", N_("{name}: {n} XP"), _XP, summed=True),),
    ),
    Line(
        "paid",
        "pay",
        N_("Compensation paid, gold"),
        About.PAYMENT,
        _paid("compensation-paid"),
        field="gold",
        defaults={"compensation": True},
        figures=(
            Figure(
                "compensation-paid",
                N_("{name}: compensation to {other}, {n} gold"),
                _paid("compensation-paid"),
                summed=True,
            ),
            Figure(
                "compensation-received",
                N_("{name}: compensation from {other}, {n} gold"),
                _paid("compensation-received"),
                summed=True,
            ),
        ),
    ),
    Line(
        "sailors",
        "sailors",
        N_("Sailors lost"),
        About.SIDE,
        _SAILORS,
        field="change",
        loss=True,
        offered=lambda sheet: sheet.sailors > 0,
        column=N_("Sailors lost"),
        figures=(
            Figure(
                "sailors", N_("{name}: sailors lost, {n}"), _SAILORS, summed=True, since=Mend.BATTLE_LINES
            ),
        ),
    ),
    Line(
        "prize",
        "prize",
        N_("Who took it as a prize"),
        About.SHIP,
        each(ShipGained, lambda f, taker: [((f.other, f.ship.name), taker)] * (f.cause == "prize")),
        Holds.WARBAND,
        field="warband",
        column=N_("Who took it as a prize"),
        figures=(
            Figure(
                "prize",
                N_("{name}: a prize from {other}"),
                each(ShipGained, lambda f, me: [((me, f.other), (0, f.ship.name))] * (f.cause == "prize")),
                since=Mend.BATTLE_LINES,
            ),
        ),
    ),
)
