#import "theme.typ": data, faint, hairline, ink, tint
#import "muster.typ": caption, chapter, leaves, masthead, muster-book, ticks
#import "warband.typ": sheet-pages

#let blank(label, boxes) = {
  caption(label, size: 10pt) + h(4pt) + box(width: 1fr, stroke: (bottom: hairline))
  for words in boxes { h(6pt) + ticks(words, 1) }
}

// The tables share out what is left of the page, so the slip fits any paper.
#let step-table(step) = block(height: (step.rows + 1) * 1fr, stroke: 0.9pt + ink, table(
  columns: step.columns.map(((_, width)) => if width > 0 { width * 1pt } else { 1fr }),
  rows: (auto,) + (1fr,) * step.rows,
  stroke: hairline,
  inset: (x: 2pt, y: 3.5pt),
  align: center + horizon,
  fill: (_, row) => if row == 0 { tint },
  ..step.columns.map(((label, _)) => par(leading: 3pt, caption(label, size: 8pt))),
  ..([],) * (step.columns.len() * step.rows),
))

#let slip(slip) = leaves(slip.title, {
  masthead(slip.title, slip.subtitle, size: 22pt)
  block(above: 16pt, grid(columns: (1fr, 1.3fr), column-gutter: 12pt, row-gutter: 12pt, ..slip.blanks.map(each => blank(..each))))
  for (index, step) in slip.steps.enumerate() {
    chapter([#(index + 1). #step.title], above: 9pt)
    step-table(step)
  }
  block(above: 9pt, emph(slip.agreed))
  block(above: 16pt, grid(columns: (1fr,) * slip.signatures.len(), column-gutter: 12pt, ..slip.signatures.map(each => blank(each, ()))))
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
  set text(size: 0.9em) if reference.crowded
  v(4pt)
  // The soldiers come last, and are long enough to fill a column.
  grid(
    columns: (1.4fr, 1fr),
    column-gutter: 18pt,
    topics(reference.topics.slice(0, -1)), topics(reference.topics.slice(-1)),
  )
})

#let house-rules(house) = leaves(house.title, checkpoint: house.checkpoint, {
  masthead(house.title, house.subtitle, size: 22pt)
  for topic in house.topics {
    chapter(topic.title)
    for words in topic.rules { block(spacing: 7.5pt, words) }
  }
})

#muster-book(data.title, {
  for sheet in data.sheets { sheet-pages(sheet) }
  slip(data.slip)
  reference(data.reference)
  if data.house.topics.len() > 0 { house-rules(data.house) }
})
