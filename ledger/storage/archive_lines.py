"""An archive's lines as JSON values, one at a time and within limits. A club file is unwrapped here."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ledger.errors import InvalidInput
from ledger.storage import club_file
from ledger.storage.codec import compact
from ledger.storage.raw_reading import reading
from ledger.text.language import _
from ledger.text.system_errors import cause_of

SQLITE_HEADER = b"SQLite format 3\0"
"""How a campaign's file begins, and so what tells one from an archive."""
# One correction can restate a whole campaign, and it takes one line.
LONGEST_LINE = 64 * 2**20
DEEPEST = 64
_NESTING = (dict, list)


def written(value: Any) -> bytes:
    """A line, held to the reader's limits so that every archive can be restored."""
    _check_depth(value)
    return _check_length(compact(value)) + b"\n"


class Lines:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.number = 0
        """The line last asked for. At the end of the file, that is the one that is missing."""
        with ExitStack() as opened:
            try:
                self._file = opened.enter_context(reading(path))
                self.wrapped = club_file.is_club_file(self._file.peek(club_file.LOOKED_AT))
                """Whether the lines lie in a club file, where nobody can count them."""
                if self.wrapped:
                    content = self._file.read(club_file.LARGEST + 1)
                    self._file = opened.enter_context(club_file.unwrapped(content))
            except OSError as error:
                raise self._unreadable(error) from error
            self._open = opened.pop_all()

    def __iter__(self) -> Iterator[Any]:
        while line := self._next_line():
            if self.wrapped or line.strip():  # Millions of blank lines would pack into a small file.
                yield _parsed(_check_length(line.rstrip(b"\r\n")))

    def close(self) -> None:
        self._open.close()

    def _next_line(self) -> bytes:
        self.number += 1
        try:
            return self._file.readline(LONGEST_LINE + len(b"\r\n"))
        except OSError as error:
            raise self._unreadable(error) from error

    def _unreadable(self, error: OSError) -> InvalidInput:
        return InvalidInput(_("{path} cannot be read: {cause}.", path=self.path, cause=cause_of(error)))


def _parsed(line: bytes) -> Any:
    if line.startswith(SQLITE_HEADER):
        raise InvalidInput(
            _("This is a campaign file, not an archive. A backup needs no restoring: copy it.")
        )
    try:
        value = json.loads(line.decode("utf-8-sig"), object_pairs_hook=_object)
        compact(value)  # The parser lets NaN and lone surrogates through, and neither can be stored.
    except UnicodeError:
        raise InvalidInput(
            _("This is not whole UTF-8 text: the archive is cut short, or was saved in another encoding.")
        ) from None
    except ValueError:
        raise InvalidInput(
            _("This is not valid JSON: the file is cut short, was edited, or is not an archive.")
        ) from None
    except RecursionError:
        raise _too_deep() from None
    _check_depth(value)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would show a reader one value and the seal another."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return found


def _check_length(line: bytes) -> bytes:
    if len(line) > LONGEST_LINE:
        raise InvalidInput(_("An archive's line may not be longer than {n} MB.", n=LONGEST_LINE >> 20))
    return line


def is_deeper(value: Any, levels: int) -> bool:
    """Level by level, since a call for each value would take a tenth of a restore's time."""
    nested = [value] if isinstance(value, _NESTING) else []
    while nested and levels:
        members = (each.values() if isinstance(each, dict) else each for each in nested)
        nested, levels = (
            [inner for own in members for inner in own if isinstance(inner, _NESTING)],
            levels - 1,
        )
    return bool(nested)


def _check_depth(value: Any) -> None:
    if is_deeper(value, DEEPEST):
        raise _too_deep()


def _too_deep() -> InvalidInput:
    return InvalidInput(_("An archive's line may not be nested deeper than {n} levels.", n=DEEPEST))
