"""Why a figure that was given does not count."""

from ledger.events import Event
from ledger.model.idle_figures import InjuryFiguresUnused, InjuryRowIdle
from ledger.model.officer import row_number
from ledger.text.language import _, ngettext
from projections.battle.injury_table import result_of, row_key
from projections.book.house import row_title
from projections.book.view import key_in_words
from projections.narration.narrator import Narrator, tells


@tells(InjuryFiguresUnused)
def injury_figures_unused(fact: InjuryFiguresUnused, event: Event, narrator: Narrator) -> str:
    given = [
        fact.outcome.label if fact.outcome else None,
        None if fact.misses is None else ngettext("{n} game to miss", "{n} games to miss", fact.misses),
        fact.lasting,
        fact.captor and _("capture by {captor}", captor=narrator.name(fact.captor)),
    ]
    figures, final = ", ".join(filter(None, given)), row_number(fact.final)
    if fact.row == fact.final:
        return _("Not used, since result {final} ended otherwise: {figures}.", final=final, figures=figures)
    return _(
        "Not used, since it was given for result {row} and the final one is {final}: {figures}.",
        row=row_number(fact.row),
        final=final,
        figures=figures,
    )


@tells(InjuryRowIdle)
def injury_row_idle(fact: InjuryRowIdle, event: Event, narrator: Narrator) -> str:
    row = row_title(row_key(fact.row))
    if fact.fate is None:
        return _(
            "{row}: this will not count until result {n} leads to a further table.",
            row=row,
            n=result_of(fact.row),
        )
    figures = "; ".join(map(key_in_words, fact.keys))
    return _(
        "{row} means {fate}, so this will not count: {figures}.",
        row=row,
        fate=fact.fate.label,
        figures=figures,
    )
