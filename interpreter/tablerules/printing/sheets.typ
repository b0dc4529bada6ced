// The images for Tabletop Simulator, one to a page. tts.py scales each so that a point is a pixel.

#import "faces.typ": board, data, face, styled

#show: styled

#for sheet in data.sheets {
  page(width: sheet.pixels.at(0) * 1pt, height: sheet.pixels.at(1) * 1pt, margin: 0pt, fill: white, {
    let (width, height) = sheet.size
    place(scale(x: sheet.pixels.at(0) * 1pt / (width * 1mm) * 100%, y: sheet.pixels.at(1) * 1pt / (height * 1mm) * 100%, origin: top + left, {
      box(width: width * 1mm, height: height * 1mm, {
        if sheet.board != none { place(board(sheet.board)) }
        for (number, x, y) in sheet.faces { place(dx: x * 1mm, dy: y * 1mm, face(number)) }
      })
    }))
  })
}
