# The personal collection boards. README.md says how to type in the real ones.
stand_in: The size of the collection boards (boards.yaml) and their reserved spaces (reserved-spaces.csv) are invented

components:
  Space:
    board: {shape: grid, rows: 3, columns: 4}

  Reservation:
    fields:
      seat: int              # whose board it is printed on
      space: Space
      only: optional Kind    # the one kind of riches that may go there
      crystals: int          # earned by filling it
    label: "{space} ({only})"
    items: reserved-spaces.csv
