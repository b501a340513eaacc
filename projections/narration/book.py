"""Changes to the club's book in words, and why a figure of it does not count."""

from ledger.events import Event
from ledger.model.campaign import FigureRecorded
from ledger.model.inputs import InjuryRowIdle
from ledger.model.vocabulary import Ability
from ledger.text.language import _
from projections.battle.injury_table import result_of, row_key
from projections.book.house import departs, row_title, rule_in_words
from projections.book.keys import RESCORING, is_passage, spelt_key
from projections.book.view import key_in_words, value_in_words
from projections.narration.narrator import Narrator, tells


@tells(FigureRecorded)
def figure_recorded(fact: FigureRecorded, event: Event, narrator: Narrator) -> str:
    if is_passage(fact.key):
        return _passage(fact)
    rescores = fact.key.partition(".")[0] in RESCORING
    return f"{_written(fact)} {_('It counts for past games too.')}" if rescores else _written(fact)


def _passage(fact: FigureRecorded) -> str:
    """Without its text, since the log goes to readers whom the supplement must not reach."""
    rule = fact.key.partition(".")[2]
    rule = next((each.label for each in Ability if each == rule), rule)
    if fact.value is None:
        return _("The supplement's passage is removed: {rule}.", rule=rule)
    return _("The supplement's passage is pasted: {rule}.", rule=rule)


def _written(fact: FigureRecorded) -> str:
    if fact.value is None:
        return _("Struck from the club's book: {key}.", key=key_in_words(fact.key))
    if departs(fact.key, fact.value):
        return _("House rule: {rule}", rule=rule_in_words(fact.key, fact.value))
    value = value_in_words(fact.key, fact.value).removesuffix(".")  # A text may bring its own full stop.
    key = key_in_words(spelt_key(fact.key, fact.spellings))
    return _("Written in the club's book: {key} = {value}.", key=key, value=value)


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
