"""The standard streams: the same bytes on every system, and no traceback when one of them fails."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from ledger.text.language import _
from ledger.text.system_errors import cause_of


@contextmanager
def standard_streams() -> Iterator[None]:
    streams = [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]
    for stream in streams:  # Windows would write a pipe in its legacy code page, and with CRLF.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if sys.platform == "win32" and any(stream.isatty() for stream in streams):
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # The classic console prints styles as "←[1m" until it is told not to.
    try:
        yield
    except OSError as error:
        if error.filename:  # Our own files fail as StorageErrors, so this is a bug and should show as one.
            raise
        with suppress(OSError):  # Or Python would try the unwritten rest again as it exits.
            sys.stdout.close()
        # click is silent about a reader that has left, but does not know Windows's code for it.
        if error.errno != errno.EINVAL:
            message = _(
                "The output was cut short: {cause}. Whatever was recorded stays recorded.",
                cause=cause_of(error),
            )
            click.echo(message, err=True)
        sys.exit(1)
