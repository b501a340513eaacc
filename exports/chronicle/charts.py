"""Line charts as SVG with no script, style sheet or link, so that a page and a PDF show the same picture."""

from collections.abc import Sequence
from operator import itemgetter
from xml.etree import ElementTree as ET

import pygal

WIDTH, HEIGHT, KEY_ROW = 360, 210, 18
LONGEST_NAME = 36
STRIPS = WIDTH // 3
"""A long line keeps its highest and lowest point in each, and a strip is hardly wider than the pen."""
# Mid-tones, which show on white and on a dark page. The dashes tell them apart without colour.
PENS = (
    ("#2b8a9a", "none"),
    ("#cf5c3c", "8 4"),
    ("#8672cf", "2 3"),
    ("#4f9445", "10 3 2 3"),
    ("#ad7f1b", "4 4"),
    ("#c4589a", "14 3 2 3 2 3"),
)
Line = tuple[str, Sequence[int | None]]


def chart_svg(title: str, lines: Sequence[Line]) -> str:
    """Named lines over the steps 0, 1, 2 and on. Up to `len(PENS)` of them can be told apart."""
    size = f"0 0 {WIDTH} {HEIGHT + KEY_ROW * len(lines)}"
    svg = ET.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "viewBox": size, "role": "img"})
    svg.attrib |= {"font-size": "13", "font-family": "Libertinus Serif, serif", "fill": "currentColor"}
    ET.SubElement(svg, "title").text = title
    for drawn in _plotted(lines).findall("{*}g"):
        svg.append(_restyled(drawn))
    for index, (name, _values) in enumerate(lines):
        y = HEIGHT + KEY_ROW * index + 8
        ET.SubElement(svg, "path", {"d": f"M8 {y} h44", **_pen(index)})
        shown = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
        ET.SubElement(svg, "text", x="60", y=str(y + 4)).text = shown
    return ET.tostring(svg, encoding="unicode")


def _plotted(lines: Sequence[Line]) -> ET.Element:
    """pygal sees only numbers. Its own legend shows no dashes, so the key is drawn apart."""
    last = max((len(values) for _name, values in lines), default=1) - 1
    figures = [0, 1, *(value for _name, values in lines for value in values if value is not None)]
    chart = pygal.XY(
        js=[],
        css=[],
        width=WIDTH,
        height=HEIGHT,
        margin=10,
        show_legend=False,
        dots_size=2,
        show_dots=last < 12,
        x_labels=list(range(0, max(last, 1) + 1, last // 7 + 1)),
        range=(min(figures), max(figures)),
        order_min=0 if max(figures) - min(figures) < 8 else None,
        max_scale=8,
        truncate_label=-1,
        style=pygal.style.Style(label_font_size=13, major_label_font_size=13),
    )
    for _name, values in lines:
        chart.add("", _thinned(values))
    return ET.fromstring(chart.render())


def _thinned(values: Sequence[int | None]) -> list[tuple[int, int]]:
    points = [(step, value) for step, value in enumerate(values) if value is not None]
    width = len(values) // STRIPS + 1
    strips = (points[first : first + width] for first in range(0, len(points), width))
    extremes = (pick(strip, key=itemgetter(1)) for strip in strips for pick in (min, max))
    return sorted({*points[:1], *extremes, *points[-1:]})


def _pen(index: int) -> dict[str, str]:
    colour, dashes = PENS[index % len(PENS)]
    return {"stroke": colour, "stroke-dasharray": dashes, "stroke-width": "2", "fill": "none"}


def _restyled(drawn: ET.Element, look: dict[str, str] | None = None) -> ET.Element:
    """A copy with attributes in place of pygal's classes, and without what only its script would use."""
    tag, classes = drawn.tag.rpartition("}")[2], drawn.attrib.pop("class", "").split()
    copy = ET.Element(tag, drawn.attrib)
    copy.text = drawn.text
    if "series" in classes:
        look = _pen(next(int(name[6:]) for name in classes if name.startswith("serie-")))
    elif "axis" in classes:
        look = {"stroke": "#888", "stroke-opacity": "0.4", "stroke-width": "0.7", "fill": "none"}
        copy.set("text-anchor", "end" if "y" in classes else "middle")
    if look and tag == "path":
        copy.attrib |= look
    elif look and tag == "circle":
        copy.set("fill", look["stroke"])
    for child in drawn:
        if child.tag.endswith(("}g", "}path", "}text", "}circle")) and child.get("class") != "tooltip":
            copy.append(_restyled(child, look))
    return copy
