"""Putting a backup in the place of a campaign's file, and telling first what that leaves out."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve, frozen

from keelbook.salvaging import same_history
from ledger import clock
from ledger.errors import Damaged, InvalidInput, Refused, StorageError
from ledger.storage.application import Ledger
from ledger.storage.atomic_files import make_folder
from ledger.storage.backup_folders import Backup, Reason, folder_of, name_for
from ledger.storage.backup_list import survey
from ledger.storage.backups import Copier
from ledger.storage.damage import campaign_in, holds_seals
from ledger.storage.raw_reading import read_bytes
from ledger.storage.replacing import moved_on, replace_sound, replace_unreadable
from ledger.storage.salvage import Wreck, examine, write_sound_part
from ledger.storage.seals import Checkpoint
from ledger.streams import WARBAND, kind_of
from ledger.text.language import _
from ledger.text.system_errors import cause_of
from projections.record.left_out import LeftOut, left_out
from projections.record.log import Log
from projections.replay.history import History


@frozen
class PutBack:
    checkpoint: str
    """The backup's."""
    seen: str
    """Stands for the file as it was."""
    changes: bool
    """False if the file already holds just what the backup does."""
    damaged: bool
    """The file could not be read, so it may have held more than `left_out` tells."""
    left_out: tuple[LeftOut, ...]
    brought_back: tuple[LeftOut, ...]
    """The backup's entries that the file did not hold."""
    warbands_before: dict[str, str]
    warbands_after: dict[str, str]
    """By each warband's id, the seal of its founding. Two histories can give one id to two warbands."""
    kept: str | None = None
    """Where the replaced file now lies."""


def put_back(
    path: Path, backup: Path, *, dry_run: bool, expect: str | None, any_season: bool = False
) -> PutBack:
    listed = next((each for each in survey(path).copies if Path(each.path) == backup), None)
    if not listed:
        raise no_such_backup()
    if listed.other_season and not any_season:
        raise Refused(_("This backup is of another season. Download it to use it as a campaign of its own."))
    with opened(listed) as new:
        return _replace(path, new, dry_run, expect)


def put_in_its_place(path: Path, other: Path, expect: str | None, *, dry_run: bool = False) -> PutBack:
    """For a file of the same campaign that is no backup: one that was salvaged, or was sent."""
    with closing(Ledger(other)) as ledger:
        return _replace(path, History(ledger, ledger.check()), dry_run, expect)


def no_such_backup() -> InvalidInput:
    return InvalidInput(_("Choose one of the backups in the list."))


@contextmanager
def opened(backup: Backup) -> Iterator[History]:
    """Through a copy, so that neither thinning nor a stick that is pulled out can take it away."""
    with TemporaryDirectory(prefix="keelbook-backup-") as folder, ExitStack() as stack:
        try:
            (copy := Path(folder, "backup")).write_bytes(Path(backup.path).read_bytes())
            ledger = stack.enter_context(closing(Ledger(copy)))
            history = History(ledger, ledger.check())
        except (OSError, StorageError) as error:
            raise InvalidInput(_("That backup cannot be read. Choose another.")) from error
        yield history


def fingerprint(path: Path) -> str:
    """The `seen` of a file that cannot be read."""
    return sha256(read_bytes(path) if path.exists() else b"").hexdigest()


def _replace(path: Path, new: History, dry_run: bool, expect: str | None) -> PutBack:
    try:
        with closing(Ledger(path)) as ledger:
            live = _if_readable(ledger)
            plan = _compare(live, new) if live else _compare_with_wreck(path, new)
            held = live.checkpoint() if live else _label_of_wreck(path, plan)
        if dry_run or not plan.changes:  # A second tap finds its work done.
            return plan
        if expect not in (None, plan.seen):
            raise moved_on()
        kept = folder_of(path) / name_for(held, None, Reason.REPLACED if live else Reason.DAMAGED)
        make_folder(kept.parent)
        if live:
            replace_sound(path, live.head, new.ledger, kept)
        else:
            replace_unreadable(path, new.ledger, kept)
    except OSError as error:
        message = _("{path} cannot be written: {cause}.", path=path, cause=cause_of(error))
        raise StorageError(message) from error
    # By this copy, salvage knows that the earlier ones may be of a history that was given up.
    with closing(Ledger(path)) as ledger:
        Copier(ledger, new.checkpoint().campaign, clock.today()).after_saving(Reason.RESTORED)
    return evolve(plan, kept=str(kept) if kept.exists() else None)


def _if_readable(ledger: Ledger) -> History | None:
    try:
        return History(ledger, ledger.check())
    except StorageError as error:
        if isinstance(error, Damaged) or not (error.__cause__ and holds_seals(ledger.location)):
            return None
        raise  # It is only locked, or its disk is failing.


def _compare(live: History, new: History) -> PutBack:
    shared = min(live.head.entry, new.head.entry)
    while shared > 0 and live.ledger.head_at(shared) != new.ledger.head_at(shared):
        shared -= 1
    return PutBack(
        checkpoint=str(new.checkpoint()),
        seen=str(live.checkpoint()),
        changes=live.head != new.head,
        damaged=False,
        left_out=_entries(live, shared),
        brought_back=_entries(new, shared),
        warbands_before=_foundings(live),
        warbands_after=_foundings(new),
    )


def _compare_with_wreck(path: Path, new: History) -> PutBack:
    after = _foundings(new)
    plan = PutBack(str(new.checkpoint()), fingerprint(path), True, True, (), (), after, after)
    try:
        wreck = examine(path)
    except StorageError:
        return plan
    sound = _compare_sound_part(wreck, new) if wreck.checkpoint else evolve(plan, warbands_before={})
    same = same_history(wreck, new.ledger, new.head.entry)
    rest = [each for each in left_out(wreck) if not same or each.entry > new.head.entry]
    before = (after if same else {}) | sound.warbands_before
    return evolve(plan, left_out=(*sound.left_out, *rest), warbands_before=before)


def _compare_sound_part(wreck: Wreck, new: History) -> PutBack:
    with TemporaryDirectory(prefix="keelbook-backup-") as folder:
        write_sound_part(wreck, sound := Path(folder, "sound"))
        with closing(Ledger(sound)) as ledger:
            return _compare(History(ledger, wreck.head), new)


def _label_of_wreck(path: Path, plan: PutBack) -> Checkpoint:
    backup = Checkpoint.read(plan.checkpoint)
    last = max((each.entry for each in plan.left_out), default=backup.entry)
    return Checkpoint(campaign_in(path) or backup.campaign, last, plan.seen)


def _entries(history: History, after: int) -> tuple[LeftOut, ...]:
    log = Log(history.now())
    entries = map(log.entry, sorted(log.numbers(after=after)))
    return tuple(LeftOut(each.entry, True, each.day, None, each.lines, ()) for each in entries)


def _foundings(history: History) -> dict[str, str]:
    warbands = (stream for stream in history.ledger.streams() if kind_of(stream) == WARBAND)
    return {each: history.ledger.head_at(history.stream(each)[0].stamp.entry).seal[:32] for each in warbands}
