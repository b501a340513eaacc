"""The example campaign. Every figure that the base rulebook would give is made up."""

from typing import Any

from ledger.language import _


def _officer(name: str, rank: str, primary: str, secondary: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "rank": rank, "primary": primary, "secondary": secondary, **more}


def demo_commands() -> list[dict[str, Any]]:
    gulls, lark = _("Storm Gulls"), _("Crimson Lark")
    marsh, quill, tibbs = _("Anne Marsh"), _("Doctor Quill"), _("Tibbs")
    vicomte, odile = _("Vicomte de Lisle"), _("Gaspard")
    made_up = _("An example. Its starting gold and Luck, loot, awards and injury results are made up.")
    start = {"do": "found", "gold": 250, "luck": 2, "date": "2026-09-04", "note": made_up}
    return [
        start
        | {
            "warband": gulls,
            "nation": "english",
            "officers": [
                _officer(marsh, "veteran", "pistols", "navigator", captain=True, ability="seasoned"),
                _officer(quill, "skilled", "agility", "melee", xp=9, ability="surgeon"),
                _officer(tibbs, "novice", "boatswain", "strength"),
            ],
        },
        start
        | {
            "warband": lark,
            "nation": "french",
            "officers": [
                _officer(vicomte, "veteran", "melee", "speed", captain=True, ability="aristocrat"),
                _officer(odile, "skilled", "gunner", "muskets", xp=9, ability="dodger"),
            ],
        },
        {
            "do": "battle",
            "name": _("Salt Key"),
            "warbands": [gulls, lark],
            "out": [marsh, tibbs],
            "surrender": {"by": gulls, "to": lark},
            "date": "2026-09-11",
        },
        {"do": "capture", "officer": tibbs, "captor": lark},
        {"do": "injury", "officer": marsh, "dice": {"injury": 1, "surgeon": 6}, "misses": 1},
        {"do": "injury", "officer": tibbs, "dice": {"injury": 5}, "outcome": "recovered"},
        {"do": "loot", "warband": lark, "gold": 45},
        {"do": "loot", "warband": gulls, "gold": 15},
        {"do": "xp", "officer": quill, "gain": 2},
        {"do": "turn"},
    ]
