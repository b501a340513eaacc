"""Adds a frozen campaign, which every later release must open, show and decide as this one does.

    python -m tools.freeze               lists what no frozen file holds yet, and fails if there is any
    python -m tools.freeze SCRIPT.jsonl  freezes the campaign of that script, if it holds some of that
    python -m tools.freeze NAME.keelbook the same for a campaign, since no script can hold a merge or a link

A frozen file is never overwritten. The script need not be kept: its commands are the file's entries.
"""

import json
import shutil
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from exports.as_json import to_json
from keelbook import Campaign, KeelbookError, speaking
from ledger.storage.application import FORMAT_VERSION
from tools.frozen_contents import declared_parts, parts_in

FROZEN = Path(__file__).resolve().parent.parent / "tests" / "frozen"
WORDING = ("prompt", "ability_off")
"""Keys of a sheet that hold sentences, which a later release may reword."""


def unfrozen(folder: Path = FROZEN) -> set[str]:
    files = folder.glob(f"format-{FORMAT_VERSION}[.-]*keelbook")
    return declared_parts().difference(*map(parts_in, files))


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


def free_name(folder: Path) -> Path:
    stems = (f"format-{FORMAT_VERSION}" + (f"-{n}" if n > 1 else "") for n in count(1))
    return folder / next(f"{stem}.keelbook" for stem in stems if not any(folder.glob(f"{stem}.*")))


def freeze(script: bytes, folder: Path = FROZEN) -> Path:
    with TemporaryDirectory() as scratch:
        with Campaign.create(Path(scratch, "draft.keelbook")) as campaign:
            campaign.apply_script(script)
        return freeze_file(campaign.path, folder)


def freeze_file(path: Path, folder: Path = FROZEN) -> Path:
    with Campaign(path) as campaign:
        if not parts_in(campaign.path) & unfrozen(folder):
            raise SystemExit("The campaign holds nothing that is not frozen already.")
        if not campaign.warbands():
            raise SystemExit("The campaign has no warband, so there is no sheet to freeze.")
        text = json.dumps(expected(campaign), ensure_ascii=False, separators=(",", ":"))
        target = free_name(folder)
        shutil.copy(campaign.path, target)
    target.with_suffix(".json").write_text(text.replace('{"warband":', '\n{"warband":') + "\n", "utf-8")
    return target


def main(arguments: list[str]) -> None:
    if len(arguments) > 1 or any(each.startswith("-") for each in arguments):
        raise SystemExit(__doc__)
    for name in arguments:
        try:
            made = freeze_file(Path(name)) if name.endswith(".keelbook") else freeze(Path(name).read_bytes())
            print(f"Froze {made.name}.")
        except (KeelbookError, OSError) as error:
            raise SystemExit(str(error)) from None
    if lacking := unfrozen():
        raise SystemExit("\n  ".join(["No frozen file holds:", *sorted(lacking)]))
    print("Everything is frozen.")


if __name__ == "__main__":
    with speaking("en"):
        main(sys.argv[1:])
