// A sheet for a phone: one narrow page, as long as it needs to be.

#import "theme.typ": data, faint
#import "muster.typ": double-rule, muster-book, qr-code
#import "warband.typ": muster

#muster-book(data.warband, page(width: 360pt, height: auto, margin: 16pt, footer: none, {
  set text(size: 12.5pt)
  muster(data, phone: true)
  block(above: 14pt, below: 8pt, double-rule(0.5pt, 1.8pt))
  set align(center)
  text(size: 10.5pt, fill: faint, (data.when, ..data.before_checkpoint, data.checkpoint).join(linebreak()))
  block(above: 12pt, qr-code(data.qr, 87pt))
}))
