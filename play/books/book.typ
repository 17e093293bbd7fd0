// The book arrives as data and is never evaluated, so nothing that a player wrote can run.
// A run of text is a pair: its words, and whether they read from the right.
#let book = json(bytes(sys.inputs.book))
#let wine = rgb("#7a2233")
#let quiet = rgb("#57505e")
#let rule = 0.4pt + rgb("#c9bda3")
#let pictures = book.pictures.pairs().map(((card, svg)) => (card, image(bytes(svg), width: 100%))).to-dict()

#let face(card, width) = box(width: width, pictures.at(card))
#let run((words, from-right)) = if from-right { text(dir: rtl, words) } else { words }
#let para((words, from-right)) = if from-right { set text(dir: rtl); par(words) } else { par(words) }
#let paras(runs) = runs.map(para).join()
#let caps(body, fill: wine) = text(fill: fill, tracking: 0.05em, smallcaps(body))
// Tracking would pull apart the letters of a joined script.
#let label(words) = if words.at(1) { text(fill: wine, run(words)) } else { caps(words.at(0)) }
#let aside(body) = { set text(size: 8.5pt, fill: quiet); set par(justify: false, leading: 0.5em, spacing: 0.55em); body }
#let struck(is-struck, body) = if is-struck { text(fill: quiet, strike(stroke: 0.6pt + wine, body)) } else { body }
#let ornament = box(height: 4pt, stack(
  dir: ltr, spacing: 5pt,
  move(dy: 2pt, line(length: 28pt, stroke: 0.4pt + wine)),
  polygon(fill: wine, (0pt, 2pt), (3pt, -1pt), (6pt, 2pt), (3pt, 5pt)),
  move(dy: 2pt, line(length: 28pt, stroke: 0.4pt + wine)),
))

#let blocks = (
  heading: it => heading(level: 2, outlined: false, bookmarked: true, label(it.text)),
  prose: it => {
    if it.speaker.at(0) != "" { block(sticky: true, above: 1.2em, below: 0.6em, label(it.speaker)) }
    paras(it.text)
  },
  note: it => block(width: 100%, aside(paras(it.text))),
  epigraph: it => block(width: 100%, inset: (x: 8mm, y: 5mm), {
    set text(size: 14pt, style: "italic", hyphenate: false)
    set par(justify: false)
    align(center, paras(it.text))
  }),
  spread: it => block(width: 100%, align(center, it.cards.map(card => face(card, 15mm)).join(h(2mm) + sym.zws))),
  reading: it => block(above: 1.7em, below: 1.7em, breakable: it.long, grid(
    columns: (17mm, 1fr), gutter: 4.5mm,
    block(breakable: false, rotate(if it.reversed { 180deg } else { 0deg }, face(it.card, 17mm))),
    {
      set par(spacing: 0.8em)
      block(sticky: true, below: 0.7em, label(it.title))
      { set text(size: 9pt, style: "italic", fill: quiet); set par(leading: 0.5em, justify: false); paras(it.lead) }
      struck(it.struck, paras(it.text))
      if it.notes != () { block(above: 0.8em, width: 100%, aside(paras(it.notes))) }
    },
  )),
  items: it => for item in it.items {
    block(width: 100%, breakable: item.long, below: 0.95em, {
      set par(justify: false)
      struck(item.struck, para(item.text))
      if item.note.at(0) != "" { block(above: 0.5em, width: 100%, aside(para(item.note))) }
    })
  },
  table: it => {
    set text(size: 9.5pt)
    set par(justify: false)
    align(center, table(
      columns: it.head.len(), align: start, stroke: (_, _) => (bottom: rule), inset: (x: 5pt, y: 4.5pt),
      table.header(..it.head.map(label)), ..it.rows.map(row => row.map(para)).join(),
    ))
  },
)

#set document(title: book.title.at(0), author: book.author.at(0))
#set page(paper: "a5", margin: (inside: 20mm, outside: 17mm, top: 19mm, bottom: 22mm))
#set text(font: book.fonts, size: 10.5pt, lang: book.language)
#set par(justify: true, leading: 0.62em, spacing: 1em)
#show heading: set align(center)
#show heading: set text(weight: "regular", hyphenate: false)
#show heading: set par(justify: false)
#show heading.where(level: 2): set text(size: 11.5pt)
#show heading.where(level: 2): set block(above: 2em, below: 1.1em)
// A chapter's heading holds its whole title, for the contents. `opening` draws it.
#show heading.where(level: 1): none

#let opening(eyebrow, title) = block(width: 100%, inset: (top: 12mm), below: 9mm, sticky: true, {
  set align(center)
  set par(justify: false, leading: 0.45em)
  if eyebrow.at(0) != "" { block(below: 4mm, label(eyebrow)) }
  block(below: 5mm, text(size: 20pt, hyphenate: false, run(title)))
  ornament
})

#page(margin: 12mm, rect(width: 100%, height: 100%, stroke: 0.8pt + wine, inset: 3pt, rect(
  width: 100%, height: 100%, stroke: 0.3pt + wine, inset: 9mm,
  align(center + horizon, {
    set par(justify: false, leading: 0.45em)
    set text(hyphenate: false)
    block(below: 17mm, for (n, card) in book.cover.enumerate() {
      let turn = n - (book.cover.len() - 1) / 2
      box(width: 19mm, move(dy: turn * turn * 1.3mm, rotate(turn * 8deg, face(card, 23mm))))
    })
    block(below: 7mm, text(size: if book.title.at(0).clusters().len() > 60 { 16pt } else { 27pt }, run(book.title)))
    ornament
    block(above: 7mm, text(size: 12.5pt, style: "italic", run(book.subtitle)))
    block(above: 18mm, text(size: 12pt, label(book.author)))
  }),
)))
#page(align(bottom + center, aside({ set par(spacing: 1em); paras(book.colophon) })))
#opening(("", false), book.contents)
#{
  set outline.entry(fill: text(fill: quiet, repeat(gap: 0.45em)[.]))
  show outline.entry: set block(above: 0.95em)
  set par(justify: false)
  outline(title: none, depth: 1)
}

#set page(numbering: "1", footer: context align(center, text(size: 9pt, fill: quiet, counter(page).display())))
#for chapter in book.chapters {
  pagebreak(weak: true)
  heading(level: 1, run(chapter.full_title))
  opening(chapter.eyebrow, chapter.title)
  for each in chapter.blocks { blocks.at(each.kind)(each) }
}
