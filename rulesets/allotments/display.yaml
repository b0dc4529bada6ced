# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {beans: green, leeks: teal, beets: purple}
  icons: {beans: seed, leeks: leek, beets: flower-tulip}
  table:
    scoring:
      note:
        - After {weeks} weeks, each crop's largest patch scores 1 a plot, and each full row 2
        - The largest patch of a crop among all gardens scores 3 more
  each_player:
    garden: {width: 8, show: me.garden}
    beds:
      width: 4
      columns: 1
      show:
        - {look: cards, show: me.hand}
        - {text: In the bag, look: count, show: me.bag}
        - note: "Points so far: {total}"
  faces:
    Bed: {note: "{this.crop}"}
  hide: [shed, box, planted]
