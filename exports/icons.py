"""Lucide's icons (lucide.dev, ISC licence), drawn in place so that a page fetches none."""

from functools import cache

from lucide.jinja import lucide
from markupsafe import Markup


@cache
def icon(name: str) -> Markup:
    """It stands beside words, so a screen reader passes over it."""
    return Markup(lucide(name, size=None, aria_hidden="true", **{"class": "icon"}))
