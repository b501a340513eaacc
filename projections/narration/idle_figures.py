"""Why a figure of the book does not count."""

from ledger.events import Event
from ledger.model.idle_figures import InjuryRowIdle
from ledger.text.language import _
from projections.battle.injury_table import result_of, row_key
from projections.book.house import row_title
from projections.book.view import key_in_words
from projections.narration.narrator import Narrator, tells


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
