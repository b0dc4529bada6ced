# The Impact

components:
  # A tile's modifiers and triggers apply during the Action it is used for; `afterwards` follows it.
  CollapsingTile:
    text: Collapsing Capital tile
    fields:
      capital: CapitalAction
      afterwards(worker): steps
    state:
      user: {type: optional Player, text: In use by}
    owner: this.user
    total: 15
    starts_in: this.capital.collapsing_tiles
    items: ../components/collapsing-capital.yaml

definitions:
  after_impact: round > impact_era
  damaged_slots: "[top_left, top_right]"

procedures:
  resolve_impact:
    - say: The asteroid hits. Evacuation opens, and Hex slots on the Player boards are covered
    - for: space in capital_spaces
      do: draw 1 at random from space.capital.collapsing_tiles to space.tile
