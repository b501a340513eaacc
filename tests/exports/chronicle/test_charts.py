"""A long line is thinned, and keeps its peaks."""

import re
from xml.etree import ElementTree as ET

import pytest

from exports.chronicle.charts import STRIPS, chart_svg


def heights(values):
    paths = ET.fromstring(chart_svg("Gold", [("Gulls", values)])).iterfind("{*}g//{*}path[@stroke-dasharray]")
    (line,) = (path.get("d") for path in paths)
    return [-float(y) for y in re.findall(r"[\d.]+", line)[1::2]]


@pytest.mark.parametrize("steps", [61, 125, 1_000, 5_003])
def test_every_peak_and_trough_is_drawn(steps):
    values = [None, *[50] * steps]
    for step, value in ((7, 90), (steps // 2 + 1, 70), (steps // 2 + 2, 5), (steps - 1, 80)):
        values[step] = value
    drawn = heights(values)
    unit = (max(drawn) - drawn[0]) / (90 - 50)
    assert [n for y in drawn if (n := round(50 + (y - drawn[0]) / unit)) != 50] == [90, 70, 5, 80]
    assert len(drawn) <= 2 * STRIPS + 2
