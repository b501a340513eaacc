"""Starting the server, and what its terminal says."""

import io
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import click
import segno

from keelbook import KeelbookError
from keelbook.serve.laptop.last_launch import last_launch
from keelbook.serve.laptop.server import Laptop
from keelbook.serve.network import wait_for_ctrl_c
from ledger.text.language import _


def serve(path: Path, port: int, *, lan: bool, browser: bool) -> None:
    def prepare(laptop: Laptop) -> None:
        laptop.open(path)
        laptop.let_phones_in(lan)

    with closing(Laptop(port, prepare)) as laptop:
        _run(laptop, browser)


def launch(path: Path | None, port: int, *, browser: bool) -> None:
    """Whoever double-clicks cannot retype a command, so a lost file or network still leads to a page."""
    last = last_launch()

    def prepare(laptop: Laptop) -> None:
        try:
            if chosen := path or last.campaign:
                laptop.open(Path(chosen))
            laptop.let_phones_in(last.phones)
        except KeelbookError as error:
            click.echo(str(error), err=True)

    with closing(Laptop(port, prepare)) as laptop:
        _run(laptop, browser)


def _run(laptop: Laptop, browser: bool) -> None:
    with suppress(KeyboardInterrupt):
        _announce(laptop)
        if browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[laptop.link], daemon=True).start()
        wait_for_ctrl_c()
    click.echo(_("Keelbook has stopped."))


def _announce(laptop: Laptop) -> None:
    if laptop.rooms:
        drawing = io.StringIO()
        segno.make_qr(laptop.rooms[0]).terminal(drawing, compact=True)
        click.echo(drawing.getvalue())
        click.echo(_("The room's address: {address}", address="  ".join(laptop.rooms)))
        click.echo(
            _(
                "This is plain HTTP. Anyone on this network can read the campaign, "
                "and somebody who listens in can copy a link and record under its name."
            )
        )
        if not laptop.stays_awake:
            click.echo(_("Keelbook could not keep this computer awake. Turn off sleep for the evening."))
    if laptop.site:
        click.echo(_("The campaign: {path}", path=laptop.site.campaign.path))
    click.echo(_("The referee's link, to keep to yourself: {link}", link=laptop.link))
    click.echo(_("Keep this window open. Ctrl+C stops Keelbook."))
