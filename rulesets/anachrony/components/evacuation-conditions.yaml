# The two sides of each Path board. Workers count wherever they are, by their printed type.

- id: welfare_and_prosperity
  name: Welfare and Prosperity
  text: 3 Life Supports give 2 VP, and 3 VP for each Genius with a Gold
  path: harmony
  has: buildings_of(life_support)
  needs: 3
  points: 2
  bonus: 3 * min(workers_of(genius), me.gold)

- id: natures_resurgence
  name: Nature's Resurgence
  text: 6 occupied spots give 2 VP, and 3 VP for each building with an Administrator
  path: harmony
  has: if anomalies_count_for_resurgence then occupied_spots else count(spot in Spot where built_on(spot))
  needs: 6
  points: 2
  bonus: 3 * min(count(me.buildings), workers_of(administrator))

- id: industrial_revolution
  name: Industrial Revolution
  text: 3 Factories give 5 VP, and 2 VP for each Engineer with a Titanium
  path: dominance
  has: buildings_of(factory)
  needs: 3
  points: 5
  bonus: 2 * min(workers_of(engineer), me.titanium)

- id: power_of_unity
  name: The Power of Unity
  text: The highest Morale gives 3 VP, and 1 VP for each Worker
  path: dominance
  has: me.morale
  needs: top_morale
  points: 3
  bonus: worker_count

- id: technological_superiority
  name: Technological Superiority
  text: 3 Labs give 6 VP, and 4 VP for each Breakthrough with 2 Scientists
  path: progress
  has: buildings_of(lab)
  needs: 3
  points: 6
  bonus: 4 * min(count(me.breakthroughs), workers_of(scientist) / 2)

- id: apex_of_humanity
  name: The Apex of Humanity
  text: 8 Water give 3 VP, and 5 VP for each Superproject
  path: progress
  has: me.water
  needs: 8
  points: 3
  bonus: 5 * count(me.superprojects)

- id: overwhelming_power
  name: Overwhelming Power
  text: 3 Power Plants give 3 VP, and 3 VP for each Neutronium
  path: salvation
  has: buildings_of(power_plant)
  needs: 3
  points: 3
  bonus: 3 * me.neutronium

- id: masters_of_time
  name: Masters of Time
  text: 2 Anomalies give 4 VP, and 5 VP for each 2 Time Travel advances with 2 Uranium
  path: salvation
  has: anomaly_count
  needs: 2
  points: 4
  bonus: 5 * min(me.time_travels / 2, me.uranium / 2)
