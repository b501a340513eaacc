"""The post-battle slip as commands, in one order: battle, Luck, captures, injuries, loot, XP, the rest."""

from collections.abc import Iterator, Sequence

from attrs import frozen
from flask import request

from keelbook import OfficerLine, Roll, Sheet
from keelbook.web.forms import Command, dice, filled, number, read_from, text, ticked
from keelbook.web.injury_inputs import FOLLOWING_DICE, injury_given
from ledger.model.battle import Surrender
from ledger.text.language import _
from ledger.text.spelling import fold

LUCK = ("gain", "spend", "lose")


@frozen
class Man:
    line: OfficerLine
    warband: str
    called: str
    """His name, or his id if another side has a namesake."""

    def input(self, field: str) -> str:
        return f"{self.line.id}.{field}"

    def command(self, do: str, at: str, /, **fields: object) -> Command:
        """`at` is the input that shows a refusal of the whole command."""
        inputs = read_from(self.input(""), _=at, gain="xp")
        return inputs | filled(do=do, officer=self.line.name, warband=self.warband, **fields)


def slip_commands(sides: Sequence[Sheet], name: str, *, is_open: bool) -> list[Command]:
    men = men_of(sides)
    out = [man for man in men if text(man.input("part")) == "out"]
    names = {side.id: side.warband for side in sides}
    battle = _outcome(names, out) | (
        {"do": "result", "battle": name} if is_open else _setting(name, names, men)
    )
    fallen = {f"out.{n}": man.input("part") for n, man in enumerate(out)}
    inputs = read_from(warbands="side", date="day", prisoner="stake", condemned="stake", **fallen)
    return [battle | inputs, *aftermath_commands(sides, name)]


def aftermath_commands(sides: Sequence[Sheet], battle: str) -> list[Command]:
    """All that follows the battle itself. Each input begins with the id of a side or its officer."""
    men, names = men_of(sides), {side.id: side.warband for side in sides}
    commands = (
        *(each for side in sides for each in _luck(side)),
        *(_capture(man, names) for man in men),
        *map(_injury, men),
        *map(_loot, sides),
        *map(_xp, men),
        *(_compensation(side, rival) for side in sides for rival in sides),
        *map(_sailors_lost, sides),
    )
    return [each | {"battle": battle} for each in commands if each]


def slip_faces(sides: Sequence[Sheet], rolled: Sequence[Roll]) -> dict[str, str]:
    """For each die that the program was asked for: its face, or "later" if it did not come to be rolled."""
    left, found = list(rolled), {}

    def fill(name: str, purpose: str, *subjects: str) -> None:
        die = next(
            (each for each in left if each.purpose.value == purpose and each.subject in subjects), None
        )
        found[name] = str(left.pop(left.index(die)).face) if die else "later"

    for man in men_of(sides):
        for purpose in ("injury", *FOLLOWING_DICE):
            if text(man.input(purpose)) == "roll":
                fill(man.input(purpose), purpose, man.line.name)
    for side in sides:
        inputs = [f"{side.id}.treasurer.{n}" for n in (1, 2)]
        if "roll" in map(text, inputs):
            for name in (each for each in inputs if not isinstance(number(each), int)):
                fill(name, "treasurer", side.warband, *(man.name for man in side.officers))
    return found


def left_out(every: Sequence[Sheet], shown: Sequence[Sheet]) -> list[str]:
    """The warbands and officers for whom something was typed, and who have no place on these rosters."""
    here = {side.id for side in shown} | {man.line.id for man in men_of(shown)}
    sides = [side for side in every if side.id in request.form.getlist("side")]
    men = [
        man
        for side in sides
        for man in side.officers
        if text(f"{man.id}.xp") or text(f"{man.id}.part") == "out" or text("stake") == man.id
    ]
    return [
        *(side.warband for side in sides if side.id not in here),
        *(man.name for man in men if man.id not in here),
    ]


