# Stand-in data: invented. Type in the real tiles, with the slots in the order of the arrows.

- {name: Side A, slots: [blank, glorious, blank, collapsing, blank, parallel, blank, blank]}
- {name: Side B, slots: [collapsing, blank, parallel, blank, blank, inspiring, blank, blank]}
- {name: Side C, slots: [blank, grim, blank, inspiring, blank, blank, glorious, blank]}
- {name: Side D, slots: [glorious, blank, collapsing, blank, stable, blank, blank, blank]}
- {name: Side E, slots: [blank, parallel, grim, blank, blank, glorious, blank, blank]}
- {name: Side F, slots: [stable, blank, blank, grim, parallel, blank, blank, blank]}
- {name: Side G, slots: [blank, blank, inspiring, blank, collapsing, blank, blank, parallel]}
- {name: Side H, slots: [grim, glorious, blank, stable, blank, blank, collapsing, blank]}
- {name: Side I, slots: [blank, collapsing, blank, parallel, blank, grim, blank, inspiring]}
