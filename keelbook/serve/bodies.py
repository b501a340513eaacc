"""Request bodies that are too large. Waitress stores all of a body before any page runs."""

from collections.abc import Callable
from copy import copy
from typing import Any
from wsgiref.types import WSGIEnvironment

from waitress.buffers import OverflowableBuffer
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from keelbook.web.pages.merging import LARGEST_COPY
from ledger.text.language import LANGUAGES, _, speaking

LARGEST_FROM_A_STRANGER = 64 * 2**10
"""Enough for an ordinary form, so that a player whose link was revoked is told so in words."""


class _CappedBuffer(OverflowableBuffer):
    """Past the most that any page takes, it only counts. The page then refuses the body by its length.

    A browser reads no answer until it has sent everything, so if cut off it shows a lost connection.
    """

    _length = 0

    def append(self, s: bytes) -> None:
        self._length += len(s)
        if self._length <= LARGEST_COPY:
            super().append(s)

    def __len__(self) -> int:
        return self._length


class _TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        """Our words alone, without waitress's heading and signature."""
        status, headers, _body = super().to_response()
        return status, headers, self.body.encode()


def parser_asking(may_upload: Callable[[WSGIEnvironment], bool]) -> type[HTTPRequestParser]:
    """A stranger's large body is refused unread, as is anybody's above waitress's own limit of 1 GB."""

    class Parser(HTTPRequestParser):
        path: str

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is None or (not self.chunked and self.content_length < LARGEST_FROM_A_STRANGER):
                return
            if may_upload({"PATH_INFO": self.path, "HTTP_COOKIE": self.headers.get("COOKIE", "")}):
                self.body_rcv.buf = _CappedBuffer(self.adj.inbuf_overflow)
            else:
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = LARGEST_FROM_A_STRANGER

        def received(self, data: bytes) -> int:
            consumed = super().received(data)
            if isinstance(self.error, RequestEntityTooLarge):
                accepted = parse_accept_header(self.headers.get("ACCEPT_LANGUAGE"), LanguageAccept)
                with speaking(accepted.best_match(LANGUAGES, "en")):
                    self.error = _TooLarge(
                        _(
                            "Nothing was stored. That is too much to send, "
                            "or this browser has no link that may send a file."
                        )
                    )
            return consumed

    return Parser
