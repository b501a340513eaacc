"""What `verify` prints."""

from typing import TYPE_CHECKING

from exports.terminal.layout import hanging
from ledger.text.language import _

if TYPE_CHECKING:
    from projections.record.verification import Verification


def verification_as_text(verification: "Verification") -> str:
    lines = [verification.message]
    for correction in verification.corrections:
        lines.append(hanging(f"#{correction.entry} ", [correction.text, correction.remark]))
        for changed in correction.changed:
            for label, told in ((_("Before"), changed.was), (_("After"), changed.now)):
                if told:
                    lines.append(hanging(f"    #{changed.entry} {label}: ", list(told)))
    return "\n".join([*lines, verification.checkpoint])
