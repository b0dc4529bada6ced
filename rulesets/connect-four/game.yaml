format: 1
name: Connect Four
text: Drop discs into an upright grid, and line up four of your own.
players: {min: 2, max: 2}
include: [display.yaml]

settings:
  line_length: {default: 4, min: 2, max: 7, text: Discs in a line that win}

components:
  Hole:
    board: {shape: grid, rows: 6, columns: 7}
    state:
      disc: {type: optional Player}

table:
  winner: {type: optional Player}

definitions:
  is_free(row, column): at(Hole, row, column).disc == none
  lowest_free(column): at(Hole, last(row in 1..6 where is_free(row, column)), column)
  makes_line(hole): longest_line(hole, other in Hole where other.disc == me) >= line_length

phases:
  play:
    repeat: forever
    turns: players
    do:
      - choose: column
        text: Drop a disc into a column
        from: 1..7
        where: is_free(1, column)
        otherwise: end game
      - let hole = lowest_free(column)
      - set hole.disc = me
      - if: makes_line(hole)
        then:
          - set winner = me
          - end game

scoring:
  categories:
    line: if winner == me then 1 else 0
  out_if: winner != me
