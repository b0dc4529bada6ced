# The Paths and their starting assets.

- id: harmony
  name: Harmony
  assets: 3 titanium + 1 uranium + 6 water + 3 energy + 2 scientist + 2 engineer
  tired: 1 genius

- id: dominance
  name: Dominance
  assets: 2 titanium + 2 uranium + 1 gold + 3 water + 4 energy + 2 scientist + 2 engineer
  tired: 1 engineer

- id: progress
  name: Progress
  assets: 2 titanium + 1 uranium + 1 gold + 3 water + 4 energy + 2 scientist + 2 administrator
  tired: 1 engineer
  extra: gain_random_breakthrough

- id: salvation
  name: Salvation
  assets: 2 titanium + 2 gold + 1 neutronium + 4 water + 3 energy + 3 scientist + 1 engineer
  tired: 1 administrator
