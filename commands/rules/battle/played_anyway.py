"""A man whom a change to the past would take out of a game that he is known to have played."""

from collections.abc import Iterable

from commands.engine.run import Run
from ledger.model.officer import Officer
from ledger.model.vocabulary import Status
from ledger.text.language import _


def played_anyway(run: Run, men: Iterable[Officer]) -> list[Officer]:
    """Those of `men` who are not fit, and stay on the table by a waiver. They serve no missed game there.

    A battle lists every fit man unasked, so that alone does not show that he played.
    """
    kept = []
    for man in men:
        if man.status is Status.FIT:
            continue
        label, before = f"played/{man.id}", run.precedent
        witness = before.saw_him_play(man.id)
        if not (witness or (before.step and label in before.step.names)):
            continue
        message = _(
            "{name} would now miss this game ({why}), but the record shows that he played in it. "
            "If it is kept, he played, and still has any game to miss.",
            name=man.name,
            why=man.status.label,
        )
        if witness:
            message += " " + _("See entry {n}.", n=witness)
        run.forbid("A9", message)
        run.names.bound[label] = man.id
        kept.append(man)
    return kept
