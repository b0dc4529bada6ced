// The print-and-play PDF: the player aid, and then the sheets that pdf.py has laid out.

#import "faces.typ": board, data, face, styled, words

#let (paper-width, paper-height) = data.paper.map(length => length * 1mm)
#set document(title: data.title, date: none)
#set page(width: paper-width, height: paper-height)
#show: styled

#let warning = if data.stand_in { ("contains stand-in data",) } else { () }
#let caption(..parts) = text(6pt, fill: luma(90), (data.title, ..parts.pos(), ..warning).filter(part => part != "").join(" · "))

#page(
  margin: 14mm,
  columns: 2,
  footer: context align(center, caption("Player aid " + data.aid_mark, counter(page).display())),
  {
    set text(8pt)
    place(top, scope: "parent", float: true, {
      par(text(20pt, weight: "bold", data.title))
      for line in data.about { par(text(9.5pt, words(line))) }
    })
    for (title, lines) in data.aid {
      block(above: 1.6em, below: 0.8em, sticky: true, width: 100%, stroke: (bottom: 0.6pt), inset: (bottom: 3pt), {
        text(11pt, weight: "bold", title)
      })
      for (string, depth, lead) in lines {
        let indent = calc.min(depth, 8) * 3mm
        block(above: if lead == "" { 0.55em } else { 0.9em }, below: 0em, sticky: string == "", inset: (left: indent), {
          par(hanging-indent: 2mm, if lead == "" [• #words(string)] else [#strong(words(lead))#h(0.6em)#words(string)])
        })
      }
    }
  },
)

// Crop marks stand outside the pieces, in line with each cut. A hairline runs along the cut as well.
#let crop-marks(xs, ys) = {
  let (xs, ys) = (xs.map(x => x * 1mm), ys.map(y => y * 1mm))
  let rule(start, end, stroke) = place(line(start: start, end: end, stroke: stroke))
  for x in xs {
    rule((x, ys.first()), (x, ys.last()), 0.2pt + luma(190))
    rule((x, ys.first() - 4mm), (x, ys.first() - 0.8mm), 0.4pt)
    rule((x, ys.last() + 0.8mm), (x, ys.last() + 4mm), 0.4pt)
  }
  for y in ys {
    rule((xs.first(), y), (xs.last(), y), 0.2pt + luma(190))
    rule((xs.first() - 4mm, y), (xs.first() - 0.8mm, y), 0.4pt)
    rule((xs.last() + 0.8mm, y), (xs.last() + 4mm, y), 0.4pt)
  }
}

#set page(margin: 0mm)
#if data.duplex { pagebreak(weak: true, to: "odd") }

#for sheet in data.pages {
  page(if sheet != none {
    for (xs, ys) in sheet.cuts { crop-marks(xs, ys) }
    for (number, x, y) in sheet.faces { place(dx: x * 1mm, dy: y * 1mm, face(number)) }
    for part in sheet.parts {
      let (x, y) = part.at.map(length => length * 1mm)
      place(dx: x, dy: y, board(part.board))
      place(dx: x + 2mm, dy: y - 3.5mm, text(7pt, (data.boards.at(part.board).label + part.where).join(" · ")))
    }
    if sheet.caption != "" {
      place(left + horizon, dx: 4mm, rotate(-90deg, reflow: true, caption(sheet.caption)))
    }
  })
}
