# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {keepers: gold, wreckers: red}
  icons: {keepers: lighthouse-on, wreckers: skull-crossbones, afloat: sail-boat, sunk: sail-boat-sink}
  table:
    ships:
      columns: 1
      show:
        - {for: n in 1..3, text: "{afloat} Saved", faded: n > ships_saved}
        - {for: n in 1..3, text: "{sunk} Wrecked", faded: n > ships_wrecked}
    next_to_propose: warden
    watch:
      text: Watch of {watch_size}
      show: watch
      note: ["Ayes: {ayes}", "Refusals tonight: {refusals} of {refusals_allowed}"]
    wreckers: {note: "{wreckers_in_play} of the {count(players)} players"}
  each_player:
    role: {text: "", look: cards, show: me.role}
    lamp: {when: me.doused, text: Doused the lamp}
  faces:
    Role: {text: "{this.name}"}
  hide: [box, roles]
  reasons:
    is_wrecker: only a wrecker may
