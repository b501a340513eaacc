"""The post-battle slip as commands, in one order: battle, Luck, captures, injuries, loot, XP."""

from collections.abc import Iterator, Sequence

from attrs import frozen
from flask import request

from keelbook import OfficerLine, Roll, Sheet
from keelbook.web.forms import Command, dice, filled, number, read_from, text, ticked
from ledger.text.language import _
from ledger.text.spelling import fold


@frozen
class Man:
    line: OfficerLine
    warband: str
    called: str
    """His name, or his id if another side has a namesake."""

    def input(self, field: str) -> str:
        return f"{self.line.id}.{field}"

    def command(self, do: str, **fields: object) -> Command:
        inputs = read_from(self.input(""), gain="xp")
        return inputs | filled(do=do, officer=self.line.name, warband=self.warband, **fields)


def slip_commands(sides: Sequence[Sheet], name: str, *, is_open: bool) -> list[Command]:
    men = _men(sides)
    out = [man for man in men if text(man.input("part")) == "out"]
    names = {side.id: side.warband for side in sides}
    battle = _outcome(names, out) | (
        {"do": "result", "battle": name} if is_open else _setting(name, names, men)
    )
    awards = [man.command("xp", gain=gain, if_alive=True) for man in men if (gain := number(man.input("xp")))]
    aftermath = (
        *_luck(sides),
        *_captures(out, names),
        *filter(None, map(_injury, out)),
        *_loot(sides),
        *awards,
    )
    return [battle, *(each | {"battle": name} for each in aftermath)]


def slip_faces(sides: Sequence[Sheet], rolled: Sequence[Roll]) -> dict[str, str]:
    """For each die that the program was asked for: its face, or "later" if it did not come to be rolled."""
    left, found = list(rolled), {}

    def fill(name: str, purpose: str, *subjects: str) -> None:
        die = next(
            (each for each in left if each.purpose.value == purpose and each.subject in subjects), None
        )
        found[name] = str(left.pop(left.index(die)).face) if die else "later"

    for man in _men(sides):
        for purpose in ("injury", "surgeon", "dodger"):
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
    here = {side.id for side in shown} | {man.line.id for man in _men(shown)}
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


def _men(sides: Sequence[Sheet]) -> list[Man]:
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
            filled(by=sides[by], to=sides[to], compensated=ticked(f"{by}.compensated.{to}"))
            for by in sides
            for to in sides
            if to in request.form.getlist(f"{by}.surrender")
        ],
        rescued=ticked("rescued"),
    )


def _luck(sides: Sequence[Sheet]) -> Iterator[Command]:
    for side in sides:
        reason = text(f"{side.id}.reason") or _("during the game")
        for way in ("gain", "spend", "lose"):
            if points := number(f"{side.id}.{way}"):
                yield {"do": "luck", "warband": side.warband, way: points, "reason": reason}


def _captures(out: Sequence[Man], sides: dict[str, str]) -> Iterator[Command]:
    for man in out:
        if (captor := text(man.input("captor"))) not in (None, "nobody"):
            yield man.command("capture", captor=sides.get(captor or "", captor))


def _injury(man: Man) -> Command | None:
    """None if all of it waits, since the battle itself leaves the roll owed."""
    shown = [die for die in ("injury", "surgeon", "dodger") if text(man.input(die))]
    thrown = dice(**{die: man.input(die) for die in shown})
    told = filled(
        outcome=text(man.input("outcome")),
        misses=number(man.input("misses")),
        lasting=text(man.input("lasting")),
        lowers=text(man.input("lowers")),
    )
    if not (told or thrown.keys() & {"dice", "decline"} or text(man.input("injury")) == "roll"):
        return None
    return man.command("injury", **thrown, **told, remember=bool(told) and ticked(man.input("remember")))


def _loot(sides: Sequence[Sheet]) -> Iterator[Command]:
    for side in sides:
        inputs = [f"{side.id}.treasurer.{n}" for n in (1, 2)]
        gold, thrown = number(f"{side.id}.loot"), dice(treasurer=inputs)
        if gold is not None or thrown:
            yield {"do": "loot", "warband": side.warband, "gold": gold or 0, **thrown}
