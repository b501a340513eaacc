"""Running the command line, in this process or as a real one."""

import io
import json
import os
import shlex
import subprocess
import sys

from click.testing import CliRunner

from keelbook.cli import cli


class Keyboard(io.BytesIO):
    def isatty(self):
        return True


def run(line, file=None, *, stdin=None, typed=None):
    """`line` is what follows "keelbook". With `typed`, a list of answers, standard input is a terminal."""
    if typed is not None:
        stdin = Keyboard("".join(f"{answer}\n" for answer in typed).encode())
    words = [*(["-f", str(file)] if file else []), *shlex.split(line)]
    return CliRunner().invoke(cli, words, input=stdin, catch_exceptions=False)


def printed(line, file=None, **more):
    result = run(line, file, **more)
    assert result.exit_code == 0, result.output
    return result.stdout


def document(line, file=None, **more):
    return json.loads(printed(f"{line} --format json", file, **more))


def complaint(line, file, *, code=1, **more):
    """The message of a command that fails. It also proves that no file in the folder changed."""
    before = _contents(file.parent)
    result = run(line, file, **more)
    assert (result.exit_code, result.stdout) == (code, ""), result.output
    assert code == 2 or len(result.stderr.splitlines()) == 1
    assert _contents(file.parent) == before
    return result.stderr


def _contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def process(*words, folder, stdin=b"", **variables):
    command = [sys.executable, "-m", "keelbook", *words]
    return subprocess.run(command, cwd=folder, input=stdin, env=os.environ | variables, capture_output=True)
