#import "theme.typ": *
#import "muster.typ": typed

#show: printed.with(title: data.title, footer: data.checkpoint)
#set page(margin: (x: 22mm, top: 18mm, bottom: 20mm))
// A picture is one narrow page, as long as it needs to be.
#set page(width: 360pt, height: auto, margin: 16pt, footer: none) if data.picture
#set text(size: 12pt) if data.picture
#set list(indent: 2pt, spacing: 0.65em)
#set par(leading: 0.5em, spacing: 0.8em)
#show heading.where(level: 1): it => block(
  above: 1.6em, below: 0.7em, width: 100%, sticky: true, inset: (bottom: 4pt), stroke: (bottom: hairline),
  text(size: 16pt, it.body),
)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 3): set text(size: if data.picture { 13pt } else { 11pt }, style: "italic")
#show heading.where(level: 3): set block(above: 1.2em, below: 0.55em)

#let named(part, words) = pennant(part.flags.at(words, default: none)) + typed(words)

#let figures(part) = table(
  columns: (1fr, ..part.lines.slice(1).map(_ => auto)),
  align: (x, _) => if x == 0 { left } else { right },
  stroke: none,
  fill: (_, y) => if calc.odd(y) { tint },
  table.header(..part.lines.map(label-text)),
  table.hline(stroke: hairline),
  ..part.rows.map(row => (named(part, row.first()), ..row.slice(1).map(typed))).flatten(),
)

#let chart((caption, svg)) = block(breakable: false)[
  #strong(caption)
  #image(bytes(svg), format: "svg", width: 100%, alt: caption)
]

#block(width: 100%, inset: (bottom: 8pt), stroke: (bottom: 1.5pt + ink))[
  #text(size: if data.picture { 21pt } else { 26pt }, weight: "bold", typed(data.title))

  #text(fill: faint, data.subtitle)
]

#let levels = (part: 1, chapter: 2, head: 3)
#for (index, part) in data.blocks.enumerate() {
  if part.kind in levels {
    heading(level: levels.at(part.kind), named(part, part.text))
  } else if part.kind == "aside" {
    let leads = data.blocks.at(index - 1).kind in levels
    block(sticky: leads, text(size: 0.9em, fill: faint, typed(part.text)))
  } else if part.kind == "note" {
    block(inset: (left: 8pt, y: 2pt), stroke: (left: 1.5pt + faint), emph(typed(part.text)))
  } else if part.kind == "list" {
    list(..part.lines.map(line => named(part, line)))
  } else if part.kind == "sides" {
    block(sticky: true, part.lines.map(line => named(part, line)).join(h(1.2em)))
  } else if part.kind == "banner" {
    block(width: 100%, inset: (y: 8pt), breakable: false, align(center, {
      label-text(part.text)
      for line in part.lines { block(above: 0.9em, text(size: 22pt, weight: "bold", named(part, line))) }
    }))
  } else if part.kind == "table" {
    figures(part)
  } else if part.kind == "charts" {
    grid(columns: (1fr, 1fr), gutter: 6mm, ..part.rows.map(chart))
  } else {
    par(typed(part.text))
  }
}

#if data.picture {
  block(above: 14pt, width: 100%, inset: (top: 7pt), stroke: (top: hairline), align(center, text(size: 10pt, fill: faint, data.checkpoint)))
}
