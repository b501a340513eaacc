"""Makes the frozen campaign of the current format, and what it must always show.

    python -m tools.freeze

Run it once for each new format version. It never overwrites a frozen file.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from commands.engine.registry import COMMANDS
from exports.as_json import to_json
from keelbook import Campaign, speaking
from ledger.storage.application import FORMAT_VERSION
from ledger.storage.topics import TOPICS
from tools.generator import generate

FROZEN = Path(__file__).resolve().parent.parent / "tests" / "frozen"
ENTRIES = 600
WORDING = ("prompt", "ability_off")
"""Keys of a sheet that hold sentences, which a later release may reword."""


def _man(name: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "rank": "veteran", "primary": "melee", "secondary": "speed", **more}


def epilogue(first: int) -> list[dict[str, Any]]:
    """What the generator seldom or never does: outsiders, the program's dice, each way of restating."""
    crew = [_man("Åsa", captain=True), _man("Ёж", captor="Strangers"), _man("д'Арк", ability="treasurer")]
    pupil = _man("Ученик", ability="talented", extra="gunner")
    french = [_man("Вербовщик", captain=True, ability="recruiter"), _man("Лекарь", ability="surgeon"), pupil]
    recruit = {"warband": "Последние", "rank": "novice", "primary": "melee", "secondary": "speed"}
    loot = {"do": "loot", "warband": "Latecomers", "gold": 30}
    return [
        {
            "do": "opening",
            "warband": "Latecomers",
            "nation": "dutch",
            "gold": 43,
            "luck": 2,
            "officers": crew,
        },
        loot | {"roll": True, "key": "once", "by": "Referee", "note": "rolled by the program"},
        {"do": "adjust", "warband": "Latecomers", "gold": -60, "reason": "a mast"},
        {
            "do": "correct",
            "entry": first + 1,
            "with": [loot | {"gold": 1}],
            "reason": "misread",
            "also": [{"entry": first + 2, "keep": True}],
        },
        {"do": "luck", "warband": "Latecomers", "lose": 3, "reason": "fled"},
        {"do": "ruling", "id": "luck-floor", "reading": "debt", "since": first, "reason": "agreed"},
        {
            "do": "opening",
            "warband": "Последние",
            "nation": "french",
            "gold": 9,
            "luck": 0,
            "officers": french,
        },
        {"do": "candidate", **recruit, "dice": {"pattern": 1, "recruiter": 2}},
        {"do": "escape", "officer": "Ёж", "warband": "Latecomers", "dice": {"escape": 4}},
        {"do": "battle", "name": "Last Light", "warbands": ["Latecomers", "Последние"], "out": ["Вербовщик"]},
        {"do": "injury", "officer": "Вербовщик", "dice": {"injury": 1}, "decline": ["surgeon"]},
        {"do": "xp", "officer": "Åsa", "warband": "Latecomers", "gain": 1},
        {"do": "undo"},
    ]


def topics_in(path: Path) -> set[str]:
    with closing(sqlite3.connect(path)) as database:
        return {topic for (topic,) in database.execute("SELECT DISTINCT topic FROM stored_events")}


def figures(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: figures(part) for key, part in value.items() if key not in WORDING}
    return list(map(figures, value)) if isinstance(value, list) else value


def expected(campaign: Campaign) -> dict[str, Any]:
    head = len(campaign.log())
    views = [
        {"warband": name, "at": at, "as_known": known}
        for name in campaign.warbands()
        for at, known in ((head // 2, False), (head - 10, True), (head, False))
        if campaign.log(name)[0].entry <= at
    ]
    sheets = [view | {"sheet": figures(json.loads(to_json(campaign.sheet(**view))))} for view in views]
    return {"checkpoint": campaign.checkpoint(), "sheets": sheets}


def main() -> None:
    target = FROZEN / f"format-{FORMAT_VERSION}.keelbook"
    if target.exists():
        raise SystemExit(f"{target.name} is frozen already.")
    for seed in count():
        script = [*generate(ENTRIES, seed=seed), *epilogue(ENTRIES + 1)]
        if {move["do"] for move in script} != COMMANDS.keys():
            continue
        with (
            TemporaryDirectory() as folder,
            Campaign.create(Path(folder, "draft.keelbook"), script) as campaign,
        ):
            if lacking := TOPICS.keys() - topics_in(campaign.path):
                print(f"Seed {seed} lacks {', '.join(sorted(lacking))}.")
                continue
            shutil.copy(campaign.path, target)
            text = json.dumps(expected(campaign), ensure_ascii=False, separators=(",", ":"))
            target.with_suffix(".json").write_text(
                text.replace('{"warband":', '\n{"warband":') + "\n", "utf-8"
            )
            return


if __name__ == "__main__":
    with speaking("en"):
        main()
