"""What `verify` prints."""

from typing import TYPE_CHECKING

from exports.terminal.layout import bold, hanging
from ledger.text.language import _

if TYPE_CHECKING:
    from projections.record.verification import Verification


def verification_as_text(verification: "Verification") -> str:
    return "\n".join([*_lines(verification), verification.checkpoint])


def verifications_as_text(answers: dict[str, "Verification"]) -> str:
    """Each answer under its code, and last the file's own checkpoint."""
    told = ["\n".join([bold(code), *_lines(answer)]) for code, answer in answers.items()]
    now = next(iter(answers.values())).checkpoint
    return "\n\n".join([*told, f"{_('The checkpoint now:')}\n{now}"])


def _lines(verification: "Verification") -> list[str]:
    lines = [verification.message]
    for correction in verification.corrections:
        lines.append(hanging(f"#{correction.entry} ", [correction.text, correction.remark]))
        for changed in correction.changed:
            for label, told in ((_("Before"), changed.was), (_("After"), changed.now)):
                if told:
                    lines.append(hanging(f"    #{changed.entry} {label}: ", list(told)))
    return lines
