"""Refusing a stranger's large body by its headers. Waitress stores all of a body before any page runs."""

from collections.abc import Callable
from copy import copy
from wsgiref.types import WSGIEnvironment

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

LARGEST_FROM_A_STRANGER = 64 * 2**10
"""Enough for an ordinary form, so that a player whose link was revoked is told so in words."""


def channel_asking(may_upload: Callable[[WSGIEnvironment], bool]) -> type[HTTPChannel]:
    """`may_upload` is given only the request's path and cookies."""

    class Parser(HTTPRequestParser):
        path: str

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if not self.chunked and self.content_length < LARGEST_FROM_A_STRANGER:
                return
            if not may_upload({"PATH_INFO": self.path, "HTTP_COOKIE": self.headers.get("COOKIE", "")}):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = LARGEST_FROM_A_STRANGER

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel
