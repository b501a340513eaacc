"""Keeping the roster: names, notes, posts, absences, lasting injuries, dismissal and retirement."""

from commands.engine.fields import Amount, Games, Label, Name, NewName, Reason, Text, ask, at_field
from commands.engine.parties import AtTheTable, EitherSide, Owner, Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.aftermath.injury_figures import LASTING, LOWERS
from commands.rules.market.holdings import check_ship_name_is_free, pick_ship
from commands.rules.recruiting.ranks import check_name_is_free
from commands.rules.warband.bounds import is_fully_restored, maim
from commands.rules.warband.founding import outsider_called
from commands.rules.warband.gold import pay
from commands.rules.warband.naming import check_warband_name_is_free, list_warband
from commands.rules.warband.succession import leave
from ledger.errors import InvalidInput, Refused
from ledger.model.fleet import ShipAltered
from ledger.model.mends import Mend
from ledger.model.officer import LastingInjury
from ledger.model.roster import (
    AbsenceSet,
    InjuryCured,
    Noted,
    OfficerDismissed,
    PostAssigned,
    Renamed,
    WarbandRetired,
)
from ledger.model.vocabulary import Characteristic, Post, Source
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.warband.readiness import DECIDE_WHO_CAN_FIGHT

OFFICER = N_("The officer.")


@command(
    "rename",
    N_("Rename a warband, an officer or a ship. Its history follows."),
    {"officer": "Pike", "name": "Doctor Pike"},
)
class Rename(Command):
    name: NewName = ask(N_("The new name."))
    warband: Name | None = ask(N_("The warband."), None)
    officer: Name | None = ask(OFFICER, None)
    ship: Name | None = ask(N_("The warband's ship."), None)

    def parties(self) -> Parties:
        return Owner(self.warband, self.officer)

    @at_field("name")
    def carry_out(self, run: Run) -> None:
        if self.officer and not self.ship:
            officer = run.about_officer(self.officer)
            if fold(officer.name) != fold(self.name):
                check_name_is_free(run, officer.warband, self.name)
            run.emit(officer.id, Renamed(self.name, officer.name))
            return
        if self.officer or not self.warband:
            raise InvalidInput(_("Name what to rename: an officer, a warband, or a warband and its ship."))
        warband = run.names.warband(self.warband)
        if self.ship or not (warband.retired_in and run.mended(Mend.LEAGUE_RULES)):
            run.check_playing(warband)
        run.about(warband.id, warband.id)
        if self.ship:
            ship = pick_ship(run, warband.id, self.ship)
            if fold(ship.name) != fold(self.name):
                check_ship_name_is_free(run, warband.id, self.name)
            run.emit(warband.id, ShipAltered(ship.id, ship.name, name=self.name))
            return
        if fold(warband.name) != fold(self.name):
            check_warband_name_is_free(run, self.name)
        if outsider_called(run, self.name):
            raise Refused(_("There is already a warband called {name}.", name=quoted(self.name)))
        run.emit(warband.id, Renamed(self.name, warband.name))
        list_warband(run, warband.id, self.name)


@command(
    "note",
    N_("Write a note on an officer, a battle or a warband."),
    {"officer": "Pike", "text": "afraid of gulls"},
)
class Note(Command):
    text: Text = ask(N_("The note. It replaces the last one on the sheet; the log keeps both."))
    officer: Name | None = ask(OFFICER, None)
    battle: Name | None = ask(N_("The battle."), None)
    warband: Name | None = ask(N_("The warband."), None)

    def parties(self) -> Parties:
        if self.battle and not self.officer:
            return AtTheTable(for_any_warband=True)
        return Owner(self.warband, self.officer)

    def carry_out(self, run: Run) -> None:
        warband = run.names.warband(self.warband).id if self.warband else None
        if self.officer:  # The dead may have an epitaph.
            officer = run.names.officer(self.officer, [warband] if warband else [])
            run.about(officer.id, officer.warband)
        elif subject := run.names.battle(self.battle).id if self.battle else warband:
            run.about(subject, warband)
        else:
            raise InvalidInput(_("Name an officer, a battle or a warband."))
        run.emit(run.subject, Noted(self.text))


