"""A campaign's rows, read straight from the pages of its file (sqlite.org/fileformat2.html).

SQLite gives up at a bad header, a short file or one bad page above the rows, and Python's build has no
recovery extension. This needs only the leaf pages. It trusts nothing that it finds: the seals decide.
"""

from collections.abc import Iterator
from contextlib import suppress

from ledger.storage.seals import Row

PAGE_SIZES = [2**power for power in range(9, 17)]
USUAL_PAGE_SIZE = 4096
TABLE_LEAF = 13

UNREADABLE: Row = ("", 0, "", b"")
"""Stands for a cell that holds no row, so that its entry cannot pass for whole."""


def raw_rows(content: bytes) -> list[tuple[int, Row]]:
    """Each row with its rowid, in the order of the file."""
    declared = int.from_bytes(content[16:18])
    for size in dict.fromkeys([declared, USUAL_PAGE_SIZE, *PAGE_SIZES]):
        if size in PAGE_SIZES and (declared == size == USUAL_PAGE_SIZE or _fits(content, size)):
            return list(_rows(content, size))
    return list(_rows(content, USUAL_PAGE_SIZE))


def _fits(content: bytes, size: int) -> bool:
    """At a wrong size, either cells point past their page, or leaves start in the middle of one."""
    sizes = [each for each in (size, size // 2) if each in PAGE_SIZES]
    found = [sum(row != UNREADABLE for _rowid, row in _rows(content, each)) for each in sizes]
    cells = sum(1 for _cell in _rows(content, size))
    return found[0] == max(found) and found[0] > cells * 0.9


def _rows(content: bytes, size: int) -> Iterator[tuple[int, Row]]:
    rowid = 0
    for start in range(size, len(content), size):  # The first page holds only the schema.
        page = content[start : start + size]
        if page[0] != TABLE_LEAF:
            continue
        first_cell = size
        for pointer in range(8, 8 + 2 * int.from_bytes(page[3:5]), 2):
            at = int.from_bytes(page[pointer : pointer + 2])
            if pointer >= first_cell or not at:  # The count of cells was wrong.
                break
            row = UNREADABLE
            with suppress(IndexError, ValueError):
                rowid, payload = _cell(content, size, page, at)
                row, first_cell = _record(payload), min(first_cell, at)
            yield rowid, row


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9


def _cell(content: bytes, size: int, page: bytes, at: int) -> tuple[int, bytes]:
    length, at = _varint(page, at)
    rowid, at = _varint(page, at)
    if length > len(content):
        raise ValueError
    if length <= size - 35:
        return rowid, page[at : at + length]
    least = (size - 12) * 32 // 255 - 23
    local = least + (length - least) % (size - 4)
    local = local if local <= size - 35 else least
    payload, link = bytearray(page[at : at + local]), page[at + local : at + local + 4]
    while len(payload) < length and (number := int.from_bytes(link)):
        overflow = content[(number - 1) * size : number * size]
        payload += overflow[4:]
        link = overflow[:4] if len(overflow) == size else b""
    return rowid, bytes(payload[:length])


def _record(payload: bytes) -> Row:
    body, at = _varint(payload, 0)
    kinds, values = [], []
    for _column in range(4):
        kind, at = _varint(payload, at)
        width = (kind - 12) // 2 if kind >= 12 else (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)[kind]
        kinds.append(kind)
        values.append(payload[body : body + width])
        body += width
    stream, version, topic, state = values
    if [kind % 2 if kind >= 12 else None for kind in kinds] != [1, None, 1, 0]:  # Text, number, text, blob.
        return "", 0, "", state
    number = 1 if kinds[1] == 9 else int.from_bytes(version, signed=True)
    return stream.decode(errors="replace"), number, topic.decode(errors="replace"), state
