"""Starting the host, and what its terminal and its log say."""

import logging
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click

from keelbook.serve import network
from keelbook.serve.host.clubs import Clubs
from keelbook.serve.host.keys import OperatorKey
from keelbook.serve.host.router import Router
from keelbook.serve.network import wait_for_ctrl_c
from keelbook.serve.rate_limits import SECRET_PATHS
from ledger.text.language import _

_IN_A_PATH = "|".join(rf"(?<={path})[^/\s\"']+" for path in SECRET_PATHS)
_BY_ITS_SHAPE = r"(?:(?<![\w-])|(?<=%2F))[\w-]{21}[AQgw](?![\w-])"
"""An error may quote a token anywhere. 128 bits in Base64 can end in only four letters."""
_TOKEN = re.compile(f"{_IN_A_PATH}|{_BY_ITS_SHAPE}", re.ASCII)


class _WithoutLinks(logging.Formatter):
    """Flask and waitress name the path of a request that fails, and a path may be a link."""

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


THREADS = 256
"""Nearly all of them only ever wait. Several times what one campaign's share lets it hold."""
CONNECTIONS = 900
LARGEST_HEADERS = 64 * 2**10
SWITCH_INTERVAL = 0.0005
"""Seconds. A page gives way at each read of its file, and by default waits ten times as long to go on."""


def listen(router: Router, port: int) -> tuple[network.Listener, int]:
    """On the loopback alone. Only a proxy there may say who the client is."""
    socket = network.bind(network.LOOPBACK, port)
    listener = network.Listener(
        router,
        [socket],
        router.may_upload,
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,  # The default cannot watch a file descriptor above 1,023.
        max_request_header_size=LARGEST_HEADERS,
        trusted_proxy=network.LOOPBACK,
        trusted_proxy_headers="x-forwarded-for",
    )
    return listener, socket.getsockname()[1]


def show_new_link(folder: Path, url: str) -> None:
    link = f"{url}/operator/{OperatorKey(folder).renew()}"
    click.echo(_("The operator's link, which is shown only this once: {link}", link=link))


def host(folder: Path, url: str, port: int, *, may_show_link: bool) -> None:
    key = OperatorKey(folder)
    sys.setswitchinterval(SWITCH_INTERVAL)
    with logging_without_links(), closing(Clubs(folder)) as clubs:
        listener, port = listen(Router(clubs, key, url), port)
        with closing(listener), suppress(KeyboardInterrupt):
            for stop in (signal.SIGTERM, signal.SIGINT):  # A shell's background job would ignore SIGINT.
                signal.signal(stop, signal.default_int_handler)
            if may_show_link and not key.has_link:
                show_new_link(folder, url)
            place = f"{network.LOOPBACK}:{port}"
            click.echo(_("Listening on {place}, for a proxy at {url}.", place=place, url=url))
            wait_for_ctrl_c()
    click.echo(_("Keelbook has stopped."))
