"""One thing with two origins: it was typed in two copies. One twin holds it, and the other is empty."""

from collections.abc import Iterable, Iterator, Mapping

from ledger.entries import EntryRecorded, Step
from ledger.streams import kind_of
from ledger.text.spelling import fold
from projections.replay.world import World


def note_twins(same_as: dict[int, int], record: EntryRecorded) -> None:
    """Brings `same_as` up to date. An entry that is given commands of its own is nobody's twin."""
    for twin in record.twins:
        same_as.pop(twin.entry, None)
        if twin.same_as:
            same_as[twin.entry] = twin.same_as
    for rewrite in record.rewrites:
        if rewrite.steps:
            same_as.pop(rewrite.number, None)


def holder_of(same_as: Mapping[int, int], number: int) -> int:
    """The entry that holds the thing. Within a merge, rival decisions may lead in a circle."""
    passed = {number}
    while (following := same_as.get(number)) and following not in passed:
        passed.add(number := following)
    return number


def origins_of(same_as: Mapping[int, int], holder: int) -> list[int]:
    """The entry and its empty twins."""
    return [holder, *(twin for twin in same_as if holder_of(same_as, twin) == holder)]


def heirs(gone: Iterable[Step], stays: Iterable[Step]) -> Iterator[tuple[str, str, str]]:
    """Each label and id that a twin made, with the id of its namesake, or of the only one of its kind."""
    kept = {label: made for step in stays for label, made in step.minted.items()}
    for step in gone:
        for label, made in step.minted.items():
            alike = [each for each in kept.values() if kind_of(each) == kind_of(made)]
            is_only = len(alike) == sum(kind_of(each) == kind_of(made) for each in step.minted.values()) == 1
            if (heir := kept.get(label) or (alike[0] if is_only else made)) != made:
                yield label, made, heir


def lead_names(world: World, gone: Iterable[Step], stays: Iterable[Step]) -> None:
    """Lets a command name the thing by the name or id that it had in the twin that gave way."""
    for label, made, heir in heirs(gone, stays):
        for name in label.partition("/")[2].rpartition("/")[0], fold(made):
            if heir not in (known := world.named.get((kind_of(made), name), ())):
                world.named[kind_of(made), name] = (*known, heir)