@command(
    "post", N_("Give an officer a post on board, or take it away."), {"officer": "Pike", "post": "boatswain"}
)
class Appoint(Command):
    officer: Name = ask(OFFICER)
    post: Label | None = ask(N_("The post; leave it out to free him of his."), None)

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        post = str(Post.named(self.post) or self.post) if self.post else None
        run.emit(run.about_officer(self.officer).id, PostAssigned(post))


@command(
    "absent",
    N_("An officer must miss games for a reason other than wounds."),
    {"officer": "Pike", "games": 1, "reason": "in gaol ashore"},
)
class Absent(Command):
    officer: Name = ask(OFFICER)
    games: Games = ask(N_("How many games; 0 brings him back."))
    reason: Reason | None = ask(N_("Why."), None)

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        run.emit(run.about_officer(self.officer).id, AbsenceSet(self.games, self.reason))


@command(
    "scar",
    N_("Record a lasting injury from your book's tables."),
    {"officer": "Hale", "lasting": "lost eye", "lowers": "shooting"},
)
class Scar(Command):
    officer: Name = ask(OFFICER)
    lasting: Label = ask(LASTING)
    lowers: Characteristic | None = ask(LOWERS, None)

    def parties(self) -> Parties:
        return EitherSide(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        maim(run, run.about_officer(self.officer).id, LastingInjury(self.lasting, self.lowers))


@command(
    "cure",
    N_("Cure one lasting injury, or shorten a recovery."),
    {"officer": "Hale", "lasting": "lost eye", "price": 10},
)
class Cure(Command):
    officer: Name = ask(OFFICER)
    lasting: Label | None = ask(N_("The lasting injury that is cured."), None)
    games: Games = ask(N_("Games that he no longer has to miss."), 0)
    price: Amount = ask(N_("What the cure costs."), 0)

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    @at_field(purse="price")
    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        if not (self.lasting or self.games):
            raise InvalidInput(
                _("Give lasting, games or both."),
                path=("lasting",),
                plain=_("Choose a lasting injury to cure, a number of games, or both."),
            )
        injury = next(
            (each for each in officer.injuries if fold(each.name) == fold(self.lasting or "")), None
        )
        with at_field("lasting"):
            if self.lasting and not injury:
                hint = did_you_mean(self.lasting, (each.name for each in officer.injuries))
                raise Refused(
                    _(
                        "{name} has no lasting injury {injury}.",
                        name=officer.name,
                        injury=quoted(self.lasting),
                    )
                    + hint
                )
        with at_field("games"):
            if self.games > officer.misses:
                raise Refused(
                    _(
                        "The games that {name} must miss through wounds number only {n}.",
                        name=officer.name,
                        n=officer.misses,
                    )
                )
        run.emit(officer.id, InjuryCured(injury, self.games, is_fully_restored(run, officer.id, injury)))
        if self.price:
            pay(run, officer.warband, self.price, "cure", Source.BOOK, subject=officer.id)


@command(
    "dismiss",
    N_("Dismiss an officer. Nothing is refunded, and his gear goes to the hold."),
    {"officer": "Pike"},
)
class Dismiss(Command):
    officer: Name = ask(OFFICER)

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    @at_field("officer")
    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        run.wait_for(run.questions(officer.warband, officer.id, *DECIDE_WHO_CAN_FIGHT))
        leave(run, officer, OfficerDismissed())


@command("retire", N_("A warband leaves the campaign. Its history stays."), {"warband": "Sea Hounds"})
class Retire(Command):
    warband: Name = ask(N_("The warband."))

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband)
        held = [
            *warband.prisoners,
            *(officer.id for officer in run.world.serving(warband.id) if officer.captor),
        ]
        if held:
            names = ", ".join(map(run.world.name, held))
            raise Refused(_("Settle the prisoners on both sides first: {names}.", names=names))
        run.wait_for(run.questions(warband.id))
        run.emit(warband.id, WarbandRetired())
