# Stand-in data: invented. Type in the real tiles, with the slots in the order of the arrows.

- {name: Tile A, slots: [blank, glorious, blank, collapsing, blank, parallel, blank, blank]}
- {name: Tile B, slots: [collapsing, blank, parallel, blank, blank, inspiring, blank, blank]}
- {name: Tile C, slots: [blank, grim, blank, inspiring, blank, blank, glorious, blank]}
- {name: Tile D, slots: [glorious, blank, collapsing, blank, stable, blank, blank, blank]}
- {name: Tile E, slots: [blank, parallel, grim, blank, blank, glorious, blank, blank]}
- {name: Tile F, slots: [stable, blank, blank, grim, parallel, blank, blank, blank]}
- {name: Tile G, slots: [blank, blank, inspiring, blank, collapsing, blank, blank, parallel]}
- {name: Tile H, slots: [grim, glorious, blank, stable, blank, blank, collapsing, blank]}
- {name: Tile I, slots: [blank, collapsing, blank, parallel, blank, grim, blank, inspiring]}
