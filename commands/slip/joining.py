"""A slip laid over a battle that is recorded.

It compares what the form showed, what the player sent, and what the record now says. What he left as it was
shown says nothing. What the record lacks is added, and what it has counts once. What differs is held back,
until he has seen both figures and said what to do.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from commands.slip.writing import LATER, ROLL, SlipWriter, Written, dice_fields
from ledger.model.battle import Surrender
from ledger.places import slot_number
from ledger.text.language import N_, _
from ledger.text.phrases import in_each_language
from ledger.text.spelling import fold
from projections.battle.account import Account
from projections.battle.slip_line import About, Cell, Holds, Line, Slip, Subject
from projections.battle.slip_lines import DECLINED, DRAW, SOLDIERS
from projections.battle.slips import LINE, TOPICS, rank_of, subjects
from projections.warband.owed import Owed

Values = Mapping[str, Sequence[Any]]
"""Of one subject, by the keys of their lines."""
_WORDS = {
    Holds.PART: {"out": N_("Went out"), "benched": N_("Sat out")},
    Holds.RESULT: {DRAW: N_("Draw"), SOLDIERS: N_("the soldiers")},
    Holds.STAKE: {"prisoner": N_("In prison"), "condemned": N_("At the gallows")},
    Holds.DIE: {DECLINED: N_("Decline")},
}


@frozen
class Difference:
    subject: str
    recorded: str
    typed: str
    entry: int
    claim: str
    """What was typed, as a dispute stores it."""

    def dispute(self) -> Written:
        return Written({"do": "dispute", "entry": self.entry, "claim": self.claim})


def changes(shown: Slip, sent: Slip) -> Slip:
    """What the player filled in, or emptied. An emptied cell is here with no values."""
    cells = {**shown, **sent}
    return {cell: sent.get(cell, ()) for cell in cells if not _same(sent.get(cell, ()), shown.get(cell, ()))}


class SecondHalf:
    """What a player has changed on his form, as `written` commands and `differences`."""

    def __init__(self, account: Account, changed: Slip, owed: Sequence[Owed]) -> None:
        self.account, self.battle, self.changed = account, account.battle, changed
        self.owed = [each for each in owed if each.battle == self.battle.name]
        self.writer = SlipWriter(account.lineup.sheets, self.battle.name)
        self.differences: list[Difference] = []
        self._new: dict[Cell, tuple[Any, ...]] = {}
        self._answers: list[Written] = []
        for topic, lines in TOPICS.items():
            for subject in subjects(lines[0].about, account.lineup.sheets):
                typed = {key: changed[*subject, key] for key in _keys(lines) if (*subject, key) in changed}
                if typed:
                    self._join(LINE[topic], subject, typed)
        aftermath = [*self.writer.aftermath(self._new), *self._answers]
        # `side` goes first even if it adds nothing: it has the rest placed among the first half's entries.
        self.written = [self.writer.side(self._new), *sorted(aftermath, key=lambda it: rank_of(it.command))]

    def _join(self, first: Line, subject: Subject, typed: Values) -> None:
        told = _told(typed)
        held = {key: values for key, values in told.items() if self.account.of(*subject, key)}
        if obstacle := any(told.values()) and self._obstacle(first, subject):
            self._differs(first, subject, told, obstacle)
        elif first.key == "loot" and self.account.of(*subject, "loot"):
            self._join_loot(subject, typed)
        elif first.key == "injury" and subject[0] not in self.account.settled:
            # A die that is on the record may be repeated, and the rest answers what is owed.
            if self._agrees(first, subject, held, whole=told):
                self._add(first, subject, typed)
        elif first.key == "injury" and "lasting" in told.keys() - held.keys():
            self._join_lasting(subject, told)
        elif first.key == "injury" or held:
            self._agrees(first, subject, told)
        elif not (first.holds is Holds.RESULT and self._won_by_surrender(typed[first.key])):
            self._add(first, subject, typed)

    def _add(self, first: Line, subject: Subject, typed: Values) -> None:
        along = {key: self.changed[*subject, key] for key in first.along if (*subject, key) in self.changed}
        self._new |= {(*subject, key): tuple(values) for key, values in {**typed, **along}.items() if values}

    def _obstacle(self, first: Line, subject: Subject) -> tuple[Subject, str] | None:
        """The cell of the record with which this topic cannot stand."""
        if first.key in ("captor", "injury") and self.account.of(*subject, "part") == ("benched",):
            return subject, "part"
        stake, recorded = self.changed.get(("stake",)), self.account.of("stake")
        if first.key == "rescued" and stake and recorded and stake[0] != recorded[0]:
            return (), "stake"
        if len(sides := tuple(sorted(self.battle.warbands))) == 2:  # Then a surrender rules out a draw.
            if first.key == "surrender" and self.battle.draw:
                return (), "winner"
            if first.key == "winner" and self.battle.surrenders and DRAW in self.changed["winner",]:
                return sides, "surrender"
        if first.about is About.PAYMENT:
            rivals = tuple(sorted(subject))
            if self.account.of(*rivals, "surrender") not in ((), (Surrender(subject[0], subject[1], True),)):
                return rivals, "surrender"
        return None

    def _won_by_surrender(self, winners: Sequence[str]) -> bool:
        """Naming that side adds nothing, and would make confirmations lapse."""
        more = any(cell[-1] == "surrender" and not self.account.of(*cell) for cell in self.changed)
        return set(winners) == set(self.battle.winners) and not more

    def _join_loot(self, side: Subject, typed: Values) -> None:
        """A side has one loot, and so one Treasurer's share."""
        if "loot" in typed:
            self._agrees(LINE["loot"], side, {"loot": typed["loot"]})
        thrown, held = (
            dice_fields({"treasurer": typed.get("treasurer", ())}),
            self.account.of(*side, "treasurer"),
        )
        faces = thrown.get("dice", {}).get("treasurer", [])
        owed = next((q for q in self.owed if (q.warband_id, q.procedure) == (*side, "treasurer")), None)
        new = list(faces)
        for face in held:
            if face in new:
                new.remove(face)
        if len(held) + len(new) > (2 if owed else len(held)):
            self._differs(LINE["loot"], side, {"treasurer": faces})
        elif owed and (new or thrown.get("roll")):
            # If it waits for the Treasurer's injury, that comes earlier on this slip, and frees his dice.
            answer = {"do": "answer", "question": owed.id.replace(owed.need, "treasurer")}
            dice = dice_fields({"treasurer": [*(new and [*held, *new]), *[ROLL] * ("roll" in thrown)]})
            self._answers.append(Written(answer | dice | {"battle": self.battle.name}, side, "loot"))

    def _join_lasting(self, man: Subject, told: Values) -> None:
        """The first half settled the injury, and did not say what it left him with."""
        scar = {key: told[key][0] for key in ("lasting", "lowers") if told.get(key)}
        rest = {key: values for key, values in told.items() if key not in ("lasting", "lowers")}
        if self._agrees(LINE["injury"], man, rest, whole=told) and "lasting" in scar:
            command = {"do": "scar", "officer": man[0], "battle": self.battle.name}
            self._answers.append(Written(command | scar, man, "injury"))

    def _agrees(self, first: Line, subject: Subject, told: Values, whole: Values | None = None) -> bool:
        """Whether the record says the same. If not, all that was typed with it is held back."""
        same = all(_same(values, self.account.of(*subject, key)) for key, values in told.items())
        if not same:
            self._differs(first, subject, whole or told)
        return same

    def _differs(
        self, first: Line, subject: Subject, told: Values, obstacle: tuple[Subject, str] | None = None
    ) -> None:
        cells = [(*obstacle[0], obstacle[1])] if obstacle else [(*subject, key) for key in told]
        near = (*cells, *((*subject, key) for key in _keys(TOPICS[first.key])))
        entries = [self.account.entries[cell] for cell in near if cell in self.account.entries]
        self.differences.append(
            Difference(
                self._name(first, subject),
                self._in_words({cell[-1]: self.account.of(*cell) for cell in cells}),
                self._in_words(told),
                entries[0] if entries else slot_number(self.battle.place[0]),
                in_each_language(lambda: f"{self._name(first, subject)}. {self._in_words(told)}"),
            )
        )

    def _name(self, line: Line, subject: Subject) -> str:
        if line.about is About.SHIP:
            return subject[1]
        if line.about in (About.BATTLE, About.RIVALS):
            return self.battle.name
        return " → ".join(self.writer.names[each] for each in subject)

    def _in_words(self, figures: Values) -> str:
        return "; ".join(
            f"{_(LINE[key].label)}: {', '.join(self._word(LINE[key], each) for each in values) or '—'}"
            for key, values in figures.items()
        )

    def _word(self, line: Line, value: Any) -> str:
        names = self.writer.names
        if isinstance(value, Surrender):
            said = _("{name}: surrender to {other}", name=names[value.by], other=names[value.to])
            return f"{said} ({_('with compensation')})" if value.compensated else said
        if words := _WORDS.get(line.holds, {}).get(value):
            return _(words)
        if line.holds in (Holds.WARBAND, Holds.RESULT, Holds.STAKE):
            return names.get(value, "—")
        if line.holds is Holds.TICK:
            return _("yes")
        return next((term.label for term in line.terms or () if term.value == value), str(value))


def _keys(lines: Iterable[Line]) -> list[str]:
    return [line.key for line in lines]


def _told(typed: Values) -> Values:
    """Without the dice that wait or are left to the program, which say nothing of what was thrown."""
    dice = {
        key: [v for v in each if v not in (ROLL, LATER)] for key, each in typed.items() if LINE[key].is_die
    }
    return {key: dice.get(key, each) for key, each in typed.items() if dice.get(key) != []}


def _same(first: Sequence[Any], second: Sequence[Any]) -> bool:
    return sorted(fold(str(value)) for value in first) == sorted(fold(str(value)) for value in second)
