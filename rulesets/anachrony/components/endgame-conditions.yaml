# Whoever has the highest `measure` leads.

- name: Most Workers
  measure: worker_count
- name: Most Water
  measure: me.water
- name: Most Breakthroughs
  measure: count(me.breakthroughs)
- name: Most occupied spots
  measure: occupied_spots
- name: Highest Morale
  measure: me.morale
- name: Longest total range
  text: The printed ranges of Power Plants, Labs and Superprojects, added up
  measure: sum(b.range for b in me.buildings) + sum(s.range for s in me.superprojects)
- name: Most Superprojects
  measure: count(me.superprojects)
- name: Most Time Travels
  measure: me.time_travels
