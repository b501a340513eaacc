"""A checkpoint as a QR code. It holds the bare code: paper outlasts the laptop's address."""

from io import BytesIO

import segno


def qr_svg(checkpoint: str, border: int = 4) -> str:
    """Black on white whatever the page's colours, and as large as it is placed. `border` is in modules."""
    drawn = BytesIO()
    # The largest modules, for a code as small as a stamp. Readers take any mask, and a seal's digits are
    # already as mixed as a mask could make them; trying all eight is a quarter of the work of a sheet's page.
    code = segno.make_qr(checkpoint, error="l", mask=2)
    code.save(
        drawn, kind="svg", border=border, light="white", omitsize=True, xmldecl=False, svgns=False, nl=False
    )
    return drawn.getvalue().decode()


def qr_for_typst(checkpoint: str) -> str:
    """A file of its own needs a namespace, and the paper is its border."""
    return qr_svg(checkpoint, border=0).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
