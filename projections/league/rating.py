"""A warband's rating, by the formula in the club's book. The supplement has none."""

from attrs import frozen

from ledger.text.language import N_, _
from projections.replay.world import Reader

PARTS = {
    "officer": N_("Officers"),
    "xp": N_("Officers' XP"),
    "sailor": N_("Sailors"),
    "ship": N_("Ships"),
    "gun": N_("Guns"),
}


@frozen
class Share:
    """What one officer or ship counts for in a line."""

    name: str
    count: int


@frozen
class RatingLine:
    part: str
    """The last word of its key in the book, such as "xp"."""
    reason: str
    count: int
    each: int
    change: int
    shares: tuple[Share, ...]

    @property
    def detail(self) -> str:
        counted = self.part in ("xp", "gun")
        return ", ".join(f"{each.name} {each.count}" if counted else each.name for each in self.shares)


@frozen
class Rating:
    warband: str
    of: str
    total: int | None
    """None while the book has no formula."""
    lines: tuple[RatingLine, ...]
    """One for each key that the book has. Their changes add up to the total."""
    notes: tuple[str, ...]


def rating_of(reader: Reader, warband: str) -> int | None:
    """None while the book has none of the keys; after that a missing one counts 0."""
    worth = _worth(reader)
    if not worth:
        return None
    counted = _counted(reader, warband)
    return sum(each * count for part, each in worth.items() for _name, count in counted[part])


def why_rating(reader: Reader, warband: str) -> Rating:
    worth, counted, lines = _worth(reader), _counted(reader, warband), []
    for part, each in worth.items():
        total = sum(count for _name, count in counted[part])
        shares = tuple(Share(name, count) for name, count in counted[part] if name and count)
        lines.append(RatingLine(part, _(PARTS[part]), total, each, total * each, shares))
    notes = [] if worth else [_("The club's book has no formula for the rating.")]
    notes += [
        _("The starting XP of {name} is still owed, and is not counted.", name=man.name)
        for man in reader.serving(warband)
        if "xp" in worth and man.xp is None
    ]
    return Rating(reader.name(warband), "rating", rating_of(reader, warband), tuple(lines), tuple(notes))


def _worth(reader: Reader) -> dict[str, int]:
    book = reader.campaign.book
    return {part: book[key] for part in PARTS if (key := f"rating.{part}") in book}


def _counted(reader: Reader, warband_id: str) -> dict[str, list[tuple[str, int]]]:
    """The dead and dismissed add nothing. The wounded, absent and captive still count."""
    warband, serving = reader.warband(warband_id), reader.serving(warband_id)
    return {
        "officer": [(man.name, 1) for man in serving],
        "xp": [(man.name, man.earned_xp if man.xp is None else man.xp) for man in serving],
        "sailor": [("", warband.sailors)],
        "ship": [(ship.name, 1) for ship in warband.ships.values()],
        "gun": [(ship.name, ship.guns) for ship in warband.ships.values()],
    }
