"""A running host, and phones that record on it until it is killed."""

import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path
from secrets import token_hex
from time import sleep

import click
from attrs import frozen

from benchmarks._phone import Phone
from keelbook import Campaign
from keelbook.serve.host.clubs import Club

_NOTE = re.compile(r"Mark \w+")


@frozen
class Seat:
    """A player's link."""

    campaign: str
    token: str
    warband: str

    def phone(self, port: int) -> Phone:
        phone = Phone(port)
        phone.ask(f"/c/{self.campaign}/in/{self.token}")
        return phone

    def record(self, phone: Phone) -> str | None:
        """The text of a new note, if the host acknowledged it."""
        text = f"Mark {token_hex(8)}"
        phone.record(f"/c/{self.campaign}/do/note", warband=self.warband, text=text)
        return text if "recorded=" in phone.location else None


def lay_out(folder: Path, file: Path, campaigns: int, players: int) -> list[list[Seat]]:
    """Copies of one campaign, and the seats at each."""
    with Campaign(file) as campaign:
        warbands = [sheet.id for sheet in campaign.sheets() if not sheet.retired][:players]
    clubs = []
    for number in range(campaigns):
        with closing(Club(Path(shutil.copy(file, folder / f"club{number}.keelbook")))) as club:
            keyring = club.site().keyring
            clubs.append([Seat(club.name, keyring.add(each, each).token, each) for each in warbands])
    return clubs


@contextmanager
def hosted(folder: Path) -> Iterator[tuple["subprocess.Popen[str]", int]]:
    arguments = [sys.executable, "-m", "keelbook", "host", str(folder), "--no-link"]
    arguments += ["--url", "https://localhost", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as host:
        try:
            found = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in host.stdout or ())
            yield host, int(next(filter(None, found))[1])
        finally:
            host.terminate()
            host.communicate()


def notes_in(folder: Path, seats: Sequence[Seat]) -> Counter[str]:
    """It raises unless every file verifies."""
    notes: Counter[str] = Counter()
    for name in {seat.campaign for seat in seats}:
        with Campaign(folder / f"{name}.keelbook") as campaign:
            campaign.verify()
            notes.update(note for entry in campaign.log() for note in set(_NOTE.findall(repr(entry))))
    return notes


def lost_or_doubled(acknowledged: Sequence[str], notes: Counter[str]) -> int:
    return sum(note not in notes for note in acknowledged) + sum(times - 1 for times in notes.values())


def kill_in_mid_write(folder: Path, seats: Sequence[Seat], after: int) -> tuple[list[str], bool]:
    """The notes that were acknowledged, at least `after`, and whether a write was left half done."""
    acknowledged: list[str] = []
    journals = {folder / f"{seat.campaign}.keelbook-journal" for seat in seats}

    def keep_recording(seat: Seat) -> None:
        with suppress(OSError, HTTPException), closing((phone := seat.phone(port)).connection):
            for _note in count():
                if not (note := seat.record(phone)):
                    raise click.ClickException(f"A note was answered with {phone.statuses[-1]}.")
                acknowledged.append(note)

    with ThreadPoolExecutor(len(seats)) as pool, hosted(folder) as (host, port):
        phones = [pool.submit(keep_recording, seat) for seat in seats]
        # SQLite's journal is there only while a transaction is being written.
        while not any(phone.done() for phone in phones):
            if len(acknowledged) >= after and any(journal.exists() for journal in journals):
                break
            sleep(0.0002)
        host.kill()
    for phone in phones:
        phone.result()
    return acknowledged, any(journal.exists() for journal in journals)
