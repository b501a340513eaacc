"""serve, launch and host."""

import re
from pathlib import Path

import click

from keelbook.cli.shared import campaign_path, given_file
from ledger.text.language import N_, _

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8347,
    metavar="N",
    help=N_("The port. By default 8347; 0 takes any."),
)
no_browser_option = click.option("--no-browser", is_flag=True, help=N_("Do not open the browser."))


@click.command("serve", help=N_("Open the campaign as web pages."), epilog="keelbook serve --lan")
@port_option
@click.option("--lan", is_flag=True, help=N_("Let in the phones on this network."))
@no_browser_option
def serve_command(port: int, lan: bool, no_browser: bool) -> None:
    from keelbook.serve.laptop.starting import serve

    serve(campaign_path(), port, lan=lan, browser=not no_browser)


@click.command(
    "launch",
    help=N_("Open the last campaign in the browser, or offer to start one."),
    epilog="keelbook launch",
)
@port_option
@no_browser_option
def launch_command(port: int, no_browser: bool) -> None:
    from keelbook.serve.laptop.starting import launch

    launch(given_file(), port, browser=not no_browser)


def _read_url(_ctx: click.Context, _parameter: click.Parameter, typed: str) -> str:
    """Cookies are Secure, so over plain HTTP nobody could come in."""
    found = re.fullmatch(
        r"(https://[a-z0-9.-]+(?::[0-9]{1,5})?)((?:/[\w.~-]+)*)/?", typed.strip(), re.A | re.I
    )
    if not found:
        raise click.BadParameter(_("Give the address as https://club.example.org, in Latin letters."))
    return found[1].lower() + found[2]


@click.command(
    "host",
    help=N_("Serve every campaign in a folder, behind a proxy such as Caddy."),
    epilog="keelbook host . --url https://club.example.org",
)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--url",
    required=True,
    metavar="URL",
    callback=_read_url,
    help=N_("The address at which the proxy answers, beginning with https://."),
)
@port_option
@click.option(
    "--new-link",
    is_flag=True,
    help=N_("Show a new link for the operator, in place of the old one, and exit."),
)
@click.option(
    "--no-link",
    is_flag=True,
    help=N_("Never show the operator's link. For a service, whose output is logged."),
)
def host_command(folder: Path, url: str, port: int, new_link: bool, no_link: bool) -> None:
    from keelbook.serve.host.running import host, show_new_link

    if new_link:
        show_new_link(folder, url)
    else:
        host(folder, url, port, may_show_link=not no_link)
