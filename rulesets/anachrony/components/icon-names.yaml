stand_in: The names of the Breakthrough icons and shapes are guesses, with no effect on play

enums:
  # The faces of the icon die.
  Icon: [technology, warfare, society, chronology, genetics, any_icon]

display:
  labels:
    chronology: time travel
    any_icon: "?"
