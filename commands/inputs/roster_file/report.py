"""What became of each cell of a roster, for its owner to check."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import asdict, field, frozen

from commands.engine.receipts import Receipt
from ledger.errors import InvalidInput
from ledger.text.language import _
from ledger.text.spelling import quoted

MOST_TOLD = 200
"""In one list for a person. JSON has them all."""


@frozen
class RosterCell:
    sheet: str
    cell: str
    text: str
    about: str
    """What it was read as, or why it was passed over."""
    owner: str | None = None
    """The officer or ship that it was read into."""
    doubtful: bool = False
    """It was passed over, and might be part of the warband."""


@frozen
class RosterColumn:
    """A heading or a label, which can be given another meaning."""

    key: str
    text: str
    recognised: str | None
    """The heading that its spelling stands for."""
    assigned: str | None


@frozen
class RosterReport:
    """Each filled cell is in `read` or in `passed_over`. A comment on it is passed over separately."""

    sheets: tuple[str, ...]
    read: tuple[RosterCell, ...]
    passed_over: tuple[RosterCell, ...]
    remarks: tuple[str, ...]
    problems: tuple[str, ...]
    columns: tuple[RosterColumn, ...]

    def read_in_words(self) -> list[tuple[str, str]]:
        """By officer or ship, after the warband's own values."""
        groups: dict[str, list[RosterCell]] = {_("Warband"): []}
        for each in self.read:
            title = each.owner or (_("Warband") if each.about else _("Headings"))
            groups.setdefault(title, []).append(each)
        return [(title, self._listed(told, with_headings=True)) for title, told in groups.items() if told]

    def passed_in_words(self, doubtful: bool) -> list[str]:
        groups: dict[str, list[RosterCell]] = {}
        for each in self.passed_over:
            if each.doubtful == doubtful:
                groups.setdefault(each.about, []).append(each)
        return [f"{why} {self._listed(told)}" for why, told in groups.items()]

    def remarks_in_words(self) -> list[str]:
        return _at_most(self.remarks)

    def warnings(self) -> Iterator[str]:
        """What a receipt's lines must say, for a program that shows nothing else."""
        yield from (_("Passed over. {what}", what=line) for line in self.passed_in_words(doubtful=True))
        yield from self.remarks_in_words()

    def _listed(self, cells: Sequence[RosterCell], with_headings: bool = False) -> str:
        """A sheet is named at its first cell."""
        told, sheet = [], None
        for each in cells:
            named = len(self.sheets) > 1 and each.sheet != sheet
            address, sheet = f"{quoted(each.sheet)}!{each.cell}" if named else each.cell, each.sheet
            text = quoted(" ".join(each.text[:200].split()))
            told.append(
                f"{address} {each.about} {text}" if with_headings and each.about else f"{address} {text}"
            )
        return "; ".join(_at_most(told))


def _at_most(told: Sequence[str]) -> list[str]:
    more = [_("And {n} more.", n=len(told) - MOST_TOLD)] if len(told) > MOST_TOLD else []
    return [*told[:MOST_TOLD], *more]


class BadRoster(InvalidInput):
    """The message has every problem, one in a line, and `roster` says what became of the other cells."""

    def __init__(self, roster: RosterReport) -> None:
        super().__init__("\n".join(_at_most(roster.problems)))
        self.roster = roster


@frozen
class Roster:
    """A file that has no problems."""

    command: dict[str, Any]
    report: RosterReport
    officer_cells: tuple[str, ...]
    """The address of each officer's name, in the command's order."""


@frozen
class RosterReceipt(Receipt):
    roster: RosterReport = field(kw_only=True)

    @classmethod
    def of(cls, receipt: Receipt, roster: RosterReport) -> "RosterReceipt":
        told: dict[str, Any] = asdict(receipt, recurse=False) | {
            "lines": (*receipt.lines, *roster.warnings())
        }
        return cls(**told, roster=roster)
