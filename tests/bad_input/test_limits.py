"""Just past each limit comes a refusal, in a process that is short of memory and time."""

import json
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from functools import partial

import pytest

from commands.engine import fields
from commands.engine import limits as sizes
from commands.inputs import book_file, script
from commands.inputs.roster_file import grid
from commands.rules.market.gear import MOST_ITEMS
from commands.rules.recruiting.ranks import MOST_OFFICERS
from ledger.model.dice import MOST_DICE
from ledger.storage import archive_lines
from tests.support import do, man

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 600 * 2**20, 30
LOOT = do("loot", warband="Sea Hounds", gold=1)


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    with suppress(ValueError):  # macOS does not cap the address space.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def refusal(path, *words, stdin=subprocess.DEVNULL):
    before = path.read_bytes() if path.exists() else None
    command = [sys.executable, "-m", "keelbook", "-f", path, *words]
    # glibc reserves 64 MB of addresses for each thread that happens to overlap another, and uses none of it.
    env = os.environ | {"MALLOC_ARENA_MAX": "1"}
    done = subprocess.run(
        command, stdin=stdin, env=env, capture_output=True, encoding="utf-8", preexec_fn=cap
    )
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done.stderr
    assert (path.read_bytes() if path.exists() else None) == before
    return done.stderr


def lines(*commands):
    return "\n".join(map(json.dumps, commands)).encode()


def opening(number, items=MOST_ITEMS, officers=1):
    crew = [man(f"Man {n}", status="dead") if n else man("Piet") for n in range(officers)]
    hold = [{"name": "nail", "count": items}]
    return do("opening", warband=f"Salts {number}", nation="dutch", gold=99, luck=1, officers=crew, hold=hold)


def correct(*commands, **more):
    return do("correct", entry=11, with_=commands, reason="test", **more)


def hoards():
    return [opening(number, 500) for number in range(sizes.MOST_CHANGES // 440)]


def one_text_many_times():
    find = do("find", warband="Sea Hounds", item="nail", count=100)
    lose = do("lose", warband="Sea Hounds", item="nail", count=100, reason="x" * fields.LONGEST_TEXT)
    return lines(correct(*[find, lose] * 70))


WIND = do("wind", battle="Tortuga", direction="s", strength=3, turn=2)
HIRE = do("hire", warband="Salts 0", **man("Extra"))
SCRIPTS = {
    "size": (lambda: b" " * (script.LARGEST_SCRIPT + 1), "limit of 64 MB"),
    "lines": (lambda: b"\n" * (script.MOST_LINES + 1), "up to 5000000 lines"),
    "line": (lambda: b"x" * (script.LONGEST_LINE + 1), "Line 1: The line is longer"),
    "nesting": (lambda: b"[" * (script.DEEPEST + 1) + b"]" * (script.DEEPEST + 1), "nested too deeply"),
    "endless nesting": (lambda: b"[" * script.LONGEST_LINE, "nested too deeply"),
    "first of 50 MB": (lambda: b'{"do":"swim"}\n' + b'{"do":"turn"}\n' * 3_600_000, "Line 1: There is no"),
    "name": (lambda: lines(LOOT | {"by": "x" * (fields.LONGEST_NAME + 1)}), "limit is 200 characters"),
    "text": (lambda: lines(LOOT | {"note": "x" * (fields.LONGEST_TEXT + 1)}), "limit is 10000 characters"),
    "number": (lambda: lines(LOOT | {"gold": fields.LARGEST_NUMBER + 1}), "to 1000000000"),
    "wind": (lambda: lines(WIND | {"dice": {"check": 1, "wind": [1] * MOST_DICE}}), "do not end"),
    "ability": (lambda: lines(HIRE | {"dice": {"ability": [6] * (MOST_DICE + 1)}}), "limit is 100 in a list"),
    "officers": (
        lambda: lines(opening(0, 1, MOST_OFFICERS), HIRE),
        "Line 2: A warband can have at most 1000",
    ),
    "items": (lambda: lines(opening(0), do("find", warband="Salts 0", item="pin")), "at most 5000 items"),
    "items in a correction": (
        lambda: lines(correct(*map(opening, range(3)), do("find", warband="Salts 0", item="pin"))),
        "at most 5000 items",
    ),
    "nested correction": (lambda: lines(correct(correct(LOOT))), "cannot hold another correction"),
    "long correction": (lambda: lines(correct(*[LOOT] * (fields.LONGEST_LIST + 1))), "1000 in a list"),
    "hoards in a script": (lambda: lines(*hoards()), "changes at once"),
    "hoards in a correction": (lambda: lines(correct(*hoards())), "changes at once"),
    "hoards in later entries": (
        lambda: lines(correct(LOOT, also=[{"entry": 12 + n, "with": hoards()[n::2]} for n in (0, 1)])),
        "changes at once",
    ),
    "more than an archive's line": (one_text_many_times, "entry would be larger"),
}


def applied(tortuga, content):
    (path := tortuga.path.with_name("script.jsonl")).write_bytes(content)
    return refusal(tortuga.path, "apply", path)


@pytest.mark.parametrize("limit", SCRIPTS)
def test_a_script_past_a_limit_is_refused(tortuga, limit):
    content, said = SCRIPTS[limit]
    assert said in applied(tortuga, content())


def test_endless_standard_input_is_refused(campaign):
    with subprocess.Popen(["yes", '{"do": "turn"}'], stdout=subprocess.PIPE) as endless:
        assert "limit of 64 MB" in refusal(campaign.path, "apply", "-", stdin=endless.stdout)


def bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", b" " * (grid.LARGEST_UNPACKED + 1))


def filled(piece, count, path):
    path.write_bytes(piece * (count + 1))


@pytest.mark.parametrize(
    ("verb", "name", "write", "said"),
    [
        ("import", "a.xlsx", bomb, "unpack to 10 MB"),
        ("import", "a.csv", partial(filled, b"x", grid.LARGEST_ROSTER), "up to 5 MB"),
        ("import", "a.csv", partial(filled, b"x\n", grid.MOST_ROWS), "5000 rows"),
        ("import", "a.csv", partial(filled, b"x,", grid.MOST_COLUMNS), "100 columns"),
        ("book --load", "a.toml", partial(filled, b"#", book_file.LARGEST_BOOK), "limit of 1 MB"),
        ("book --load", "a.toml", partial(filled, b"a.", book_file.MOST_DOTS), "nested too deeply"),
    ],
)
def test_a_roster_or_a_book_past_a_limit_is_refused(campaign, tmp_path, verb, name, write, said):
    write(tmp_path / name)
    assert said in refusal(campaign.path, *verb.split(), tmp_path / name)


def test_a_huge_archive_line_is_refused(tmp_path):
    filled(b"x", archive_lines.LONGEST_LINE, archive := tmp_path / "saved.jsonl")
    assert "Line 1: An archive's line may not be longer" in refusal(
        tmp_path / "new.keelbook", "restore", archive
    )
