"""A warband's flag as a drawing, for paper and for files that stand alone."""

from functools import cache

from lucide.jinja import lucide
from markupsafe import Markup

from ledger.model.flags import Flag

_PENNANT = Markup(
    '<svg{} class="pennant" viewBox="0 0 39 28" aria-hidden="true">'
    '<path d="M0 0H39L33 14L39 28H0Z" fill="{}"/>{}</svg>'
)


@cache
def flag_svg(flag: Flag, *, alone: bool = False) -> Markup:
    """Its warband's name must stand beside it. One that is `alone`, not in HTML, names its namespace."""
    emblem = Markup(lucide(flag.icon, size=20, x="6", y="4", stroke="#fff"))
    namespace = Markup(' xmlns="http://www.w3.org/2000/svg"') if alone else ""
    return _PENNANT.format(namespace, flag.paint, emblem)
