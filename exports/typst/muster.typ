// The furniture of a muster book: double rules, small capitals, ruled boxes.

#import "theme.typ": faint, ink, pennant, printed

#let muster-book(title, body) = printed(title: title, {
  // Ligatures and hyphens would spoil a name that is searched for or copied.
  set text(size: 10pt, ligatures: false, hyphenate: false)
  set par(leading: 0.5em, spacing: 0.5em)
  body
})

#let long-word = regex("[^ \n]{22,}")
#let russian-minuscules = regex("[а-яё]+")

// People's text. A word too long for a line may break, with no hyphen added.
#let typed(words) = {
  show long-word: word => word.text.clusters().chunks(3).map(letters => box(letters.join())).join()
  // Thousands of short lines would make a picture too tall to fit in memory.
  if words.split("\n").len() > 50 { words.replace("\n", " ") } else { words }
}

// The font has no Cyrillic small capitals, so they are made from its capitals. Never for people's text.
#let small-capitals(words) = {
  show russian-minuscules: letters => text(size: 0.76em, upper(letters.text))
  smallcaps(words)
}

#let caption(words, size: 8.5pt) = text(size: size, tracking: 0.04em, fill: faint, small-capitals(words))

#let rule(weight) = line(length: 100%, stroke: weight + ink)
#let double-rule(first, second) = stack(spacing: 2.2pt, rule(first), rule(second))
#let lozenge = box(baseline: -1.5pt, rotate(45deg, square(size: 3.5pt, fill: ink)))
#let flourish = box(width: 30pt, baseline: -3pt, rule(0.5pt))

#let masthead(title, subtitle, size: 28pt, flag: none) = block(width: 100%, below: 10pt, breakable: false, {
  set align(center)
  double-rule(1.8pt, 0.5pt)
  let size = if title.clusters().len() > 32 { size * 0.6 } else { size }
  block(above: 13pt, below: 11pt, text(size: size, weight: "bold", tracking: 0.015em, pennant(flag) + typed(title)))
  block(below: 10pt, (flourish, lozenge, emph(text(size: 11pt, subtitle)), lozenge, flourish).join(h(6pt)))
  double-rule(0.5pt, 1.8pt)
})

#let chapter(title, above: 14pt) = block(above: above, below: 6pt, sticky: true, grid(
  columns: (auto, 1fr),
  column-gutter: 7pt,
  align: horizon,
  text(size: 12pt, weight: "bold", tracking: 0.07em, small-capitals(title)), double-rule(0.5pt, 0.5pt),
))

#let tick-boxes(count) = (box(width: 8.5pt, height: 8.5pt, baseline: 1.6pt, stroke: 0.6pt + ink),) * count
#let ticks(words, count) = box(caption(words) + h(4pt) + tick-boxes(count).join(h(2.5pt)))

// Stays on one page, unless no page could hold it.
#let together(body) = layout(page => block(
  width: 100%,
  breakable: measure(body, width: page.width).height > page.height - 40pt,
  body,
))

#let clipped(words, most) = {
  let letters = words.clusters()
  if letters.len() > most { letters.slice(0, most).join() + "…" } else { words }
}

#let qr-code(svg, size) = image(bytes(svg), format: "svg", width: size)

// Begins on a new page, and says at the foot of each what it belongs to.
// `before` is a past sheet's: the checkpoint of its own entry, and the words that lead to `checkpoint`.
#let leaves(title, when: "", checkpoint: "", before: (), qr: none, body) = page(
  margin: (x: 15mm, top: 13mm, bottom: if qr == none { 19mm } else { 23mm }),
  footer-descent: 8pt,
  footer: context {
    set text(size: 8pt, fill: faint)
    let words = {
      rule(0.5pt)
      grid(
        columns: (1fr, auto),
        row-gutter: 4pt,
        align: (left, right),
        strong(clipped(title, 36)), counter(page).display("1 / 1", both: true),
        ..if before == () { (when, checkpoint) } else {
          (when, before.at(0), before.at(1) + " " + checkpoint).map(grid.cell.with(colspan: 2))
        },
      )
    }
    if qr == none { words } else { grid(columns: (1fr, auto), column-gutter: 3mm, words, qr-code(qr, 14mm)) }
  },
  body,
)
