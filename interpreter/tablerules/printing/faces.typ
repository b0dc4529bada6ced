// Draws cards, tokens and boards from data.json, which typesetting.py writes. Lengths in it are in millimetres.
// A string from the data is only ever shown as text. Nothing here evaluates one.

#let data = json("data.json")

#let ink = luma(20)
#let smallest-type = 5pt
#let shrinkings = (1, 0.9, 0.8, 0.7, 0.62, 0.55, 0.48, 0.4, 0.33)

#let styled(body) = {
  set text(font: "DejaVu Sans", fill: ink, hyphenate: false, ligatures: false)
  set par(leading: 0.5em, spacing: 0.8em)
  body
}

// Text in which the sign for each icon is replaced by its picture.
#let words(string) = {
  if not data.icons.keys().any(sign => sign in string) { return string }
  for character in string.clusters() {
    let file = data.icons.at(character, default: none)
    if file == none { character } else { box(image(file, height: 1.15em), baseline: 0.2em) }
  }
}

#let colour-of(code) = if code == "" { luma(110) } else { rgb(code).darken(20%) }
#let wash(code) = if code == "" { luma(236) } else { rgb(code).lighten(72%) }

// Areas, lines and dots, with `unit` as the length of 1.
#let draw(shapes, unit) = for (form, points, code, weight) in shapes {
  let points = points.map(((x, y)) => (x * unit, y * unit))
  place(top + left, if form == "area" {
    polygon(fill: if code == "" { white } else { wash(code) }, stroke: 0.8pt + ink, ..points)
  } else if form == "line" {
    line(start: points.first(), end: points.last(), stroke: weight * unit + colour-of(code).lighten(55%))
  } else {
    let (x, y) = points.first()
    let radius = weight * unit / 2
    move(dx: x - radius, dy: y - radius, circle(radius: radius, fill: wash(code), stroke: 0.6pt + colour-of(code)))
  })
}

#let hexagon(width, height, ..style) = polygon(
  ..style,
  (width / 2, 0mm), (width, height / 4), (width, height * 3 / 4),
  (width / 2, height), (0mm, height * 3 / 4), (0mm, height / 4),
)

// Sets `body(size)` in a box. `body` gives the content, and the words that must each fit on a line.
// A face with no `fit` yet is not drawn. It reports the largest type at which it fits, for typesetting.py to put there.
#let fitted(face, width, height, largest, body) = if face.fit == none {
  context {
    let sizes = shrinkings.map(share => calc.max(largest * share, smallest-type)).dedup()
    let size = sizes.find(size => {
      let (content, unbreakable) = body(size)
      unbreakable.all(word => measure(word).width <= width) and measure(content, width: width).height <= height
    })
    let fit = (points: if size == none { sizes.last().pt() } else { size.pt() }, overflows: size == none)
    [#metadata((face.number, fit))<fit>]
  }
} else if face.fit.overflows {
  block(width: width, height: height, clip: true, stroke: (bottom: 1.5pt + red), {
    block(height: 10 * height, body(face.fit.points * 1pt).first())
  })
} else {
  block(width: width, height: height, body(face.fit.points * 1pt).first())
}

#let small-print(face, size) = text(size, face.lines.map(line => par(words(line))).join())

// A title above its lines, both centred: a token, a hex, a board's space or a card's back.
#let centred(face, width, height, largest, title-share: 1.25) = fitted(face, width, height, largest, size => {
  let title(string) = text(size * title-share, weight: "bold", words(string))
  let content = align(center + if face.fit != none and face.fit.overflows { top } else { horizon }, {
    if face.emblem != none { block(below: 0.3em, image(face.emblem, height: size * 2.4)) }
    if face.title != "" { par(title(face.title)) }
    if face.corner != "" { par(text(size, weight: "bold", words(face.corner))) }
    small-print(face, size)
  })
  (content, (title(face.longest.at(0)), text(size, face.longest.at(1))))
})

#let art(face, width, height) = if face.picture != none {
  image(face.picture, width: width, height: height, fit: "contain")
} else {
  let side = calc.min(width, height)
  box(width: side, height: side, draw(face.drawing, side))
}

#let footer(face) = text(4.5pt, fill: luma(90), face.footer.join(" · "))

