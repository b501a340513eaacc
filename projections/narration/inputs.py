"""Unused inputs in words."""

from ledger.events import Event
from ledger.model.inputs import InputUnused
from ledger.text.language import _
from projections.narration.narrator import Narrator, tells


def unused_in_words(fact: InputUnused) -> str:
    what = f"{fact.input.label} ({fact.die.label})" if fact.die else fact.input.label
    return _("Not used: {what}, as {why}.", what=what, why=fact.why.label)


@tells(InputUnused)
def input_unused(fact: InputUnused, event: Event, narrator: Narrator) -> str:
    return unused_in_words(fact)
