#import "theme.typ": *
#import "muster.typ": typed

#show: printed.with(title: data.title, footer: data.checkpoint)
#set page(margin: (x: 22mm, top: 18mm, bottom: 20mm))
// A picture is one narrow page, as long as it needs to be.
#set page(width: 360pt, height: auto, margin: 16pt, footer: none, fill: rgb("#f8f3e7")) if data.picture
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

#let gilt = rgb("#a9812c")
#let (stripe, plaque) = if data.picture { (rgb("#ede5d1"), rgb("#fffdf7")) } else { (tint, none) }

#let named(part, words) = pennant(part.flags.at(words, default: none)) + typed(words)

// A flag in the margin of its words, so that a long name keeps clear of it.
#let flagged(part, words) = grid(columns: (auto, 1fr), pennant(part.flags.at(words, default: none)), typed(words))

#let figures(part) = table(
  columns: range(part.lines.len()).map(x => if x == part.names { 1fr } else { auto }),
  align: (x, _) => if x == part.names { left } else { right },
  inset: (x: 4pt, y: 5.5pt),
  stroke: none,
  fill: (_, y) => if calc.odd(y) { stripe },
  table.header(..part.lines.map(label-text)),
  table.hline(stroke: hairline),
  ..part.rows.map(row => row.enumerate().map(((x, cell)) => if x == part.names { flagged(part, cell) } else { typed(cell) })).flatten(),
)

// One name gets a large flag above it. Several are set smaller, each behind its own.
#let banner(part) = block(width: 100%, inset: 12pt, above: 14pt, stroke: 0.5pt + gilt, outset: -3pt, fill: plaque, {
  set align(center)
  let alone = part.lines.len() == 1
  block(above: 0pt, inset: (top: 3pt), text(size: 1.1em, label-text(part.text)))
  for (line, caption) in part.lines.zip(part.rows.at(0, default: part.lines.map(_ => ""))) {
    let size = if part.lines.len() > 3 { 14pt } else if alone and line.clusters().len() <= 24 { 27pt } else { 18pt }
    if alone and line in part.flags { block(above: 12pt, image(bytes(part.flags.at(line)), format: "svg", height: 48pt)) }
    block(above: 13pt, text(size: size, weight: "bold", if alone { typed(line) } else { named(part, line) }))
    if caption != "" { block(above: 9pt, emph(typed(caption))) }
  }
  v(4pt)
})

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
  } else if part.kind == "list" and part.lines.all(line => line in part.flags) {
    for line in part.lines { block(spacing: 0.75em, flagged(part, line)) }
  } else if part.kind == "list" {
    list(..part.lines.map(line => named(part, line)))
  } else if part.kind == "sides" {
    // They are kept with the text that they lead into.
    let leads = data.blocks.at(index + 1, default: (kind: none)).kind in ("text", "aside", "note", "list")
    block(sticky: leads, part.lines.map(line => box(named(part, line))).join(h(1em) + " "))
  } else if part.kind == "banner" {
    banner(part)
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
