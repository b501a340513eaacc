"""A slip laid over a battle that is recorded. What is new is added, and what is the same counts once.

What differs is held back, until the player has seen both figures and said what to do.
"""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

from attrs import frozen
from flask import request
from werkzeug.datastructures import ImmutableMultiDict

from keelbook import Owed
from keelbook.web.forms import Command, filled, number, read_from, text, ticked
from keelbook.web.forms.reading import INPUTS, digest
from keelbook.web.injury_inputs import FIGURES
from keelbook.web.slip import LUCK, aftermath_commands, men_of, surrenders_typed
from ledger.model.battle import Surrender
from ledger.model.vocabulary import Characteristic, Outcome, Terrain
from ledger.text.language import N_, _
from ledger.text.spelling import fold
from projections.battle.account import DECLINED, DRAW, SOLDIERS, Account

STANDS, DISPUTED = "stands", "disputed"
SETTING = ("terrain", "scenario", "stake")
"""Inputs of a whole slip that a half cannot add. They are only compared."""
_LABELS = {
    "part": N_("His part in the battle"),
    "winner": N_("Who won"),
    "surrender": N_("Who surrendered"),
    "terrain": N_("Where it was fought"),
    "scenario": N_("Scenario"),
    "stake": N_("Who was at stake"),
    "captor": N_("Who captured him"),
    "injury": N_("The injury die"),
    "surgeon": N_("The Surgeon's die"),
    "dodger": N_("The Dodger's die"),
    "further": N_("The die of the club's further table"),
    "outcome": N_("What your book says of his result"),
    "misses": N_("Games to miss, if wounded"),
    "lasting": N_("A lasting injury"),
    "lowers": N_("What it makes worse"),
    "loot": N_("Loot, gold"),
    "treasurer": N_("The Treasurer's dice"),
    "gain": N_("Luck gained"),
    "spend": N_("Luck spent"),
    "lose": N_("Luck lost, before doubling"),
    "xp": N_("XP"),
    "paid": N_("Compensation paid, gold"),
    "sailors": N_("Sailors lost"),
}
_PARTS = {"fought": N_("Fought"), "out": N_("Went out"), "benched": N_("Sat out"), "away": N_("Sat out")}
Figures = Mapping[str, Sequence[Any]]


@frozen
class Difference:
    subject: str
    recorded: str
    typed: str
    entry: int

    @property
    def input(self) -> str:
        """A choice holds only for the very figures that were shown with it."""
        return f"differs.{digest(self.subject, self.recorded, self.typed, self.entry)[:12]}"

    @property
    def choice(self) -> str | None:
        return text(self.input) if text(self.input) in (STANDS, DISPUTED) else None

    def dispute(self) -> Command:
        return {"do": "dispute", "entry": self.entry, "claim": f"{self.subject}. {self.typed}"}


