"""Which characteristic an advance improves (R42)."""

from commands.engine.run import Run
from commands.rules.warband.bounds import at_best
from ledger.model.officer import Officer
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Characteristic
from projections.warband.ranks import MATCHING


def improvable(run: Run, officer: Officer) -> list[Characteristic]:
    """The lowest that are not at their caps; of those, the ones that match a primary list, if any do."""
    digits = {each: getattr(officer.profile, each) for each in Characteristic}
    digits = {each: digit for each, digit in digits.items() if not at_best(run, each, digit)}
    quality = {each: digit if each is Characteristic.FIGHT else 7 - digit for each, digit in digits.items()}
    by_quality, by_digit = _lowest(officer, quality), _lowest(officer, digits)
    if by_quality == by_digit or run.reading(Ruling.LOWEST_CHARACTERISTIC) == "by-quality":
        return by_quality
    return by_digit


def _lowest(officer: Officer, scores: dict[Characteristic, int]) -> list[Characteristic]:
    tied = [each for each, score in scores.items() if score == min(scores.values())]
    matching = {MATCHING[each] for each in officer.primary_lists}
    return [each for each in tied if each in matching] or tied
