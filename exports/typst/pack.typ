#import "theme.typ": data, faint, hairline, ink, tint
#import "muster.typ": caption, chapter, leaves, masthead, muster-book
#import "warband.typ": sheet-pages

#let blank(label) = caption(label, size: 10pt) + h(4pt) + box(width: 1fr, stroke: (bottom: hairline))

// The tables share out what is left of the page, so the slip fits any paper.
#let step-table(step) = block(height: (step.rows + 1) * 1fr, stroke: 0.9pt + ink, table(
  columns: step.columns.map(((_, narrow)) => if narrow { 76pt } else { 1fr }),
  rows: (auto,) + (1fr,) * step.rows,
  stroke: hairline,
  inset: (x: 3pt, y: 4pt),
  align: center + horizon,
  fill: (_, row) => if row == 0 { tint },
  ..step.columns.map(((label, _)) => par(leading: 3pt, caption(label))),
  ..([],) * (step.columns.len() * step.rows),
))

#let slip(slip) = leaves(slip.title, {
  masthead(slip.title, slip.subtitle, size: 22pt)
  block(above: 20pt, grid(columns: (3fr, 2fr), column-gutter: 12pt, row-gutter: 14pt, ..slip.blanks.flatten().map(blank)))
  for (index, step) in slip.steps.enumerate() {
    chapter([#(index + 1). #step.title], above: 12pt)
    step-table(step)
  }
})

#let numbered(lines, style) = for (id, words) in lines {
  block(spacing: 7.5pt, breakable: false, grid(columns: (26pt, 1fr), text(size: 0.85em, fill: faint, id), style(words)))
}

#let topics(topics) = for topic in topics {
  chapter(topic.title)
  numbered(topic.rules, text)
  numbered(topic.readings, emph)
}

#let reference(reference) = leaves(reference.title, checkpoint: reference.checkpoint, {
  masthead(reference.title, reference.subtitle, size: 22pt)
  set text(size: if data.lang == "ru" { 10pt } else { 11pt })
  v(4pt)
  // The soldiers come last, and are long enough to fill a column.
  grid(
    columns: (1.4fr, 1fr),
    column-gutter: 18pt,
    topics(reference.topics.slice(0, -1)), topics(reference.topics.slice(-1)),
  )
})

#muster-book(data.title, {
  for sheet in data.sheets { sheet-pages(sheet) }
  slip(data.slip)
  reference(data.reference)
})
