// One warband's sheet. On a `phone` it is narrow, and has nothing to tick.

#import "theme.typ": data, faint, hairline, ink, tint
#import "muster.typ": caption, chapter, leaves, masthead, tick-boxes, ticks, together, typed

#let label-width = if data.lang == "ru" { 6.9em } else { 4.1em }

#let purse(sheet, phone) = {
  let cell(label, body, ..more) = grid.cell(..more, stack(spacing: 6pt, caption(label, size: 9.5pt), body))
  let figure((label, value)) = cell(label, text(size: 22pt, weight: "bold", value))
  let (label, name) = sheet.captain
  let captain = text(size: if name.clusters().len() > 40 { 10pt } else { 15pt }, typed(name))
  let spent = stack(spacing: 3pt, ..(tick-boxes(5).join(h(3pt)),) * 2)
  let cells = if phone {
    (figure(sheet.gold), figure(sheet.luck), cell(label, captain, colspan: 2))
  } else {
    (cell(label, pad(top: 2pt, captain)), figure(sheet.gold), figure(sheet.luck), cell(sheet.luck_spent, spent))
  }
  block(stroke: 1pt + ink, breakable: false, grid(
    columns: if phone { (1fr, 1fr) } else { (1fr, auto, auto, auto) },
    inset: (x: if phone { 8pt } else { 22pt }, y: 8pt),
    align: center,
    stroke: hairline,
    ..cells,
  ))
}

#let profile(figures, width) = block(stroke: 0.9pt + ink, grid(
  columns: (width,) * figures.len(),
  align: center + horizon,
  stroke: hairline,
  ..figures.map(((label, _)) => grid.cell(fill: tint, inset: (y: 3.2pt), caption(label))),
  ..figures.map(((_, value)) => grid.cell(inset: (y: 6pt), text(size: 16pt, weight: "bold", value))),
))

#let labelled(rows, width) = grid(
  columns: (width, 1fr),
  column-gutter: 6pt,
  row-gutter: 5.5pt,
  ..rows.map(((label, body)) => (caption(label, size: 1em), body)).flatten(),
)

#let details(man, width) = labelled(
  man.details.map(((label, words, reminder)) => (
    label,
    if reminder == "" { typed(words) } else [#strong(words). #emph(reminder)],
  )),
  width,
)

#let name-line(man) = block(below: 7pt, sticky: true, {
  text(size: 14pt, weight: "bold", typed(man.name))
  [ #h(4pt) #box(caption(man.rank, size: 10pt)) #h(4pt) ]
  if man.fit { emph(man.status) } else {
    highlight(fill: luma(222), extent: 2pt, strong(emph(typed(man.status))))
  }
})

#let on-paper(man, number) = grid(
  columns: (19pt, 1fr, 188pt),
  inset: ((top: 2pt), (right: 12pt), 0pt),
  text(size: 11pt, fill: faint, str(number)),
  name-line(man) + details(man, label-width),
  {
    profile(man.profile, 1fr)
    set par(leading: 6pt)
    block(above: 7pt, man.ticks.map(each => ticks(..each)).join([#h(5pt) ]))
  },
)

#let on-phone(man) = name-line(man) + profile(man.profile, 1fr) + block(above: 8pt, details(man, label-width))

#let muster(sheet, phone: false) = {
  masthead(sheet.warband, sheet.subtitle, size: if phone { 24pt } else { 30pt }, flag: sheet.flag)
  purse(sheet, phone)

  let (title, officers) = sheet.officers
  if officers != () { chapter(title) }
  for (index, man) in officers.enumerate() {
    together(block(
      width: 100%,
      inset: (top: if index > 0 { 9pt } else { 3pt }, bottom: 3pt),
      stroke: if index > 0 { (top: hairline) },
      if phone { on-phone(man) } else { on-paper(man, index + 1) },
    ))
  }

  let section((title, lines)) = together({
    chapter(title)
    for line in lines { par(typed(line)) }
    let (sailors, lost, fives) = sheet.sailors
    if title == sailors and not phone {
      let boxes = fives.map(count => box(tick-boxes(count).join(h(2.5pt))))
      par(leading: 6pt, (caption(lost), ..boxes).join([#h(3pt) ]))
    }
  })
  let across = if phone { 1 } else { 2 }
  for row in sheet.sections.chunks(across) {
    block(above: 13pt, grid(columns: (1fr,) * row.len(), column-gutter: 18pt, ..row.map(section)))
  }

  let (title, gone) = sheet.gone
  if gone != () { chapter(title) }
  for (name, words) in gone {
    together(par(hanging-indent: 1em, text(size: 0.9em)[#strong(typed(name)) · #typed(words)]))
  }
}

#let sheet-pages(sheet) = leaves(
  sheet.warband,
  when: sheet.when,
  checkpoint: sheet.checkpoint,
  before: sheet.before_checkpoint,
  qr: sheet.qr,
  muster(sheet),
)
