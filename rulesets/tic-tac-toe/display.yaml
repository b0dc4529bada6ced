# Where things lie on the screen. Nothing here is a rule.

display:
  table:
    grid: {text: "", width: 12, show: Square}
  hide: [winner]
  reasons:
    square.mark == none: it is marked already
    winner != me: no line of three
