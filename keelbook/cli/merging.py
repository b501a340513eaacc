"""merge: take in what another copy of the campaign holds."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from commands.inputs.text_file import as_text
from commands.letters.text import LONGEST_TEXT, too_long
from commands.merging.views import Choice, Merge, MergeInQuestion, MergeQuestion
from exports.terminal.layout import bold, hanging
from exports.terminal.reports import numbered
from keelbook.cli.applying import expect_option, preview_as_text, report
from keelbook.cli.prompts import agrees, choose
from keelbook.cli.shared import dry_run_option, format_option, open_campaign, read_input, say, show
from keelbook.other_copy import letters_in
from ledger.errors import Refused
from ledger.text.language import N_, _, written
from ledger.text.spelling import quoted, signature

_MERGED = N_("Merged in #{n}. Merge this file into the other copy, or give it in its place.")
_TAKEN = N_("Taken in #{n}.")


def _decisions(_context: click.Context, _option: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    if not all("=" in each for each in given):
        raise click.BadParameter(_("Write it as QUESTION=CHOICE, such as game-12=ours."))
    return {key: choice.lower() for key, _sign, choice in (each.rpartition("=") for each in given)}


@click.command(
    "merge",
    help=N_("Take in what another copy of this campaign holds, from its file, archive or letters."),
    epilog="keelbook merge home.keelbook --dry-run",
)
@click.argument("other", type=click.Path(path_type=Path, allow_dash=True))
@dry_run_option
@click.option(
    "--decide",
    multiple=True,
    metavar="QUESTION=CHOICE",
    callback=_decisions,
    help=N_("The answer to one question of the merge."),
)
@click.option(
    "--prefer",
    multiple=True,
    type=click.Choice([each.value for each in Choice], case_sensitive=False),
    help=N_("The answer to every other question that allows it."),
)
@click.option("--decline", "reason", metavar="REASON", help=N_("Turn the letters down, and store why."))
@click.option("--by", help=N_("Who enters it."))
@expect_option
@format_option
def merge_command(
    other: Path,
    dry_run: bool,
    decide: dict[str, str],
    prefer: tuple[str, ...],
    reason: str | None,
    by: str | None,
    expect: str | None,
    form: str,
) -> None:
    campaign = open_campaign()
    text = _piped() if str(other) == "-" else letters_in(other)
    if reason is not None:
        if text is None:
            raise click.UsageError(_("Only letters can be declined."))
        report(
            lambda: campaign.decline_letters(text, reason, by=by, dry_run=dry_run, expect=expect),
            dry_run,
            form,
        )
        return
    take = partial(campaign.merge, other) if text is None else partial(campaign.take_letters, text)
    merge = partial(take, decide=decide, prefer=prefer, by=by, expect=expect or campaign.checkpoint())
    interactive = sys.stdin.isatty() and form == "text"
    try:
        merged = merge(dry_run=dry_run or interactive)
    except MergeInQuestion as refusal:
        merged = refusal.merge
    if interactive and merged.entries:
        click.echo(_arrivals(merged))
        while merged.questions:
            decide |= {question.id: _ask(question) for question in merged.questions}
            merged = merge(dry_run=True)
        click.echo(_effects(merged))
        if not dry_run:
            if not agrees(_("Merge it?")):
                raise Refused(_("Nothing was merged."))
            merged = merge()
        elif decide:
            say(" ".join(f"--decide {key}={choice}" for key, choice in decide.items()))
    else:
        show(merged, form, _as_text)
    if merged.questions:
        raise Refused(_ways_out(merged.questions))
    if merged.entry and form == "text":
        click.echo(_(_MERGED if text is None else _TAKEN, n=merged.entry))
    elif dry_run:
        say(_("Dry run: nothing was rolled or stored."))


def _piped() -> str:
    if len(content := read_input("-", LONGEST_TEXT)) > LONGEST_TEXT:
        raise too_long()
    return as_text(content)


def _ask(question: MergeQuestion) -> str:
    options = [(choice.value, choice.label) for choice in question.choices]
    say(_question_as_text(question))
    return choose(_("Your decision"), options)


def _as_text(merge: Merge) -> str:
    if not merge.entries:
        return _("{other} holds nothing that this copy lacks.", other=merge.other)
    return "\n".join(
        filter(None, [_arrivals(merge), _effects(merge), *map(_question_as_text, merge.questions)])
    )


def _arrivals(merge: Merge) -> str:
    heading = bold(_("New from {other}, as it tells them:", other=merge.other))
    told = (
        numbered(each.entry, [" ".join(filter(None, (written(each.day), signature(each.by)))), *each.lines])
        for each in merge.entries
    )
    return "\n".join([heading, *told])


def _effects(merge: Merge) -> str:
    said = [*merge.notes, *(f"{each.id}: {each.answer.label}" for each in merge.decided if each.answer)]
    said += [_("This merge has no question {id}.", id=quoted(key)) for key in merge.unasked]
    figures = [preview_as_text(merge.preview, what_if=False)] if merge.preview else []
    return "\n".join([*(hanging("  ! ", [line]) for line in said), *figures])


def _question_as_text(question: MergeQuestion) -> str:
    sides = (_("here:"), question.ours), (_("there:"), question.theirs)
    told = (hanging(f"  {label:<8}", lines) for label, lines in sides if lines)
    return "\n".join([bold(hanging(f"{question.id}  ", [question.prompt])), *told])


def _ways_out(questions: Sequence[MergeQuestion]) -> str:
    ways = [
        f"  --decide {question.id}={choice.value:<7} {choice.label}"
        for question in questions
        for choice in question.choices
    ]
    offered = [each for each in Choice if any(each in question.choices for question in questions)]
    return "\n".join(
        [
            _("Nothing was merged. For each question, add one of its options to the command:"),
            *ways,
            _("Or answer all that allow it at once: {option}", option=f"--prefer {'|'.join(offered)}"),
        ]
    )
