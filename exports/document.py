"""Something to read, as blocks that Markdown, HTML, PDF and a picture each lay out in their own way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from attrs import asdict, field, frozen

from exports.flags import flag_svg
from exports.html import Fill, render_html
from exports.markdown import bullets, escaped, table
from exports.typeset import typeset
from ledger.model.flags import Flag

PICTURE_PPI = 216
"""A picture's page is 360 points wide, so this makes it 1,080 pixels."""
_MARKS = {"part": "## ", "chapter": "### ", "head": "#### ", "note": "> "}


@frozen
class Block:
    kind: Literal[
        "part", "chapter", "head", "aside", "text", "note", "list", "table", "charts", "sides", "banner"
    ]
    """`sides` sets the names in `lines` in a row, and `banner` sets them large, under its `text`."""
    text: str = ""
    lines: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    """A table's, under the headings in `lines`. A banner may have one row, with a caption for each line."""
    flags: Mapping[str, Flag] = field(factory=dict)
    """By the heading, line or cell that each stands before."""
    names: int = 0
    """The column of a table that holds names. Every other holds figures."""

    @property
    def captioned(self) -> list[str]:
        """A banner's lines, where there is no room for captions under them."""
        captions = self.rows[0] if self.rows else [""] * len(self.lines)
        return [f"{line} ({said})" if said else line for line, said in zip(self.lines, captions, strict=True)]


@frozen
class Document:
    title: str
    subtitle: str
    blocks: tuple[Block, ...] = field(converter=tuple[Block, ...])
    checkpoint: str


def listing(lines: Iterable[str]) -> list[Block]:
    """No block for no lines."""
    return [Block("list", lines=said)] if (said := list(lines)) else []


def parts(titled: Iterable[tuple[str, Iterable[Block]]]) -> list[Block]:
    """Each that has any blocks, under its title."""
    filled = ((title, list(blocks)) for title, blocks in titled)
    return [block for title, blocks in filled if blocks for block in (Block("part", title), *blocks)]


def laid_out(document: Document, form: str, paper: str = "a4") -> str | bytes:
    if form == "md":
        head = [f"# {escaped(document.title)}", escaped(document.subtitle)]
        return "\n\n".join([*head, *map(_markdown, document.blocks), f"`{document.checkpoint}`"])
    if form == "html":
        return document_as_html(document)
    data = illustrated(document, alone=True) | {"picture": form == "png"}
    return (
        typeset("document", data, form="png", ppi=PICTURE_PPI)
        if form == "png"
        else typeset("document", data, paper)
    )


def document_as_html(document: Document, fill: Fill = render_html) -> str:
    return fill("document.html", **illustrated(document))


def _markdown(block: Block) -> str:
    if block.kind == "table":
        return table(block.lines, block.rows)
    if block.kind == "sides":
        return escaped(" · ".join(block.lines))
    if block.kind == "banner":
        return f"{escaped(block.text)}: **{escaped(', '.join(block.captioned))}**"
    return bullets(block.lines) if block.kind == "list" else _MARKS.get(block.kind, "") + escaped(block.text)


def illustrated(document: Document, *, alone: bool = False) -> dict[str, Any]:
    """For a template, with the flags drawn. Pages show its `blocks` with the macro in `blocks.html`."""
    blocks = [
        asdict(block, recurse=False)
        | {"flags": {name: flag_svg(flag, alone=alone) for name, flag in block.flags.items()}}
        for block in document.blocks
    ]
    return asdict(document, recurse=False) | {"blocks": blocks}
