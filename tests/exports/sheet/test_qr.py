"""A printed sheet carries its checkpoint as a QR code."""

import re

import pytest
import segno

from exports.qr import qr_for_typst
from exports.sheet import printed
from keelbook import render


def test_the_html_sheet_draws_the_code_of_its_checkpoint(tortuga):
    drawn = segno.make_qr(tortuga.checkpoint(), error="l", mask=2).svg_inline()
    assert re.search(r' d="[^"]+"', drawn)[0] in render(tortuga.sheet("Zeeleeuwen", at=20), "html")


@pytest.mark.parametrize("form", ["pdf", "png", "pack"])
def test_paper_and_picture_draw_the_code_of_their_checkpoint(tortuga, monkeypatch, form):
    def size_with(text):
        monkeypatch.setattr(printed, "qr_for_typst", lambda code: asked.append(code) or qr_for_typst(text))
        view = tortuga.pack() if form == "pack" else tortuga.sheet("Zeeleeuwen")
        return len(render(view, "png" if form == "png" else "pdf"))

    asked = []
    assert size_with(tortuga.checkpoint() * 10) > size_with("1") + 500
    assert set(asked) == {tortuga.checkpoint()}
