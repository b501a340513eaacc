"""serve and launch."""

import click

from keelbook.cli.shared import campaign_path, given_file
from ledger.text.language import N_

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
    from keelbook.web.serving import serve

    serve(campaign_path(), port, lan=lan, browser=not no_browser)


@click.command(
    "launch",
    help=N_("Open the last campaign in the browser, or offer to start one."),
    epilog="keelbook launch",
)
@port_option
@no_browser_option
def launch_command(port: int, no_browser: bool) -> None:
    from keelbook.web.serving import launch

    launch(given_file(), port, browser=not no_browser)
