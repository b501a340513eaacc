"""Changes to the club's book in words."""

from ledger.events import Event
from ledger.model.campaign import FigureRecorded
from ledger.text.language import _
from projections.book.house import departs
from projections.book.keys import RESCORING, spelt_key
from projections.book.view import key_in_words, value_in_words
from projections.narration.narrator import Narrator, tells


@tells(FigureRecorded)
def figure_recorded(fact: FigureRecorded, event: Event, narrator: Narrator) -> str:
    rescores = fact.key.partition(".")[0] in RESCORING
    return f"{_written(fact)} {_('It counts for past games too.')}" if rescores else _written(fact)


def _written(fact: FigureRecorded) -> str:
    if fact.value is None:
        return _("Struck from the club's book: {key}.", key=key_in_words(fact.key))
    value = value_in_words(fact.key, fact.value).removesuffix(".")  # A text may bring its own full stop.
    if departs(fact.key, fact.value):
        return _("A house rule, the club's own: {key} = {value}.", key=key_in_words(fact.key), value=value)
    key = key_in_words(spelt_key(fact.key, fact.spellings))
    return _("Written in the club's book: {key} = {value}.", key=key, value=value)