def men_of(sides: Sequence[Sheet]) -> list[Man]:
    serving = [(line, side.warband) for side in sides for line in side.officers if line.serving]
    names = [fold(line.name) for line, _warband in serving]
    return [
        Man(line, warband, line.name if names.count(fold(line.name)) == 1 else line.id)
        for line, warband in serving
    ]


def _setting(name: str, sides: dict[str, str], men: Sequence[Man]) -> Command:
    stake = next((man.called for man in men if man.line.id == text("stake")), None)
    return filled(
        do="battle",
        name=name,
        warbands=list(sides.values()),
        solo=ticked("solo"),
        date=text("day"),
        terrain=text("terrain"),
        scenario=text("scenario"),
        benched=[man.called for man in men if text(man.input("part")) == "benched"],
        **{"condemned" if text("held") == "condemned" else "prisoner": stake},
    )


def _outcome(sides: dict[str, str], out: Sequence[Man]) -> Command:
    return filled(
        out=[man.called for man in out],
        winner=[name for side, name in sides.items() if side in request.form.getlist("winner")],
        surrender=[
            filled(by=sides[each.by], to=sides[each.to], compensated=each.compensated)
            for each in surrenders_typed(list(sides))
        ],
        rescued=ticked("rescued"),
        draw=ticked("draw"),
    )


def surrenders_typed(sides: Sequence[str]) -> list[Surrender]:
    return [
        Surrender(by, to, ticked(f"{by}.compensated.{to}"))
        for by in sides
        for to in sides
        if to in request.form.getlist(f"{by}.surrender")
    ]


def winner_surrendered() -> bool:
    """Such a slip is recorded only under its preview, which has the warning."""
    return any(request.form.getlist(f"{side}.surrender") for side in request.form.getlist("winner"))


def _luck(side: Sheet) -> Iterator[Command]:
    reason = text(f"{side.id}.reason") or _("during the game")
    for way in LUCK:
        if points := number(f"{side.id}.{way}"):
            inputs = read_from(f"{side.id}.", _=way)
            yield inputs | {"do": "luck", "warband": side.warband, way: points, "reason": reason}


def _capture(man: Man, sides: dict[str, str]) -> Command | None:
    captor = text(man.input("captor")) or "nobody"
    return None if captor == "nobody" else man.command("capture", "captor", captor=sides.get(captor, captor))


def _injury(man: Man) -> Command | None:
    """None if all of it waits, since the battle itself leaves the roll owed."""
    given = injury_given(man.input(""))
    return man.command("injury", "injury", **given) if given else None


def _loot(side: Sheet) -> Command | None:
    gold, thrown = number(f"{side.id}.loot"), dice(treasurer=[f"{side.id}.treasurer.{n}" for n in (1, 2)])
    if gold is None and not thrown:
        return None
    inputs = read_from(f"{side.id}.", _="loot", gold="loot", treasurer="treasurer.")
    return inputs | {"do": "loot", "warband": side.warband, "gold": gold or 0, **thrown}


def _compensation(side: Sheet, rival: Sheet) -> Command | None:
    if not (gold := number(f"{side.id}.{rival.id}.paid")):
        return None
    inputs = read_from(f"{side.id}.{rival.id}.", _="paid", gold="paid", compensation="paid")
    return inputs | filled(do="pay", warband=side.warband, to=rival.warband, gold=gold, compensation=True)


def _sailors_lost(side: Sheet) -> Command | None:
    if not (lost := number(f"{side.id}.sailors")):
        return None
    inputs = read_from(f"{side.id}.", _="sailors", change="sailors")
    change = -abs(lost) if isinstance(lost, int) else lost
    return inputs | {"do": "sailors", "warband": side.warband, "change": change}


def _xp(man: Man) -> Command | None:
    gain = number(man.input("xp"))
    return man.command("xp", "xp", gain=gain, if_alive=True) if gain else None
