"""Inputs of an aftermath that were filled in and cannot count. They are refused, so that none is dropped.

With scripts on, a page hides most of them as soon as that is known.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen

from keelbook import OfficerLine, Refused, Sheet
from keelbook.web.forms import Command, form_inputs, number, refuse, rehearsed, text, ticked
from keelbook.web.forms.commands import INPUTS
from ledger.model.dice import Purpose, Thrower, Unused
from ledger.model.vocabulary import Ability
from ledger.text.language import _
from projections.battle.slip_lines import LINES
from projections.battle.slips import TOPICS

UNTOUCHED = ("", "later", "nobody", "fought", "away")
BY_AN_ABILITY = (Purpose.SURGEON, Purpose.DODGER, Purpose.TREASURER)


@frozen
class Unusable:
    input: str
    subject: str
    why: str


def refused_as_unusable(found: Iterator[Unusable]) -> bool:
    if unusable := next(found, None):
        refuse(Refused(f"{unusable.subject}: {unusable.why}"), at=unusable.input)
    return unusable is not None


def refused_for_other_rosters(absent: Sequence[str]) -> bool:
    """`absent` are those for whom something was typed, and whom the rosters lack."""
    if absent:
        refuse(
            Refused(_("The rosters are not those that you filled in. Check the form, then send it again."))
        )
    return bool(absent)


def unusable_on_the_slip(
    bands: Sequence[Sheet], sides: Sequence[Sheet], *, treats_afar: bool
) -> Iterator[Unusable]:
    """`bands` are all that could be ticked, and `sides` those of them that fought."""
    for band in with_entries([band for band in bands if band not in sides]):
        why = _("Something is filled in for this warband. Tick it as one that fought, or clear that.")
        yield Unusable("side", band.warband, why)
    for band in sides:
        yield from unusable_luck(band)
        for rival in bands:
            yielded = rival.id in form_inputs().getlist(f"{band.id}.surrender")
            if ticked(f"{band.id}.compensated.{rival.id}") and not yielded:
                yield Unusable(
                    f"{band.id}.surrender", band.warband, _("Compensation goes only with a surrender.")
                )
            if number(paid := f"{band.id}.{rival.id}.paid") and not (
                rival in sides and ticked(f"{band.id}.compensated.{rival.id}")
            ):
                yield Unusable(paid, band.warband, _("Tick that compensation was taken, or clear this gold."))
        for man in band.officers:
            yield from _unusable_for(man, band, treats_afar)


def unusable_luck(side: Sheet) -> Iterator[Unusable]:
    if text(f"{side.id}.reason") and not any(
        number(f"{side.id}.{line.key}") for line in LINES if "reason" in line.along
    ):
        yield Unusable(f"{side.id}.reason", side.warband, _("Give the points of Luck too, or clear this."))


def unusable_dice(commands: Sequence[Command], as_of: str | None = None) -> Iterator[Unusable]:
    """The dice of an ability that a rehearsal leaves unused. Any other fault is for the save to report."""
    if not any(die in command.get("dice", ()) for command in commands for die in BY_AN_ABILITY):
        return
    placed = [command | {"as_of": as_of} if as_of else command for command in commands]
    for command, receipt in zip(commands, rehearsed(placed).receipts, strict=False):
        for die in receipt.dice:
            typed = die.source is Thrower.TABLE and die.purpose in command.get("dice", ())
            if typed and die.purpose in BY_AN_ABILITY and die.unused and die.unused is not Unused.WAITING:
                yield _die(command[INPUTS].of(die.purpose.value), die.subject, die.unused)


def _die(name: str, subject: str, why: Unused) -> Unusable:
    return Unusable(
        name, subject, _("This die cannot count: {why}. Choose Later to leave it out.", why=why.label)
    )


def _given(name: str) -> bool:
    return (text(name) or "") not in UNTOUCHED


def with_entries(bands: Sequence[Sheet]) -> list[Sheet]:
    """Those for which something is filled in: on their own slips, or as a winner, a captor or a stake."""
    given = [
        (name, values)
        for name, values in form_inputs().lists()
        if name not in ("side", "row") and not name.endswith(".remember") and _given(name)
    ]

    def has_entries(band: Sheet) -> bool:
        ids = {band.id, *(man.id for man in band.officers)}
        prefixes = tuple(f"{each}." for each in ids)
        return any(name.startswith(prefixes) or not ids.isdisjoint(values) for name, values in given)

    return list(filter(has_entries, bands))


def _unusable_for(man: OfficerLine, band: Sheet, treats_afar: bool) -> Iterator[Unusable]:
    if {"out", "benched"} <= set(form_inputs().getlist(f"{man.id}.part")):
        yield Unusable(f"{man.id}.part", man.name, _("A man who sat out cannot have gone out. Untick one."))
    if text(f"{man.id}.part") != "out":
        if any(_given(f"{man.id}.{line.key}") for topic in ("captor", "injury") for line in TOPICS[topic]):
            why = _("A capture or an injury is filled in. Choose Went out, or clear it.")
            yield Unusable(f"{man.id}.part", man.name, why)
        return
    # A dry run cannot tell this while the program is still to roll one of the dice.
    die, untreated = f"{man.id}.surgeon", _untreated(man, band, treats_afar)
    if untreated and _given(die) and text(die) != "decline":
        yield _die(die, man.name, untreated)


def _untreated(patient: OfficerLine, band: Sheet, treats_afar: bool) -> Unused | None:
    parts = [
        text(f"{man.id}.part") for man in band.officers if man.ability is Ability.SURGEON and man.serving
    ]
    if "out" in parts:
        return Unused.HOLDER_OUT
    if _given(f"{patient.id}.captor") or (patient.captor and not ticked("rescued")):
        return Unused.PATIENT_CAPTIVE
    return Unused.HOLDER_AWAY if {"benched", "away"} & set(parts) and not treats_afar else None
