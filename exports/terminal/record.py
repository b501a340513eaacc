"""What `audit` and `verify` print."""

from typing import TYPE_CHECKING

from exports.terminal.layout import bold, columns, dim, hanging
from exports.terminal.reports import numbered
from ledger.text.language import _, ngettext
from projections.record.audit import Audit, Author, Oddity, Tally


def audit_as_text(audit: Audit) -> str:
    parts = [_author(author) for author in audit.authors] or [_("Nothing is recorded.")]
    if audit.dice:
        heading = [_("Warband"), _("Entered by"), _("Rolled"), *"123456", _("Usual")]
        header, *rows = columns([heading, *map(_tally, audit.dice)], right=range(3, 10))
        parts += ["\n".join([bold(_("Dice by face")), dim(header), *rows]), hanging("", [audit.note])]
    return "\n\n".join(parts)


def _author(author: Author) -> str:
    lines = [f"{bold(author.signed)}: {ngettext('{n} entry', '{n} entries', author.entries)}"]
    late = [f"#{finding.entry}" for finding in author.findings if finding.kind is Oddity.BACK_DATED]
    for finding in author.findings:
        if finding.kind is not Oddity.BACK_DATED:
            lines.append(numbered(finding.entry, [f"[{finding.kind.label}] {finding.text}"]))
    if late:
        lines.append(hanging(_("Entered after the day played:") + " ", [", ".join(late)]))
    return "\n".join(lines)


def _tally(tally: Tally) -> list[str]:
    counts = [*map(str, tally.faces), *[""] * (6 - tally.sides)]
    source = f"d{tally.sides} {tally.source.label}"
    return [tally.warband or "-", tally.signed or "-", source, *counts, "{}-{}".format(*tally.usual)]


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
