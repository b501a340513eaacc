"""How far each player has read his news. It is kept beside the links, so that all his devices share it."""

import json
from pathlib import Path
from threading import Lock

from keelbook import InvalidInput
from ledger.storage.seals import Checkpoint
from ledger.storage.settings import write_privately


class ReadMarks:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        try:
            stored = json.loads(path.read_bytes())
            self._marks = {key: str(Checkpoint.read(code)) for key, code in stored.items()}
        except (OSError, ValueError, AttributeError, InvalidInput):  # Then news is only shown once more.
            self._marks = {}

    def of(self, player: str, warband: str) -> str | None:
        return self._marks.get(f"{warband} {player}")

    def put(self, player: str, warband: str, checkpoint: str) -> None:
        with self._lock:
            marks = self._marks | {f"{warband} {player}": checkpoint}
            write_privately(self._path, marks)
            self._marks = marks
