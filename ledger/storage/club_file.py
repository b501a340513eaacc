"""The club file: an archive, packed and spelt as text, which a phone can share through a chat."""

import base64
import re
import zlib
from collections.abc import Iterable
from gzip import GzipFile
from io import BufferedReader, BytesIO

from ledger.errors import InvalidInput
from ledger.text.language import _

LARGEST = 12 * 2**20
MOST_UNPACKED = 45 * 2**20
"""What a page takes of a bare archive, so packing brings in no more work than an upload could."""
LOOKED_AT = 256
"""How many bytes tell a club file from anything else."""

# In both languages whoever writes it, so that one history gives one file.
_HEADING = """\
KEELBOOK CLUB FILE 1
This is a whole campaign. Save this file, then choose "Open a file" in Keelbook. Do not edit it.
Это вся кампания. Сохраните этот файл и выберите в Keelbook «Открыть файл». Не изменяйте его.
""".encode()
_OPENING = re.compile(rb"KEELBOOKCLUBFILE(\d{1,4})")
_BEGIN, _END = b"-----BEGIN-----", b"-----END-----"
_NOISE = b"\0 \t\r\n" + bytes(range(128, 256))
"""What an editor can add without harm: line breaks, a byte order mark, the zeros of UTF-16."""


def is_club_file(content: bytes) -> bool:
    return bool(_OPENING.match(content[:LOOKED_AT].translate(None, _NOISE)))


def holds_club_file(text: str) -> bool:
    """Pasted, perhaps amid other talk."""
    return "KEELBOOK CLUB FILE" in text and _BEGIN.decode() in text


def wrapped(lines: Iterable[bytes]) -> bytes:
    """Held to the reader's limits, so that every club file can be opened."""
    with GzipFile(fileobj=(packed := BytesIO()), mode="wb", mtime=0) as packer:
        size = sum(map(packer.write, lines))
    whole = b"%b\n%b\n%b%b\n" % (_HEADING, _BEGIN, base64.encodebytes(packed.getvalue()), _END)
    if size > MOST_UNPACKED or len(whole) > LARGEST:
        raise InvalidInput(
            _("This campaign is too large for a club file. Start its next season, or send its archive.")
        )
    return whole


def unwrapped(content: bytes) -> BufferedReader:
    """The archive in it, known to be whole. It is unpacked as it is read, to spare a phone's memory."""
    if len(content) > LARGEST:
        raise _too_large()
    heading, _mark, rest = content.translate(None, _NOISE).partition(_BEGIN)
    if (opening := _OPENING.match(heading)) and int(opening[1]) > 1:
        raise InvalidInput(_("A newer Keelbook wrote this club file. Upgrade Keelbook to open it."))
    spelt, ended, after = rest.partition(_END)
    if not ended:
        raise InvalidInput(_("The club file is cut short. Download it again, or ask for a new one."))
    if after:
        raise _damaged()
    try:
        _check_whole(packed := base64.b64decode(spelt, validate=True))
    except (ValueError, zlib.error):
        raise _damaged() from None
    return BufferedReader(GzipFile(fileobj=BytesIO(packed)))


def _check_whole(packed: bytes) -> None:
    """So that damage is told at once and as damage, not later as an entry that makes no sense."""
    unpacker, size = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS), 0
    while not unpacker.eof and (piece := unpacker.decompress(packed, 2**20)):
        packed, size = unpacker.unconsumed_tail, size + len(piece)
        if size > MOST_UNPACKED:
            raise _too_large()
    if not unpacker.eof or unpacker.unused_data:
        raise _damaged()


def _damaged() -> InvalidInput:
    return InvalidInput(_("The club file is damaged or was edited. Download it again, or ask for a new one."))


def _too_large() -> InvalidInput:
    return InvalidInput(
        _(
            "The club file is too large: the most is {n} MB, or {unpacked} MB unpacked.",
            n=LARGEST >> 20,
            unpacked=MOST_UNPACKED >> 20,
        )
    )
