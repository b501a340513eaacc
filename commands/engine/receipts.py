"""What a person is told of a command: what it did, or for a restatement what it changes and blocks."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from ledger.errors import Refused
from ledger.events import Event, RuleWaived
from ledger.model.battle import BattleBegan
from ledger.model.dice import Thrower
from ledger.model.warband import GoldMoved, LuckMoved, QuestionRaised
from ledger.text.language import _
from projections.book.view import key_in_words, value_in_words
from projections.narration import Narrator
from projections.narration.relevance import without_idle_rulings
from projections.record.log import Roll, rolls
from projections.replay.lateness import EarlierPlace
from projections.replay.world import World
from projections.warband.differences import Change
from projections.warband.owed import Owed, answered_since, describe, owed_in_words
from projections.warband.sheet import WhatIf


@frozen
class ChangedEntry:
    entry: int
    before: tuple[str, ...]
    after: tuple[str, ...]


@frozen
class BlockedEntry:
    entry: int
    reason: str
    keepable: bool
    lines: tuple[str, ...]
    follows: int | None = None
    """The blocked entry whose loss blocks this one. None if it is a cause itself."""


@frozen
class BookChange:
    key: str
    before: Any
    after: Any
    """None is a blank."""

    @property
    def in_words(self) -> str:
        before, after = (
            _("not in the book") if value is None else value_in_words(self.key, value)
            for value in (self.before, self.after)
        )
        return f"{key_in_words(self.key)}: {before} → {after}"


@frozen
class Preview:
    changed: tuple[ChangedEntry, ...]
    blocked: tuple[BlockedEntry, ...]
    changes: tuple[Change, ...]
    """Each figure that moves on today's sheets."""
    sheets: tuple[WhatIf, ...]
    """The sheets that move, as they are and as they would be."""
    warnings: tuple[str, ...] = ()
    """What is allowed but looks like a slip."""
    kept: tuple[int, ...] = ()
    """The entries that stand only by a new waiver. If any is blocked: those that `keep_all` would keep."""
    left: tuple[int, ...] = ()
    """The entries that stay blocked when everything that can be is kept."""
    dice: tuple[Roll, ...] = ()
    """The dice of the late entries themselves."""
    book: tuple[BookChange, ...] = ()
    """Each figure that changes in today's book."""
    unread: tuple[str, ...] = ()
    """The keys that the new commands are kept from writing, since their figures were read for others."""
    also_kept: tuple[BlockedEntry, ...] = ()
    """Those of `kept` whose breach is not told in `blocked`: it may arise only once another is kept."""

    @property
    def causes(self) -> tuple[BlockedEntry, ...]:
        return tuple(each for each in self.blocked if each.follows is None)

    def following(self, cause: int) -> tuple[BlockedEntry, ...]:
        return tuple(each for each in self.blocked if each.follows == cause)

    @property
    def if_all_is_kept(self) -> str:
        """What keeping everything that was played would do, or nothing if it cannot help."""
        if not self.kept:
            return ""
        said = _(
            "Keeping everything that was played marks {entries} as irregular.", entries=_listed(self.kept)
        )
        if not self.left:
            return f"{said} {_('Nothing is blocked then.')}"
        return f"{said} {_('That still leaves {entries} to amend or void.', entries=_listed(self.left))}"

    @property
    def retold(self) -> tuple[ChangedEntry, ...]:
        return tuple(each for each in self.changed if each.before != each.after)

    @property
    def reads_the_same(self) -> str:
        """One sentence for the entries that change only in what is not told, such as who took part."""
        same = ", ".join(f"#{each.entry}" for each in self.changed if each.before == each.after)
        return same and _("Worked out again, with the same wording: {entries}.", entries=same)


