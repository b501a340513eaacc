"""apply, and how receipts are printed."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence

import click

from commands.engine.receipts import Blocked, BlockedEntry, Preview, Receipt
from commands.inputs.script import LARGEST_SCRIPT
from exports.sheet.side_by_side import what_if_as_text
from exports.terminal.layout import bold, dim, hanging
from exports.terminal.reports import changes_as_text, how_to_answer, numbered
from keelbook.cli.shared import dry_run_option, format_option, open_campaign, progress, read_input, say, show
from keelbook.typed import as_typed
from ledger.errors import WhoIsWho
from ledger.text.language import N_, _
from ledger.text.phrases import Phrase
from projections.record.restatements import struck_out
from projections.warband.owed import owed_in_words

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
        in_script=True,
    )


def report(
    record: Callable[[], list[Receipt]], dry_run: bool, form: str, in_script: bool = False
) -> list[Receipt]:
    try:
        receipts = record()
    except WhoIsWho as doubt:
        doubt.message += _who_options(doubt, in_script)
        raise
    except Blocked as blocked:
        if dry_run:
            show(
                {"preview": blocked.preview},
                form,
                lambda view: preview_as_text(view["preview"], what_if=True),
            )
        if form == "text":
            # The ways out say how to keep everything, which the plain wording leaves unsaid.
            told = blocked.plain if can_keep_all(blocked.preview) else blocked.message
            blocked.message = f"{told}\n{_ways_out(blocked.preview, in_script)}"
        raise
    show(receipts, form, lambda view: receipts_as_text(view, what_if=dry_run))
    if dry_run:
        say(_("Dry run: nothing was rolled or stored."))
    return receipts


def can_keep_all(preview: Preview) -> bool:
    return bool(preview.kept) and any(each.keepable for each in preview.blocked)


def blocked_as_text(preview: Preview) -> str:
    parts = []
    for cause in preview.causes:
        parts.append(hanging(f"  #{cause.entry:<4}{click.style(_('blocked:'), fg='red')} ", [cause.reason]))
        if following := ", ".join(f"#{each.entry}" for each in preview.following(cause.entry)):
            parts.append(hanging(" " * 7, [_("Blocked only because of that: {entries}.", entries=following)]))
    return "\n".join(parts)


def also_kept_as_text(preview: Preview) -> list[str]:
    return [hanging(f"  #{each.entry:<4}{_('kept although:')} ", [each.reason]) for each in preview.also_kept]


def _ways_out(preview: Preview, in_script: bool) -> str:
    """Each entry is quoted, so that nobody voids a whole battle unawares."""

    def also(entry: int, key: str, value: str) -> str:
        if in_script:
            return f'"also": [{{"entry": {entry}, "{key}": {value}}}]'
        return f'--also "entry={entry}, {key}{"" if value == "true" else "=" + value}"'

    def options(blocked: BlockedEntry) -> list[str]:
        keep = (
            [_("keep it: {option}", option=also(blocked.entry, "keep", "true"))] if blocked.keepable else []
        )
        void = _("void it: {option}", option=also(blocked.entry, "with", "[]"))
        told = hanging(f"  #{blocked.entry:<4}", blocked.lines[:1] or [struck_out()])
        return [told, *(f"{'':9}{way}" for way in (*keep, void))]

    parts = []
    if can_keep_all(preview):
        option = '"keep_all": true' if in_script else "--keep-all"
        parts.append(_("To keep everything that was played, add: {option}", option=option))
    parts.append(_("To decide entry by entry, add one option for each cause:"))
    parts += [line for cause in preview.causes for line in options(cause)]
    if following := [each for each in preview.blocked if each.follows is not None]:
        parts.append(_("These need an option only if their cause is lost:"))
        parts += [line for each in following for line in options(each)]
    amended = f'{{"entry": {preview.blocked[0].entry}, "with": [{{"do": ...}}]}}'
    example = f'"also": [{amended}]' if in_script else f"--also '{amended}'"
    return "\n".join([*parts, _("To amend one instead, give its new commands: {option}", option=example)])


def _who_options(doubt: WhoIsWho, in_script: bool) -> str:
    def option(now: str | None) -> str:
        who = {"was": doubt.officer} | ({"now": now} if now else {})
        if in_script:
            return f'"who": [{json.dumps(who, ensure_ascii=False)}]'
        if all(letter.isalnum() or letter in " -.'" for name in who.values() for letter in name):
            return f'--who "{as_typed(who)}"'
        return f"--who {shlex.quote(json.dumps(who, ensure_ascii=False))}"

    ways = [f"{name}: {option(name)}" for name in doubt.candidates]
    return "".join(f"\n  {way}" for way in (*ways, f"{_('none of them')}: {option(None)}"))


def receipts_as_text(receipts: Sequence[Receipt], what_if: bool = False) -> str:
    parts = []
    for receipt in receipts:
        again = [_("Already recorded under this key; nothing was added.")] if receipt.repeated else []
        parts.append(numbered(receipt.entry, [*_with_what_to_type(receipt), *again]))
        if receipt.preview:
            parts.append(preview_as_text(receipt.preview, what_if))
    return "\n".join(parts) or _("The script holds no commands.")


def _with_what_to_type(receipt: Receipt) -> Iterator[str]:
    """A receipt's lines hold no id and no flag, since pages show them too."""
    for line in receipt.lines:
        yield line
        yield from (
            how for each in receipt.owed if line == owed_in_words(each.prompt) for how in how_to_answer(each)
        )
    if receipt.twin:
        yield _("If it is the same game, undo this entry, and add to that one with the command side.")
    reason = Phrase.HAPPENED_FIRST.words
    if place := receipt.belongs:
        yield f'keelbook move --entry {receipt.entry} --as-of "{place.as_of}" --reason "{reason}"'
    if fix := receipt.fix:
        typed = f'keelbook move --entry {fix["entry"]} --as-of {fix["as_of"]} --reason "{reason}"'
        yield f"{typed} --keep-all" if fix.get("keep_all") else typed


def preview_as_text(preview: Preview, what_if: bool) -> str:
    parts = [bold(hanging("  ! ", [warning])) for warning in preview.warnings]
    for changed in preview.retold:
        was, becomes = (label.ljust(9) for label in (_("was:"), _("becomes:")))
        parts.append(dim(hanging(f"  #{changed.entry:<4}{was}", changed.before or [struck_out()])))
        parts.append(hanging(f"{'':7}{becomes}", changed.after or [struck_out()]))
    if preview.reads_the_same:
        parts.append(dim(hanging("  ", [preview.reads_the_same])))
    if preview.blocked:
        parts.append(blocked_as_text(preview))
        if preview.left and not what_if:
            return "\n".join([*parts, _("Today's figures will show once these entries are decided.")])
        if not preview.left:
            parts.append(_("These are the figures if everything that was played is kept."))
    else:
        parts += also_kept_as_text(preview)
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
