# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {beans: green, leeks: teal, beets: purple}
  table:
    scoring:
      note: >-
        {weeks} weeks. Each crop's largest patch scores 1 a plot, a full row 2, and the largest patch of a crop
        among all gardens 3
  each_player:
    garden: {width: 9, show: me.garden}
    beds:
      width: 3
      columns: 1
      show:
        - me.hand
        - {text: In the bag, look: count, show: me.bag}
        - note: "Points so far: {total}"
  hide: [shed, box, planted]
