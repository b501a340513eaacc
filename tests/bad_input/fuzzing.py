"""What the fuzz tests share. KEELBOOK_FUZZ=50 runs fifty times as many examples."""

import os
from contextlib import contextmanager
from copy import deepcopy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from keelbook import KeelbookError

NUMBERS = [0, 1, -1, 2, 3, 6, 7, 100, 1_001, 10**9, 2**63, 10**30]
WORDS = [
    "",
    " ",
    "0",
    "²",
    "٣",
    "9" * 5_000,
    "\0",
    "\ud800",
    "ß",
    "İ",
    "{x}",
    "%s",
    "a\nb",
    "=1+1",
    "nan",
    "1e999",
]
WORDS += ["w:2.1", "o:2.1", "o:99.1", "b:1.1", "0001-01-01", "9999-12-31", "2026-02-30", "veteran", "surgeon"]
SCALARS = st.sampled_from([*NUMBERS, *WORDS, None, True, False, 0.5, float("inf")]) | st.text(max_size=8)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["do", "name", "entry", "injury", ""]), inner, max_size=2)
    ),
    max_leaves=4,
)


def fuzz(examples):
    times = int(os.environ.get("KEELBOOK_FUZZ", "1"))
    return settings(max_examples=examples * times, suppress_health_check=list(HealthCheck))


def texts(*pieces):
    return st.lists(st.sampled_from([*pieces, *WORDS]) | st.text(max_size=3), max_size=5).map("".join)


@contextmanager
def all_or_nothing(campaign):
    """Only a KeelbookError may come out of the block. It must be printable, and leave nothing stored."""
    before = campaign.checkpoint()
    try:
        yield
    except KeelbookError as error:
        assert str(error).encode()
        assert campaign.checkpoint() == before


def places(value):
    """Every container within the value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def mutated(draw, original, values=VALUES):
    copy = deepcopy(original)
    container, key = draw(st.sampled_from(list(places(copy))))
    if draw(st.integers(0, 5)) == 5:
        del container[key]
    else:
        container[key] = draw(values)
    return copy


@st.composite
def damaged(draw, content):
    for _cut in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        patch = draw(
            st.binary(max_size=3) | st.sampled_from(list(b'"\n,;=[]{}.-09')).map(lambda b: bytes([b]))
        )
        content = content[:start] + patch + content[start + draw(st.integers(0, 4)) :]
    return content