class SecondHalf:
    """The posted slip, as `commands` and `differences`."""

    def __init__(self, account: Account, owed: Sequence[Owed]) -> None:
        self.account, self.battle, self.sides = account, account.battle, account.lineup.sheets
        self.owed = [each for each in owed if each.battle == self.battle.name]
        self.names = {side.id: side.warband for side in self.sides} | {self.battle.id: self.battle.name}
        self.names |= {man.id: man.name for side in self.sides for man in side.officers}
        self.names |= {f"{a.id}.{b.id}": f"{a.warband} → {b.warband}" for a, b in permutations(self.sides, 2)}
        self.differences: list[Difference] = []
        side = self._side()
        added = [new for each in aftermath_commands(self.sides, self.battle.name) for new in self._new(each)]
        disputes = [each.dispute() for each in self.differences if each.choice == DISPUTED]
        # `side` goes first even if it adds nothing: it has the rest placed among the first half's entries.
        self.commands = [side, *added, *disputes]

    def _side(self) -> Command:
        parts: dict[str, list[str]] = {"out": [], "benched": []}
        for man in men_of(self.sides):
            part, recorded = text(man.input("part")), self.account.of(man.line.id, "part")
            if recorded and part in _PARTS:
                self._compare(man.line.id, {"part": [part]})
            elif part in parts:
                parts[part].append(man.called)
            if self.account.of(man.line.id, "captor") and text(man.input("captor")) == "nobody":
                self._differs(man.line.id, {"captor": []})
        self._compare_setting()
        surrenders = self._new_surrenders()
        return read_from() | filled(
            do="side",
            battle=self.battle.name,
            **parts,
            **self._new_result(surrenders),
            surrender=[
                filled(by=self.names[each.by], to=self.names[each.to], compensated=each.compensated)
                for each in surrenders
            ],
            rescued=ticked("rescued"),
        )

    def _new_result(self, surrenders: Sequence[Surrender]) -> Command:
        battle, draw = self.battle, ticked("draw")
        winners = [side for side in battle.warbands if side in request.form.getlist("winner")]
        if self.account.of(battle.id, "winner"):
            typed = [*winners, *[DRAW] * draw] or [SOLDIERS] * battle.solo
            self._compare(battle.id, {"winner": typed})
            return {}
        # Naming the side that has won by a surrender adds nothing, and would make confirmations lapse.
        known = set(winners) == set(battle.winners) and not (surrenders or draw)
        return {} if known else {"winner": [self.names[side] for side in winners], "draw": draw}

    def _compare_setting(self) -> None:
        battle = self.battle
        held = (
            battle.terrain and battle.terrain.value,
            battle.scenario,
            battle.stake and battle.stake.officer,
        )
        for what, recorded in zip(SETTING, held, strict=True):
            if (typed := text(what)) and fold(typed) != fold(recorded or ""):
                self._differs(battle.id, {what: [typed]}, {what: [recorded] if recorded else []})

    def _new_surrenders(self) -> list[Surrender]:
        typed, recorded = surrenders_typed(self.battle.warbands), self.battle.surrenders
        pairs = [{each.by, each.to} for each in recorded]
        again = [each for each in typed if {each.by, each.to} in pairs]
        if set(again) != set(recorded):
            self._differs(self.battle.id, {"surrender": again})
        return [each for each in typed if each not in again]

    def _new(self, command: Command) -> list[Command]:
        """What is left of it to record."""
        subject = command[INPUTS].prefix.removesuffix(".")
        if command["do"] == "loot":
            return self._new_loot(subject, command)
        typed = self._typed(subject, command)
        if command["do"] in ("capture", "injury") and self.account.of(subject, "part") == ("benched",):
            self._differs(subject, typed, {"part": ["benched"]})
            return []
        if command["do"] == "pay" and self._surrendered_otherwise(subject):
            self._differs(subject, typed)
            return []
        if command["do"] == "injury" and not self.account.of(subject, "settled"):
            # A die that is on the record may be repeated, and the rest answers what is owed.
            again = {what: values for what, values in typed.items() if self.account.of(subject, what)}
            return [command] if self._compare(subject, again, whole=typed) else []
        if command["do"] == "injury" or any(self.account.of(subject, what) for what in typed):
            self._compare(subject, typed)
            return []
        return [command]

    def _surrendered_otherwise(self, subject: str) -> bool:
        """The record has a surrender between the two, for which this compensation cannot be paid."""
        return any(
            subject == f"{each.to}.{each.by}" or (subject == f"{each.by}.{each.to}" and not each.compensated)
            for each in self.battle.surrenders
        )

    def _typed(self, subject: str, command: Command) -> Figures:
        if command["do"] == "pay":
            return {"paid": [command["gold"]]}
        if command["do"] == "sailors":
            return {"sailors": [str(command["change"]).removeprefix("-")]}
        if command["do"] == "capture":
            return {"captor": [text(f"{subject}.captor")]}
        if command["do"] == "xp":
            return {"xp": [command["gain"]]}
        figures = {what: [command[what]] for what in (*LUCK, *FIGURES) if what in command}
        dice: dict[str, list[Any]] = command.get("dice", {})
        return dice | {die: [DECLINED] for die in command.get("decline", ())} | figures

    def _new_loot(self, side: str, command: Command) -> list[Command]:
        """A side has one loot, and so one Treasurer's share."""
        if not self.account.of(side, "loot"):
            return [command]
        if (gold := number(f"{side}.loot")) is not None:
            self._compare(side, {"loot": [gold]})
        faces, held = command.get("dice", {}).get("treasurer", []), list(self.account.of(side, "treasurer"))
        owed = next((q for q in self.owed if (q.warband_id, q.procedure) == (side, "treasurer")), None)
        new = list(faces)
        for face in held:
            if face in new:
                new.remove(face)
        if len(held) + len(new) > (2 if owed else len(held)):
            self._differs(side, {"treasurer": faces})
        elif owed and (new or command.get("roll")):
            # If it waits for the Treasurer's injury, that comes earlier on this slip, and frees his dice.
            question = owed.id.replace(owed.need, "treasurer")
            dice = filled(dice=filled(treasurer=new and held + new), roll=command.get("roll"))
            return [{"do": "answer", "question": question, INPUTS: command[INPUTS], **dice}]
        return []

    def _compare(self, subject: str, typed: Figures, whole: Figures | None = None) -> bool:
        """Whether the record says the same. If not, all that was typed with it is held back."""
        same = all(_plain(values) == _plain(self.account.of(subject, what)) for what, values in typed.items())
        if not same:
            self._differs(subject, whole or typed)
        return same

    def _differs(self, subject: str, typed: Figures, recorded: Figures | None = None) -> None:
        recorded = recorded or {what: self.account.of(subject, what) for what in typed}
        keys = [*((subject, what) for what in recorded), (subject, "settled"), (subject, "loot")]
        entry = next(
            self.account.given[key].entry
            for key in (*keys, (self.battle.id, "began"))
            if key in self.account.given
        )
        self.differences.append(
            Difference(self.names[subject], self._in_words(recorded), self._in_words(typed), entry)
        )

    def _in_words(self, figures: Figures) -> str:
        return "; ".join(
            f"{_(_LABELS[what])}: {', '.join(self._word(what, each) for each in values) or '—'}"
            for what, values in figures.items()
        )

    def _word(self, what: str, value: Any) -> str:
        if isinstance(value, Surrender):
            said = _("{name}: surrender to {other}", name=self.names[value.by], other=self.names[value.to])
            return f"{said} ({_('with compensation')})" if value.compensated else said
        if what == "part":
            return _(_PARTS[value])
        if what == "winner" and value in (DRAW, SOLDIERS):
            return _("Draw") if value == DRAW else _("the soldiers")
        if what in ("winner", "captor", "stake"):
            return self.names.get(value, "—")
        terms = {"outcome": Outcome, "lowers": Characteristic, "terrain": Terrain}.get(what, ())
        labels = {term.value: term.label for term in terms} | {DECLINED: _("Decline")}
        return labels.get(value, str(value))


def _plain(values: Sequence[Any]) -> list[str]:
    return sorted(fold(str(value)) for value in values)


def carry_over(account: Account) -> None:
    """A whole slip becomes a half. Where it was left untouched, it takes what the record says."""
    form, battle = request.form.copy(), account.battle
    for man in men_of(account.lineup.sheets):
        if text(man.input("part")) in (None, "fought", "away"):
            form.setlist(man.input("part"), account.of(man.line.id, "part"))
        if text(man.input("captor")) in (None, "nobody"):
            form.setlist(man.input("captor"), account.of(man.line.id, "captor") or ["nobody"])
    if "winner" not in form and "draw" not in form:
        form.setlist("winner", battle.named_winners)
        if battle.draw:
            form["draw"] = "on"
    pairs = [{each.by, each.to} for each in surrenders_typed(battle.warbands)]
    for each in battle.surrenders:
        if {each.by, each.to} not in pairs:
            form.add(f"{each.by}.surrender", each.to)
            if each.compensated:
                form[f"{each.by}.compensated.{each.to}"] = "on"
    form.poplist("place")
    request.form = ImmutableMultiDict(form)
