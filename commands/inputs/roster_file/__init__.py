"""A roster spreadsheet as the command that records its opening balance."""

from collections.abc import Mapping
from typing import Any

from commands.inputs.roster_file.grid import LARGEST_ROSTER, read_pages
from commands.inputs.roster_file.opening import opening_of
from commands.inputs.roster_file.tables import read_tables

__all__ = ["LARGEST_ROSTER", "read_roster"]


def read_roster(content: bytes, form: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """`form` is "csv" or "xlsx". `fields` take the place of the file's own values for the warband."""
    return opening_of(read_tables(read_pages(content, form)), fields)
