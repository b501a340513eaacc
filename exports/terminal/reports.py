"""The log, statements, differences and open questions for the terminal."""

from collections.abc import Sequence

from click import style

from exports.terminal.layout import bold, columns, dim, hanging
from ledger.text.language import _, written
from projections.record.log import LogEntry, LogVersion
from projections.warband.candidates import CandidateLine, Recruiting, gift_in_words
from projections.warband.differences import Change, Difference
from projections.warband.owed import Owed
from projections.warband.statements import Statement, Succession


def numbered(entry: int, lines: Sequence[str]) -> str:
    return hanging(bold(f"#{entry}".ljust(4) + " "), lines)


def log_as_text(entries: Sequence[LogEntry]) -> str:
    parts, day = [], None
    for entry in entries:
        if entry.day != day:
            day = entry.day
            parts.append(style(f"\n{written(day)}", fg="cyan"))
        parts.append(numbered(entry.entry, [*entry.lines, *entry.remarks]))
        parts += [_version(version) for version in entry.versions]
    return "\n".join(parts).replace("\n", "", 1) or _("No entries found.")


def _version(version: LogVersion) -> str:
    return dim(hanging(" " * 7, [version.heading]) + "\n" + hanging(" " * 9, version.lines))


def statement_as_text(statement: Statement) -> str:
    figures = [
        [f"#{line.entry}", written(line.day), f"{line.change:+}", str(line.balance)]
        for line in statement.lines
    ]
    leads = columns([*figures, ["", "", "", str(statement.total)]], right={2, 3})
    rows = []
    for lead, line in zip(leads, statement.lines, strict=False):
        rows.append(hanging(lead + "  ", [f"{line.reason} [{line.tag}]", *line.grounds, *line.marks]))
    title = f"{statement.warband}: {_('Gold') if statement.of == 'gold' else _('Luck')}"
    return "\n".join([bold(title), *rows, bold(f"{leads[-1]}  {_('in all')}")])


def succession_as_text(succession: Succession) -> str:
    title = f"{succession.warband}: {succession.captain or _('the succession is open')}"
    return "\n".join(
        [bold(title), *(numbered(line.entry, [line.reason, *line.marks]) for line in succession.lines)]
    )


def changes_as_text(changes: Sequence[Change], heading: Sequence[str] = ()) -> list[str]:
    rows = [
        [change.label, change.shown(change.before), "->", bold(change.shown(change.after))]
        for change in changes
    ]
    return ["  " + row for row in columns([list(map(dim, heading)), *rows] if heading else rows)]


def difference_as_text(difference: Difference) -> str:
    lines = changes_as_text(difference.changes) or [_("Nothing differs.")]
    if difference.entries:
        lines.append(
            hanging(_("Through the entries:") + " ", [", ".join(f"#{n}" for n in difference.entries)])
        )
    return "\n".join([bold(difference.warband), *lines])


def owed_as_text(owed: Sequence[Owed]) -> str:
    if not owed:
        return _("Nothing is owed.")
    parts = []
    for warband in dict.fromkeys(question.warband for question in owed):
        parts.append(bold(warband))
        for question in (question for question in owed if question.warband == warband):
            options = (
                [_("Options: {options}", options=", ".join(question.options))] if question.options else []
            )
            parts.append(
                hanging(f"  #{question.entry}  ", [question.in_full, *options, *how_to_answer(question)])
            )
    return "\n".join(parts)


def how_to_answer(question: Owed) -> list[str]:
    flag = f"--dice {question.need}=N" if question.sides else f"--{question.need.replace('_', '-')} ..."
    return [] if question.waits else [f"keelbook answer --question {question.id} {flag}"]


def recruiting_as_text(view: Recruiting) -> str:
    lines = [bold(_("Candidates for {warband}, turn {turn}", warband=view.warband, turn=view.turn))]
    lines += [_candidate(man) for man in view.candidates] or [_("There are no candidates yet.")]
    if view.recruiter:
        lines.append(hanging("", [_rerolls(view)]))
    return "\n".join(lines)


def _candidate(man: CandidateLine) -> str:
    lists = f"{man.primary.label} / {man.secondary.label}"
    parts = [man.rank.label, lists, gift_in_words(man.has_ability, man.ability)]
    if man.house_price and not man.hired_as:
        parts.append(f"{_('Price')}: {man.price} ({_('house rule')})")
    if man.hired_as:
        parts.append(_("hired as {name}", name=man.hired_as))
    return hanging(f"{man.number}. ", [", ".join(parts)])


def _rerolls(view: Recruiting) -> str:
    if view.recruiter_off:
        return _("No rerolls: {why}.", why=view.recruiter_off.label)
    if view.rerolls is None:
        return _("The Recruiter's die is not rolled yet.")
    return _("Rerolls left: {left} of {n}.", left=view.rerolls_left, n=view.rerolls)
