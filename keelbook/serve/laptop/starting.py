"""Starting the server, and what its terminal says."""

import io
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import click
import segno

from keelbook import KeelbookError
from keelbook.serve.laptop.running import Host
from keelbook.web.config import habits
from ledger.text.language import _


def serve(path: Path, port: int, *, lan: bool, browser: bool) -> None:
    def prepare(host: Host) -> None:
        host.open(path)
        host.let_phones_in(lan)

    with closing(Host(port, prepare)) as host:
        _run(host, browser)


def launch(path: Path | None, port: int, *, browser: bool) -> None:
    """Whoever double-clicks cannot retype a command, so a lost file or network still leads to a page."""
    last = habits()

    def prepare(host: Host) -> None:
        try:
            if chosen := path or last.campaign:
                host.open(Path(chosen))
            host.let_phones_in(last.phones)
        except KeelbookError as error:
            click.echo(str(error), err=True)

    with closing(Host(port, prepare)) as host:
        _run(host, browser)


def _run(host: Host, browser: bool) -> None:
    with suppress(KeyboardInterrupt):
        _announce(host)
        if browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[host.link], daemon=True).start()
        wait_for_ctrl_c()
    click.echo(_("Keelbook has stopped."))


def wait_for_ctrl_c() -> None:
    while True:
        time.sleep(60)  # On Windows, Ctrl+C interrupts a sleep but not a wait on a lock.


def _announce(host: Host) -> None:
    if host.rooms:
        drawing = io.StringIO()
        segno.make_qr(host.rooms[0]).terminal(drawing, compact=True)
        click.echo(drawing.getvalue())
        click.echo(_("The room's address: {address}", address="  ".join(host.rooms)))
        click.echo(
            _(
                "This is plain HTTP. Anyone on this network can read the campaign, "
                "and somebody who listens in can copy a link and record under its name."
            )
        )
        if not host.stays_awake:
            click.echo(_("Keelbook could not keep this computer awake. Turn off sleep for the evening."))
    if host.site:
        click.echo(_("The campaign: {path}", path=host.site.campaign.path))
    click.echo(_("The referee's link, to keep to yourself: {link}", link=host.link))
    click.echo(_("Keep this window open. Ctrl+C stops Keelbook."))
