format: 1
name: Tic-tac-toe
text: Mark three squares in a row before your opponent does.
players: {min: 2, max: 2}
include: [display.yaml]

components:
  Square:
    board: {shape: grid, rows: 3, columns: 3}
    state:
      mark: {type: optional Player}

table:
  winner: {type: optional Player}

definitions:
  makes_line(square): longest_line(square, other in Square where other.mark == me) == 3

phases:
  play:
    repeat: forever
    turns: players
    do:
      - choose: square
        text: Mark a square
        from: Square
        where: square.mark == none
        otherwise: end game
      - set square.mark = me
      - if: makes_line(square)
        then:
          - set winner = me
          - end game

scoring:
  categories:
    line: if winner == me then 1 else 0
  out_if: winner != me
