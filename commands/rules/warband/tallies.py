"""Moving a tally. Only the club's book starts one, so that a slip of the finger cannot."""

from collections.abc import Collection
from typing import Any

from commands.engine.fields import Label, Name, Reason, Signed, ask, at_field, missing
from commands.engine.parties import EitherSide, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.errors import InvalidInput, Refused
from ledger.model.league import Counted, TallyMoved, tally_title
from ledger.model.officer import Officer
from ledger.model.warband import Warband
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.league.tallies import is_tally_key, tally_kinds, tally_spelling


@command(
    "tally",
    N_("Move one of the club's own tallies, such as ports held or kills."),
    {"name": "kills", "officer": "Hale", "change": 2},
)
class MoveTally(Command):
    name: Label = ask(N_("The tally, as the club's book names it."))
    warband: Name | None = ask(N_("The warband."), None)
    officer: Name | None = ask(N_("The officer, if the tally is kept for each officer."), None)
    change: Signed = ask(N_("How many to add; a negative number takes away."), 1)
    reason: Reason | None = ask(N_("Why."), None)

    def parties(self) -> Parties:
        return EitherSide(self.warband, self.officer)

    def carry_out(self, run: Run) -> None:
        name = tally_spelling(run.world, self.name)
        holder = self._holder(run)
        # A count that the book no longer provides for can still be brought to zero.
        if not (holder and name in holder.tallies and self.change < 0):
            self._check_kind(run, name)
        assert holder
        if not self.change:
            raise InvalidInput(_("A change of 0 would move nothing."), path=("change",))
        count = holder.tallies.get(name, 0)
        if count + self.change < 0:
            message = _(
                "{name} has {count} in the tally “{tally}”, so {n} cannot be taken away.",
                name=holder.name,
                count=count,
                tally=tally_title(name),
                n=-self.change,
            )
            with at_field("change"):
                raise Refused(message)
        run.emit(holder.id, TallyMoved(name, self.change, self.reason))

    def _holder(self, run: Run) -> Warband | Officer | None:
        if not self.officer:
            return run.about_warband(self.warband) if self.warband else None
        # A man who fell in the battle keeps what he did in it.
        named = run.names.warband(self.warband) if self.warband else None
        officer = run.names.officer(self.officer, [named.id] if named else [])
        if named and named.id != officer.warband:
            said = _("{name} does not belong to {warband}.", name=officer.name, warband=named.name)
            raise InvalidInput(said, path=("officer",))
        run.check_playing(run.world.warband(officer.warband))
        run.about(officer.id, officer.warband)
        return officer

    def _check_kind(self, run: Run, name: str) -> None:
        kinds = tally_kinds(run.world.campaign.book)
        if name not in kinds:
            raise no_such_tally(self.name, kinds)
        if kinds[name].of is Counted.OFFICER and not self.officer:
            error = missing(self, "officer")
            error.plain = _("Choose the officer whose tally it is.")
            raise error
        if kinds[name].of is Counted.WARBAND and self.officer:
            said = _(
                "The tally “{tally}” is kept for the warband, not for an officer.", tally=tally_title(name)
            )
            raise InvalidInput(said, path=("officer",))
        if not (self.officer or self.warband):
            raise missing(self, "warband")


def no_such_tally(typed: str, known: Collection[str]) -> InvalidInput:
    said = _("The club's book has no tally {name}.", name=quoted(typed))
    if hint := did_you_mean(typed, known):
        return InvalidInput(said + hint, path=("name",))
    if known:
        said += " " + _("It has: {names}.", names=", ".join(known))
    how = _("To start one, remember tallies.NAME.of=warband or tallies.NAME.of=officer.")
    plain = _("The referee can start one in the club's book.")
    return InvalidInput(f"{said} {how}", path=("name",), plain=f"{said} {plain}")


def settle_tallies(run: Run, figures: dict[str, Any]) -> dict[str, Any]:
    """The figures to write in the book, with one spelling for each tally."""
    spelt: dict[str, str] = {}

    def respelt(key: str) -> str:
        name, _dot, column = key.partition(".")[2].rpartition(".")
        return f"tallies.{spelt.setdefault(fold(name), tally_spelling(run.world, name))}.{column}"

    return {respelt(key) if is_tally_key(key) else key: value for key, value in figures.items()}


def bring_tally(run: Run, holder: str, typed: str, count: int) -> None:
    """From a roster. One that the book lacks is kept on the sheet, and the receipt says so."""
    name = tally_spelling(run.world, typed)
    if count:
        run.emit(holder, TallyMoved(name, count, unlisted=name not in tally_kinds(run.world.campaign.book)))
