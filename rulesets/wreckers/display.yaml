# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {keepers: gold, wreckers: red}
  table:
    ships: {note: ["Saved: {ships_saved} of 3", "Wrecked: {ships_wrecked} of 3"]}
    next_to_propose: warden
    watch:
      text: Watch of {watch_size}
      show: watch
      note: ["Ayes: {ayes}", "Refusals tonight: {refusals} of {refusals_allowed}"]
    wreckers: {note: "{wreckers_in_play} of the {count(players)} players"}
  each_player:
    role: {text: "", look: small, show: me.role}
    lamp: {when: me.doused, text: Doused the lamp}
  hide: [box, roles]
  reasons:
    is_wrecker: only a wrecker may
