"""What a prompt and a page both need in order to put an open question."""

from attrs import evolve

from keelbook.typed import command_fields
from ledger.model.dice import Purpose
from projections.warband.owed import Owed


def labelled_options(owed: Owed) -> list[tuple[str, str]]:
    if not owed.options:
        return []
    field = command_fields("answer")[owed.need]
    terms = map(field.kind.stored, owed.options) if field.is_open else field.choices
    labels = {term.value: term.label for term in terms}
    return [(option, labels.get(option, option)) for option in owed.options]


def with_options_in_words(owed: Owed) -> Owed:
    """The id stays beside a label that differs from it, being shorter to type."""
    options = labelled_options(owed)
    return evolve(
        owed, options=tuple(label if label.startswith(key) else f"{label} ({key})" for key, label in options)
    )


def left_to_the_player(owed: Owed) -> list[str]:
    """The dice that "roll for me" must not go on to: treatment is his to decline (A4)."""
    return [Purpose.SURGEON.value] if owed.procedure == "injury" and owed.need != Purpose.SURGEON else []
