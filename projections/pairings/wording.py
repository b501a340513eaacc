"""A game's title, which the log, the terminal and the pages share."""

from collections.abc import Sequence

from ledger.text.language import _


def game_in_words(warbands: Sequence[str]) -> str:
    return " – ".join(warbands) if len(warbands) > 1 else _("{warband} has a bye", warband=warbands[0])