#let card-front(face, width, height) = {
  let edge = calc.min(3mm, width / 16)
  let inset = calc.min(2mm, width / 28)
  let (inner-width, inner-height) = (width - 2 * edge, height - 2 * edge - 2mm)
  let text-width = inner-width - 2 * inset
  let has-art = face.picture != none or face.drawing != ()
  let largest = calc.clamp(calc.min(width, height) / 63mm * 11.5, 7, 14) * 1pt
  let title-share = if face.large_title { 1.9 } else { 1.25 }
  let content = fitted(face, inner-width, inner-height, largest, size => {
    let title(string) = text(size * title-share, weight: "bold", words(string))
    let corner = text(size * 1.1, weight: "bold", words(face.corner))
    let corner-is-beside = face.corner.len() in range(1, 9)
    let content = {
      set block(spacing: 0pt)
      block(width: 100%, fill: wash(face.colour), inset: (x: inset, y: inset * 1.4), {
        if corner-is-beside { grid(columns: (1fr, auto), gutter: inset, title(face.title), corner) } else {
          if face.corner != "" { block(below: inset, width: 100%, align(right, corner)) }
          title(face.title)
        }
      })
      if has-art {
        let share = if face.lines == () { 0.62 } else { 0.45 * size / largest }
        block(width: 100%, inset: (top: inset), align(center, art(face, text-width, inner-height * share)))
      }
      block(inset: (x: inset, y: inset * 1.4), small-print(face, size))
      if face.emblem != none and not has-art {
        block(width: 100%, inset: inset, align(center, image(face.emblem, height: inner-height * 0.3 * calc.pow(size / largest, 2))))
      }
    }
    let padded(word) = pad(x: inset, word)
    let heading = title(face.longest.at(0)) + if corner-is-beside { h(inset) + corner }
    (content, (padded(heading), padded(text(size, face.longest.at(1)))))
  })
  place(dx: edge, dy: edge, content)
  place(dx: edge, dy: edge, rect(width: inner-width, height: inner-height, stroke: 0.9pt + colour-of(face.colour)))
  place(bottom + center, dy: -edge + 0.3mm, footer(face))
}

// A tile that is laid beside others. Its ways run to its very edges, and its words lie over them.
#let tile-front(face, width, height) = {
  place(dy: (height - width) / 2, box(width: width, height: width, draw(face.drawing, width)))
  let (box-width, box-height) = (width * 0.42, height * 0.3)
  place(dx: if face.outline == "hex" { width * 0.29 } else { 1.5mm }, dy: if face.outline == "hex" { height * 0.12 } else { 1.5mm }, {
    centred(face, box-width, box-height, 6.5pt)
  })
  place(bottom + center, dy: if face.outline == "hex" { -height * 0.17 } else { -1.5mm }, box(fill: white, footer(face)))
}

#let hex-front(face, width, height) = {
  place(hexagon(width, height, fill: wash(face.colour), stroke: 0.4pt + ink))
  let has-art = face.picture != none
  if has-art { place(top + center, dy: height * 0.12, art(face, width * 0.5, height * 0.3)) }
  let top-edge = if has-art { 0.43 } else { 0.2 }
  place(top + center, dy: height * top-edge, centred(face, width * 0.84, height * (0.78 - top-edge), width / 52mm * 9pt))
  place(bottom + center, dy: -height * 0.17, footer(face))
}

// A back has no outline at the cut, so that a printer's drift of a millimetre or two does not mark the cards.
#let card-back(face, width, height) = {
  let edge = calc.min(5mm, width / 10)
  if face.picture != none {
    place(image(face.picture, width: width, height: height, fit: "cover"))
  } else {
    let size = (width - 2 * edge, height - 2 * edge)
    place(center + horizon, if face.outline == "hex" { hexagon(..size, fill: luma(225)) } else {
      rect(width: size.at(0), height: size.at(1), radius: edge / 2, fill: luma(225))
    })
    place(center + horizon, centred(face, width - 3 * edge, height / 2, calc.min(width / 63mm * 11pt, 14pt)))
  }
}

#let face(number) = {
  let face = data.faces.at(number)
  let (width, height) = face.size.map(length => length * 1mm)
  box(width: width, height: height, if face.back {
    card-back(face, width, height)
  } else if face.outline == "token" {
    place(center + horizon, rect(width: width - 2mm, height: height - 2mm, radius: 3mm, fill: wash(face.colour), stroke: 1pt + colour-of(face.colour)))
    place(center + horizon, centred(face, width - 3.5mm, height - 4mm, width / 21mm * 8pt, title-share: 1))
  } else if face.outline == "space" {
    if face.picture != none { place(center + horizon, art(face, width - 2mm, height - 2mm)) }
    place(center + horizon, centred(face, width - 3mm, height - 3mm, 8.5pt, title-share: 1.15))
  } else if face.drawing.any(shape => shape.first() != "area") {
    if face.outline == "hex" { place(hexagon(width, height, stroke: 0.4pt + ink)) }
    tile-front(face, width, height)
  } else if face.outline == "hex" {
    hex-front(face, width, height)
  } else {
    card-front(face, width, height)
  })
}

// The part of a board that lies in its window.
#let board(number) = {
  let board = data.boards.at(number)
  let (x, y, width, height) = board.window.map(length => length * 1mm)
  box(width: width, height: height, clip: true, place(dx: -x, dy: -y, {
    box(width: board.size.at(0) * 1mm, height: board.size.at(1) * 1mm, {
      draw(board.shapes, 1mm)
      for (space, left-edge, top-edge) in board.spaces { place(dx: left-edge * 1mm, dy: top-edge * 1mm, face(space)) }
    })
  }))
}
