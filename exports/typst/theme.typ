// The look that every printed page shares. It has to read in black and white.

#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#1d2a33")
#let faint = rgb("#55616a")
#let tint = luma(240)
#let hairline = 0.5pt + ink

#let label-text(words) = text(size: 0.78em, tracking: 0.05em, fill: faint, upper(words))

// It stands before a warband's name.
#let pennant(svg) = if svg != none { box(image(bytes(svg), format: "svg", height: 0.95em), baseline: 0.14em) + h(0.35em) }

#let printed(title: "", footer: "", body) = {
  set document(title: title, date: none)
  set text(font: "Libertinus Serif", size: 10.5pt, fill: ink, lang: data.lang, number-type: "lining")
  set page(
    paper: data.paper,
    margin: (x: 15mm, top: 15mm, bottom: 18mm),
    footer: context text(size: 8pt, fill: faint)[#footer #h(1fr) #counter(page).display("1 / 1", both: true)],
  )
  body
}
