"""A document's blocks for the terminal."""

from exports.document import Block, Document
from exports.terminal.layout import bold, columns, dim, hanging


def document_as_text(document: Document) -> str:
    head = f"{bold(document.title)}  {document.subtitle}".rstrip()
    return "\n".join([head, "", *map(_text, document.blocks), "", dim(document.checkpoint)])


def _text(block: Block) -> str:
    match block.kind:
        case "part" | "chapter":
            return f"\n{bold(block.text)}"
        case "banner":
            return f"{block.text}: {bold(', '.join(block.captioned))}"
        case "table":
            figures = set(range(len(block.lines))) - {block.names}
            heading, *rows = columns([block.lines, *block.rows], right=figures)
            return "\n".join([dim(heading), *rows])
        case "list" | "sides":
            return "\n".join(hanging("  ", [line]) for line in block.lines)
        case "aside":
            return dim(hanging("", [block.text]))
    return hanging("", [block.text])
