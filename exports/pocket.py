"""The pocket copy as one HTML file."""

import re

from exports.html import render_html
from exports.league import columns
from projections.chronicle.pocket import PocketCopy


def pocket_as_html(copy: PocketCopy) -> str:
    """The templates' indentation goes, since a season repeats it for hundreds of sheets."""
    flags = {each.sheet.warband: each.sheet.flag for each in copy.warbands}
    return re.sub(r"\n\s+", "\n", render_html("pocket.html", copy=copy, league=columns, flags=flags))
