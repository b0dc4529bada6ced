# What players hold. The supplies never run out (AN-R43).

resources:
  water: {text: Water, plural: Water}
  energy: {text: Energy Core, plural: Energy Cores}
  titanium: {text: Titanium, plural: Titanium}
  uranium: {text: Uranium, plural: Uranium}
  gold: {text: Gold, plural: Gold}
  neutronium: {text: Neutronium, plural: Neutronium}
  # A player's own heap of Workers is the Active column; workers.yaml has the rest.
  scientist: {text: Scientist, plural: Scientists}
  engineer: {text: Engineer, plural: Engineers}
  administrator: {text: Administrator, plural: Administrators}
  genius: {text: Genius, plural: Geniuses}
  exosuit: {text: powered Exosuit, plural: powered Exosuits}
  paradox: {text: Paradox, plural: Paradoxes}
  vp: {text: VP, plural: VP}

definitions:
  metals: "[titanium, uranium, gold]"
  resources_held: me.titanium + me.uranium + me.gold + me.neutronium
