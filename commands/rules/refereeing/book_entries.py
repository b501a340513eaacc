"""Writing in the club's book. A figure never reprices an earlier entry."""

from typing import Annotated, Any

from commands.engine.fields import Reads, Text, ask, list_of, missing
from commands.engine.parties import Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.inputs.book_figures import read_figures, read_key
from commands.rules.refereeing.book_checks import check_together, idle_rows
from commands.rules.refereeing.house_terms import settle_house_terms
from commands.rules.warband.tallies import settle_tallies
from ledger.errors import InvalidInput
from ledger.model.campaign import FigureRecorded
from ledger.model.mends import Mend
from ledger.streams import CAMPAIGN
from ledger.text.language import N_, _
from ledger.text.spelling import fold, quoted
from projections.book.keys import spelt_key, stored_key


def _one_object_each(given: Any) -> tuple[dict[str, Any], ...]:
    return tuple({key: value} for key, value in read_figures(given).items())


def _stored_keys(given: Any) -> tuple[str, ...]:
    return tuple(stored_key(read_key(typed)[0]) for typed in list_of(Text, or_one=True).read(given))


@command(
    "remember",
    N_("Write figures of the base rulebook in the club's book, or strike them out."),
    {"figures": ["founding.gold=300"]},
)
class Remember(Command):
    # A list, so that the verb's flag can be repeated.
    figures: Annotated[tuple[Any, ...], Reads(_one_object_each)] = ask(
        N_("Figures as key=value. 'keelbook book' lists the keys."), ()
    )
    forget: Annotated[tuple[str, ...], Reads(_stored_keys)] = ask(N_("The keys to make blank again."), ())

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        if not self.figures and not self.forget:
            raise missing(self, "figures")
        typed = {key: value for figure in self.figures for key, value in figure.items()}
        figures = {stored_key(key): value for key, value in typed.items()}
        spelt = {stored_key(key): key.partition(".")[2].rpartition(".")[0] for key in typed.keys() - figures}
        given = set(map(fold, figures))
        if both := [key for key in self.forget if fold(key) in given]:
            raise InvalidInput(_("The key {key} is both given and forgotten.", key=quoted(both[0])))
        run.about(CAMPAIGN, None)
        wanted = settle_tallies(run, figures | dict.fromkeys(self.forget))
        wanted = settle_house_terms(run.world.campaign, wanted)
        book = {key: value for key, value in (run.world.campaign.book | wanted).items() if value is not None}
        check_together(book, wanted)
        known = run.world.campaign.spellings
        respelt = {
            stored_key(key) for key in typed.keys() - figures if spelt_key(stored_key(key), known) != key
        }
        changed = [key for key in wanted if run.world.campaign.book.get(key) != wanted[key] or key in respelt]
        # An entry needs an event, and a refusal would block a correction that makes this entry redundant.
        for key in changed or wanted:
            run.emit(CAMPAIGN, FigureRecorded(key, wanted[key], spelt.get(key)))
        if run.mended(Mend.LEAGUE_RULES):
            for idle in idle_rows(book, wanted):
                run.emit(CAMPAIGN, idle)
