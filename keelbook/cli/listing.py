"""Several names in one flag: --warbands "Gulls, Larks"."""

from typing import Any

from keelbook.campaign import Campaign
from ledger.text.spelling import fold

LISTS_OF_NAMES = {"warbands", "winner", "reroll", "out", "benched", "free", "keep_gear", "ships"}


def with_names_apart(campaign: Campaign, command: dict[str, Any]) -> dict[str, Any]:
    """A comma parts names, unless somebody's own name has it."""
    if isinstance(games := command.get("games"), list):
        apart = [with_names_apart(campaign, game) if isinstance(game, dict) else game for game in games]
        command = command | {"games": apart}
    lists = {key: names for key, names in command.items() if key in LISTS_OF_NAMES and _has_comma(names)}
    if not lists:
        return command
    known = _names_in(campaign)
    return command | {
        key: [part for name in names for part in _apart(name, known)] for key, names in lists.items()
    }


def _has_comma(names: Any) -> bool:
    return isinstance(names, list) and all(isinstance(name, str) for name in names) and "," in "".join(names)


def _apart(text: str, known: set[str]) -> list[str]:
    if all(fold(part) in known for part in text.rsplit("@", 1)) or fold(text) in known:
        return [text]
    return [part.strip() for part in text.split(",") if part.strip()] or [text]


def _names_in(campaign: Campaign) -> set[str]:
    sheets = [campaign.sheet(warband) for warband in campaign.warbands()]
    return {
        fold(name)
        for sheet in sheets
        for name in (
            sheet.warband,
            *(man.name for man in sheet.officers),
            *(ship.name for ship in sheet.ships),
        )
    }
