// Page layout and the plot for worksheets and keys. `tone` and the names of its colours are defined before this.

#set document(date: none)
#set page(paper: "a4", margin: (x: 18mm, top: 20mm, bottom: 12mm), header-ascent: 3mm)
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

// Long words shrink to one line.
#let byline(title, author, logo) = grid(columns: (1fr, auto), column-gutter: 6mm, align: horizon, layout(room => {
  let lines = (text(10pt, weight: 600, title), text(9pt, fill: colour.muted, author))
  stack(spacing: 0.5em, ..lines.map(words => {
    let width = measure(words).width
    scale(100% * calc.min(1, room.width / calc.max(width, 1pt)), reflow: true, box(width: width + 1pt, words))
  }))
}), logo)

#let blank(label, width) = [#label #box(width: width, stroke: (bottom: 0.4pt))]

// The classes differ in shape as well as in colour, for the sake of black and white printers.
#let marker(label) = {
  if label == 1 { circle(radius: 1.3mm, fill: colour.first) } else if label == 3 {
    polygon(fill: colour.class_3, (0mm, 2.6mm), (3mm, 2.6mm), (1.5mm, 0mm))
  } else { square(size: 2.3mm, fill: colour.second) }
}

#let ring = circle(radius: 2.3mm, stroke: 0.8pt + colour.weights)

#let stroke-sample(dash) = box(baseline: -0.3em, line(length: 2em, stroke: (paint: colour.weights, dash: dash)))

#let plot(size, edge, points, regions, solid, dashed, ringed) = {
  let at((x, y)) = (size * (edge + x) / (2 * edge), size * (edge - y) / (2 * edge))
  let centred(point, body, dx: 0mm, dy: 0mm) = {
    let (x, y) = at(point)
    place(dx: x + dx - 5mm, dy: y + dy - 5mm, box(width: 10mm, height: 10mm, align(center + horizon, body)))
  }
  let segment(from, to, stroke) = place(line(start: at(from), end: at(to), stroke: stroke))
  set text(size: 8pt)
  pad(left: 5mm, bottom: 5mm, top: 4mm, right: 6mm, box(width: size, height: size, {
    place(box(width: size, height: size, clip: true, {
      for (corners, shade) in regions.zip((colour.first, colour.second, colour.class_3)) {
        place(polygon(fill: shade.lighten(90%), ..corners.map(at)))
      }
      for k in range(1 - edge, edge) {
        let stroke = if k == 0 { 0.6pt + colour.muted } else { 0.4pt + colour.grid.darken(10%) }
        segment((k, -edge), (k, edge), stroke)
        segment((-edge, k), (edge, k), stroke)
      }
      for ends in dashed { segment(..ends, (paint: colour.weights, thickness: 0.8pt, dash: "dashed")) }
      for ends in solid { segment(..ends, 1.2pt + colour.weights) }
    }))
    place(rect(width: size, height: size, stroke: 0.5pt + colour.dim))
    for k in range(-edge, edge + 1) {
      centred((k, -edge), $#k$, dy: 3mm)
      centred((-edge, k), $#k$, dx: -3mm)
    }
    centred((edge, 0), text(10pt, $x_1$), dx: 3.5mm)
    centred((0, edge), text(10pt, $x_2$), dy: -3mm)
    for point in ringed { centred(point, ring) }
    for (index, (x, y, label)) in points.enumerate() {
      centred((x, y), marker(label))
      let away = if (x, y) in ringed { 3mm } else { 2.5mm }
      centred((x, y), box(fill: white, outset: 0.4mm, radius: 0.8mm)[#(index + 1)], dx: away, dy: -away)
    }
  }))
}

#let beside(left, right) = block(below: 1.6em, grid(columns: (1fr, auto), column-gutter: 6mm, left, right))

#let working-space = block(height: 1fr, width: 100%, above: 1.5em, clip: true, layout(room => {
  for k in range(1, int(room.height / 9mm) + 1) {
    place(dy: k * 9mm - 1pt, line(length: 100%, stroke: 0.4pt + colour.grid))
  }
}))

// A long working shrinks, so that every key has one page.
#let fill-page(working, foot) = block(height: 1fr, width: 100%, layout(room => {
  let free = room.height - measure(foot, width: room.width).height - 4mm
  let fits(share) = share * measure(working, width: room.width / share).height <= free
  let share = range(100, 50, step: -3).map(percent => percent / 100).find(fits)
  block(height: room.height, width: room.width, {
    place(scale(share * 100%, reflow: true, block(width: room.width / share, working)))
    place(bottom, block(width: room.width, foot))
  })
}))

// The type shrinks to keep the command on one line, so that it can be copied whole.
#let command(label, words) = block(above: 0.8em, below: 0pt, layout(room => {
  let size = calc.min(8.5pt, room.width / (0.61 * words.len()))
  stack(spacing: 0.5em, text(9pt, label), text(font: "DejaVu Sans Mono", size: size, words))
}))