@frozen
class Receipt:
    entry: int
    do: str
    lines: tuple[str, ...]
    dice: tuple[Roll, ...] = ()
    owed: tuple[Owed, ...] = ()
    irregular: bool = False
    repeated: bool = False
    """The key was seen before: nothing was recorded, and this is the first entry."""
    preview: Preview | None = None
    belongs: EarlierPlace | None = None
    """Where it may have been played, if it was recorded at the end all the same."""
    fix: dict[str, Any] | None = None
    """The command that puts it before an entry of the same aftermath which it would have changed."""
    twin: str | None = None
    """The name of a battle between the same warbands in the same turn, which may be the same game."""
    unconfirmed: tuple[str, ...] = ()
    """When a turn ends: the names of its battles that a side has not confirmed."""
    turn: int | None = None
    """For a battle: the turn that it is in."""


class Blocked(Refused):
    """Later entries would no longer stand. `preview` has them, with all else that would change."""

    def __init__(self, preview: Preview, *, kept_already: bool = False) -> None:
        lines = [_("Later entries would no longer stand. Also amend, void or keep each of them:")]
        for cause in preview.causes:
            lines.append(f"  #{cause.entry}  {cause.reason}")
            if following := [each.entry for each in preview.following(cause.entry)]:
                lines.append(
                    "      " + _("Blocked only because of that: {entries}.", entries=_listed(following))
                )
        if preview.kept and not kept_already:
            lines.append(preview.if_all_is_kept)
            lines += [f"  #{each.entry}  {each.reason}" for each in preview.also_kept]
        rolled = [f"{die.purpose.label} {die.face}" for die in preview.dice if die.source is Thrower.APP]
        if rolled:
            lines.append(
                _(
                    "The program had already rolled: {dice}. Send it again with the same faces.",
                    dice=", ".join(rolled),
                )
            )
        how = {preview.if_all_is_kept: f"{preview.if_all_is_kept} {_('For that, add keep_all.')}"}
        super().__init__("\n".join(how.get(line, line) for line in lines), plain="\n".join(lines))
        self.preview = preview


def _listed(entries: Sequence[int]) -> str:
    return ", ".join(f"#{number}" for number in entries)


def receipt(entry: int, do: str, events: Sequence[Event], world: World, *, totals: bool) -> Receipt:
    """With `totals`, `world` is the campaign right after the events, and running totals are told."""
    narrator = Narrator(world.name, _balances_before(events, world) if totals else None)
    raised = [(e.fact.question, e.originator_id) for e in events if type(e.fact) is QuestionRaised]
    lines = narrator.tell(without_idle_rulings(events, lambda _event: world) if totals else events)
    turn = next((e.fact.turn for e in events if type(e.fact) is BattleBegan and do == "battle"), None)
    return Receipt(
        entry=entry,
        do=do,
        lines=(*lines, *([_("It is a game of turn {n}.", n=turn)] if turn else ())),
        turn=turn,
        dice=rolls(events, narrator),
        owed=tuple(
            describe(question, warband, world.name)
            for question, warband in raised
            if world.get(warband) and question.id in world.warband(warband).owed
        ),
        irregular=any(type(event.fact) is RuleWaived for event in events),
    )


def without_settled(told: Receipt, world: World) -> Receipt:
    """Leaves out the questions that a later command of the same script has answered."""
    settled = [
        owed_in_words(each.prompt)
        for each in told.owed
        if not world.get(each.warband_id) or each.id not in world.warband(each.warband_id).owed
    ]
    if not settled:
        return told
    return evolve(
        told, lines=tuple(line for line in told.lines if line not in settled) or (answered_since(),)
    )


def _balances_before(events: Sequence[Event], world: World) -> dict[tuple[str, str], int]:
    balances: dict[tuple[str, str], int] = {}
    for event in events:
        if isinstance(event.fact, GoldMoved | LuckMoved):
            of = "gold" if type(event.fact) is GoldMoved else "luck"
            after = balances.get((event.originator_id, of), getattr(world.warband(event.originator_id), of))
            balances[event.originator_id, of] = after - event.fact.change
    return balances
