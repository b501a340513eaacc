"""The inputs of the post-battle slip, read by the table of its lines."""

from collections.abc import Iterable, Sequence
from typing import Any

from commands.slip.writing import LATER, ROLL, SlipWriter, Written
from keelbook import Sheet
from keelbook.web.forms import Command, filled, form_inputs, number, read_from, text, ticked
from ledger.model.battle import Surrender
from projections.battle.slip_line import About, Cell, Holds, Line, Slip, Subject
from projections.battle.slip_lines import DRAW, LINES, SOLDIERS
from projections.battle.slips import TOPICS, subjects
from projections.record.log import Roll

NOBODY = "nobody"


def input_of(*cell: str) -> str:
    return ".".join(cell)


def slip_commands(sides: Sequence[Sheet], name: str, *, is_open: bool) -> list[Command]:
    writer, slip = SlipWriter(sides, name), slip_sent(sides)
    written = (
        writer.result(slip)
        if is_open
        else writer.whole(slip, **filled(solo=ticked("solo"), date=text("day")))
    )
    return with_inputs(written, sides)


def slip_sent(sides: Sequence[Sheet]) -> Slip:
    slip: dict[Cell, tuple[Any, ...]] = {}
    for line in LINES:
        for subject in subjects(line.about, sides):
            slip[*subject, line.key] = values_sent(line, input_of(*subject, line.key), subject, sides)
            slip |= {(*subject, key): sent_along(input_of(*subject, key)) for key in line.along}
    return {cell: values for cell, values in slip.items() if values}


def sent_along(name: str) -> tuple[Any, ...]:
    sent = ticked(name) if name.endswith("remember") else text(name)
    return (sent,) if sent else ()


def values_sent(line: Line, name: str, subject: Subject = (), sides: Sequence[Sheet] = ()) -> tuple[Any, ...]:
    match line.holds:
        case Holds.NUMBER | Holds.DIE:
            value = number(name)
            return () if value is None else (abs(value) if line.loss and isinstance(value, int) else value,)
        case Holds.TWO_DICE:
            return tuple(number(f"{name}.{n}") or LATER for n in (1, 2))
        case Holds.TICK:
            return (True,) * ticked(name)
        case Holds.PART:
            return (text(name),) * (text(name) in ("out", "benched"))
        case Holds.WARBAND:
            return (text(name),) * (text(name) not in (None, NOBODY))
        case Holds.STAKE:
            held = "condemned" if text("held") == "condemned" else "prisoner"
            return (text(name), held) * ((text(name),) in subjects(About.OFFICER, sides))
        case Holds.RESULT:
            winners = [side.id for side in sides if side.id in form_inputs().getlist(name)]
            return (*winners, *[DRAW] * ticked("draw")) or (SOLDIERS,) * (len(sides) == 1)
        case Holds.SURRENDER:
            return tuple(
                Surrender(by, to, ticked(f"{by}.compensated.{to}"))
                for by, to in (subject, subject[::-1])
                if to in form_inputs().getlist(f"{by}.surrender")
            )
        case Holds.TEXT:
            return (text(name),) * bool(text(name))


def with_inputs(written: Iterable[Written], sides: Sequence[Sheet]) -> list[Command]:
    """Each command says which inputs it was read from, so that a refusal finds its place."""
    return [each.command | _inputs(each, sides) for each in written]


def _inputs(written: Written, sides: Sequence[Sheet]) -> Command:
    if not written.topic:
        men = {
            called: man.id
            for side in sides
            for man in side.officers
            for called in (man.id, man.name)
            if man.serving
        }
        fallen = {
            f"out.{n}": input_of(men[man], "part") for n, man in enumerate(written.command.get("out", ()))
        }
        return read_from(warbands="side", date="day", prisoner="stake", condemned="stake", **fallen)
    subject, lines = written.subject, TOPICS[written.topic]
    if lines[0].holds is Holds.SURRENDER:
        subject = tuple(side.id for side in sides if side.warband == written.command["warband"])
    named = {line.field: f"{line.key}." if line.holds is Holds.TWO_DICE else line.key for line in lines}
    others = dict.fromkeys(("_", "compensation", "to", "ship", "draw"), written.topic)
    return read_from(input_of(*subject, ""), **others | named)


def slip_faces(sides: Sequence[Sheet], rolled: Sequence[Roll]) -> dict[str, str]:
    """For each die that the program was asked for: its face, or "later" if it did not come to be rolled."""
    left, found = list(rolled), {}
    names = {man.id: [man.name] for side in sides for man in side.officers}
    names |= {side.id: [side.warband, *(man.name for man in side.officers)] for side in sides}
    for line in (each for each in LINES if each.is_die):
        for (subject,) in subjects(line.about, sides):
            name = input_of(subject, line.key)
            inputs = [name] if line.holds is Holds.DIE else [f"{name}.1", f"{name}.2"]
            if ROLL not in map(text, inputs):
                continue
            for blank in (each for each in inputs if not isinstance(number(each), int)):
                own = [die for die in left if die.purpose.value == line.key and die.subject in names[subject]]
                found[blank] = str(left.pop(left.index(own[0])).face) if own else LATER
    return found


def left_out(every: Sequence[Sheet], shown: Sequence[Sheet]) -> list[str]:
    """The warbands, officers and ships for which something was typed, and that these rosters lack."""
    here = {cell for about in (About.SIDE, About.OFFICER, About.SHIP) for cell in subjects(about, shown)}
    sides = [side for side in every if side.id in form_inputs().getlist("side")]
    men = [
        man
        for side in sides
        for man in side.officers
        if text(f"{man.id}.xp") or text(f"{man.id}.part") == "out" or text("stake") == man.id
    ]
    ships = [
        (side.id, name.removeprefix(f"{side.id}.").removesuffix(".prize"))
        for side in sides
        for name in form_inputs()
        if name.startswith(f"{side.id}.") and name.endswith(".prize") and text(name) != NOBODY
    ]
    return [
        *(side.warband for side in sides if (side.id,) not in here),
        *(man.name for man in men if (man.id,) not in here),
        *(ship[1] for ship in ships if ship not in here),
    ]
