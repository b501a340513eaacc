"""apply, and how receipts are printed."""

from collections.abc import Callable, Sequence

import click

from commands.engine.receipts import Blocked, Preview, Receipt
from commands.inputs.script import LARGEST_SCRIPT
from exports.sheet.side_by_side import what_if_as_text
from exports.terminal.layout import bold, dim, hanging
from exports.terminal.reports import changes_as_text, numbered
from keelbook.cli.shared import dry_run_option, format_option, open_campaign, progress, read_input, say, show
from ledger.text.language import N_, _

expect_option = click.option(
    "--expect", metavar="CHECKPOINT", help=N_("Save only if the campaign is still at this checkpoint.")
)


@click.command(
    "apply",
    help=N_("Record a JSON Lines script, all or none. '-' is standard input."),
    epilog="keelbook apply evening.jsonl",
)
@click.argument("script")
@dry_run_option
@expect_option
@format_option
def apply_command(script: str, dry_run: bool, expect: str | None, form: str) -> None:
    campaign, content = open_campaign(), read_input(script, LARGEST_SCRIPT)
    report(
        lambda: campaign.apply_script(content, dry_run=dry_run, expect=expect, progress=progress),
        dry_run,
        form,
    )


def report(record: Callable[[], list[Receipt]], dry_run: bool, form: str) -> list[Receipt]:
    try:
        receipts = record()
    except Blocked as blocked:
        if dry_run:
            show(
                {"preview": blocked.preview},
                form,
                lambda view: preview_as_text(view["preview"], what_if=True),
            )
        if form == "text":
            blocked.message += "\n" + _ways_out(blocked.preview)
        raise
    show(receipts, form, lambda view: receipts_as_text(view, what_if=dry_run))
    if dry_run:
        say(_("Dry run: nothing was rolled or stored."))
    return receipts


def _ways_out(preview: Preview) -> str:
    """Each entry is quoted, so that nobody voids a whole battle unawares."""
    parts = [_("For each of them, add one of its options to the command:")]
    for blocked in preview.blocked:
        also = f'--also "entry={blocked.entry}, '
        keep = [_("keep it: {option}", option=also + 'keep"')] if blocked.keepable else []
        void = _("void it: {option}", option=also + 'with=[]"')
        parts.append(hanging(f"  #{blocked.entry:<4}", blocked.lines[:1] or [_("Void.")]))
        parts += [f"{'':9}{way}" for way in (*keep, void)]
    example = f"""--also '{{"entry": {preview.blocked[0].entry}, "with": [{{"do": ...}}]}}'"""
    return "\n".join([*parts, _("To amend one instead, give its new commands: {option}", option=example)])


def receipts_as_text(receipts: Sequence[Receipt], what_if: bool = False) -> str:
    parts = []
    for receipt in receipts:
        again = [_("Already recorded under this key; nothing was added.")] if receipt.repeated else []
        parts.append(numbered(receipt.entry, [*receipt.lines, *again]))
        if receipt.preview:
            parts.append(preview_as_text(receipt.preview, what_if))
    return "\n".join(parts) or _("The script holds no commands.")


def preview_as_text(preview: Preview, what_if: bool) -> str:
    parts = [bold(hanging("  ! ", [warning])) for warning in preview.warnings]
    for changed in preview.retold:
        was, becomes = (label.ljust(9) for label in (_("was:"), _("becomes:")))
        parts.append(dim(hanging(f"  #{changed.entry:<4}{was}", changed.before or [_("Void.")])))
        parts.append(hanging(f"{'':7}{becomes}", changed.after or [_("Void.")]))
    if preview.reads_the_same:
        parts.append(dim(hanging("  ", [preview.reads_the_same])))
    for blocked in preview.blocked:
        parts.append(
            hanging(f"  #{blocked.entry:<4}{click.style(_('blocked:'), fg='red')} ", [blocked.reason])
        )
    for warband in dict.fromkeys(change.warband for change in preview.changes):
        own = [change for change in preview.changes if change.warband == warband]
        parts += [bold(warband), *changes_as_text(own, ["", _("as it is"), "", _("as restated")])]
    if preview.book:
        parts += [
            bold(_("Changes to the club's book")),
            hanging("  ", [each.in_words for each in preview.book]),
        ]
    if what_if:
        parts += ["\n" + what_if_as_text(pair) for pair in preview.sheets]
    return "\n".join(parts if preview.changes else [*parts, _("No figure on today's sheets moves.")])
