"""The host's log. Flask and waitress name the path of a request that fails, and a path may be a link."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from keelbook.web.guards import SECRET_PATHS

_IN_A_PATH = "|".join(rf"(?<={path})[^/\s\"']+" for path in SECRET_PATHS)
_BY_ITS_SHAPE = r"(?:(?<![\w-])|(?<=%2F))[\w-]{21}[AQgw](?![\w-])"
"""An error may quote a token anywhere. 128 bits in Base64 can end in only four letters."""
_TOKEN = re.compile(f"{_IN_A_PATH}|{_BY_ITS_SHAPE}", re.ASCII)


class _WithoutLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("[link]", super().format(record))


@contextmanager
def logging_without_links() -> Iterator[None]:
    """Every logger's records come to the root's handler, and Flask adds none of its own if there is one."""
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutLinks("%(levelname)s %(name)s: %(message)s"))
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
