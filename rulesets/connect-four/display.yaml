# Where things lie on the screen. Nothing here is a rule.

display:
  table:
    grid: {text: "", width: 12, show: Hole}
  faces:
    Hole: {text: ""}
  hide: [winner]
  reasons:
    is_free(1, column): the column is full
    winner != me: no line of {line_length}
