// A worked solution on A4.

#set page(paper: "a4", margin: (x: 18mm, y: 18mm), numbering: "1")
#set text(size: 10pt)
#show math.equation: set text(size: 1.08em)
#set table(inset: (x: 0.6em, y: 0.36em))
#set table.hline(stroke: 0.7pt)
#show heading.where(level: 2): set text(size: 12pt)
#show heading.where(level: 2): set block(above: 1.4em, below: 0.8em)

#let breakable = $#h(0pt) class("relation", zws) #h(0pt)$
#let flowing(body) = {
  show math.lr: brackets => brackets.body
  body
}

#let byline(title, author, logo) = {
  let words = stack(spacing: 0.8em, ..(text(16pt, weight: 600, title), text(11pt, author)))
  grid(columns: (1fr, auto), column-gutter: 6mm, align: horizon, words, logo)
  line(length: 100%, stroke: 0.7pt)
}

// Scaled down if it is wider than the page.
#let fitted(body) = block(layout(room => {
  let share = calc.min(1, room.width / measure(body).width)
  scale(share * 100%, reflow: true, box(width: measure(body).width, body))
}))
