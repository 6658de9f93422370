// Page layout and the plot for worksheets and keys. `tone` and the names of its colours are defined before this.

#set document(date: none)
#set page(paper: "a4", margin: (x: 18mm, y: 16mm))
#set text(size: 10pt)
#show math.equation: set text(size: 1.08em)
#show math.equation.where(block: true): set align(left)
#show math.equation.where(block: true): pad.with(left: 1em)
// A formula reads badly across two lines.
#show math.equation.where(block: false): box
#set par(spacing: 0.95em)
#set enum(spacing: 0.95em)
#set table(inset: (x: 0.7em, y: 0.36em))
#set table.hline(stroke: 0.7pt)
#show heading.where(level: 1): set text(size: 15pt)
#show heading.where(level: 2): set text(size: 11pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.8em)

#let title(name, aside) = {
  pagebreak(weak: true)
  grid(columns: (1fr, auto), align: bottom, heading(name), aside)
  line(length: 100%, stroke: 0.7pt)
}

#let blank(label, width) = [#label #box(width: width, stroke: (bottom: 0.4pt))]

// The classes differ in shape as well as in colour, for the sake of black and white printers.
#let marker(label) = {
  if label > 0 { circle(radius: 1.3mm, fill: colour.first) } else { square(size: 2.3mm, fill: colour.second) }
}

#let stroke-sample(dash) = box(baseline: -0.3em, line(length: 2em, stroke: (paint: colour.weights, dash: dash)))

#let plot(size, edge, points, boundary, earlier) = {
  let at((x, y)) = (size * (edge + x) / (2 * edge), size * (edge - y) / (2 * edge))
  let centred(point, body, dx: 0mm, dy: 0mm) = {
    let (x, y) = at(point)
    place(dx: x + dx - 5mm, dy: y + dy - 5mm, box(width: 10mm, height: 10mm, align(center + horizon, body)))
  }
  let segment(from, to, stroke) = place(line(start: at(from), end: at(to), stroke: stroke))
  set text(size: 8pt)
  pad(left: 5mm, bottom: 5mm, top: 4mm, right: 6mm, box(width: size, height: size, {
    place(box(width: size, height: size, clip: true, {
      if boundary != none { place(polygon(fill: colour.first.lighten(92%), ..boundary.map(at))) }
      for k in range(1 - edge, edge) {
        let stroke = if k == 0 { 0.6pt + colour.muted } else { 0.4pt + colour.grid.darken(10%) }
        segment((k, -edge), (k, edge), stroke)
        segment((-edge, k), (edge, k), stroke)
      }
      if earlier != none { segment(..earlier.slice(0, 2), (paint: colour.weights, thickness: 0.8pt, dash: "dashed")) }
      if boundary != none { segment(..boundary.slice(0, 2), 1.2pt + colour.weights) }
    }))
    place(rect(width: size, height: size, stroke: 0.5pt + colour.dim))
    for k in range(-edge, edge + 1) {
      centred((k, -edge), $#k$, dy: 3mm)
      centred((-edge, k), $#k$, dx: -3mm)
    }
    centred((edge, 0), text(10pt, $x_1$), dx: 3.5mm)
    centred((0, edge), text(10pt, $x_2$), dy: -3mm)
    for (index, (x, y, label)) in points.enumerate() {
      centred((x, y), marker(label))
      centred((x, y), box(fill: white, outset: 0.4mm, radius: 0.8mm)[#(index + 1)], dx: 2.5mm, dy: -2.5mm)
    }
  }))
}

#let beside(left, right) = block(below: 1.6em, grid(columns: (1fr, auto), column-gutter: 6mm, left, right))

#let working-space = block(height: 1fr, width: 100%, above: 1.5em, clip: true, layout(room => {
  for k in range(1, int(room.height / 9mm) + 1) {
    place(dy: k * 9mm - 1pt, line(length: 100%, stroke: 0.4pt + colour.grid))
  }
}))

// The type shrinks to keep the command on one line, so that it can be copied whole.
#let command(words) = layout(room => {
  set text(font: "DejaVu Sans Mono", size: calc.min(8.5pt, room.width / (0.61 * words.len())))
  words
})
