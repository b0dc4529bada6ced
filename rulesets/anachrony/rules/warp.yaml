# Phase 4: Warp

components:
  # Every player has these nine.
  WarpTile:
    fields:
      asset: amount
      fee: {type: int, default: 0}   # Water, to bring it in
    items:
      - {id: titanium_tile, name: Titanium tile, asset: 1 titanium}
      - {id: uranium_tile, name: Uranium tile, asset: 1 uranium}
      - {id: gold_tile, name: Gold tile, asset: 1 gold}
      - {id: neutronium_tile, name: Neutronium tile, asset: 1 neutronium}
      - {id: water_tile, name: Water tile, asset: 2 water}
      - {id: scientist_tile, name: Scientist tile, asset: 1 scientist, fee: 1}
      - {id: engineer_tile, name: Engineer tile, asset: 1 engineer, fee: 1}
      - {id: administrator_tile, name: Administrator tile, asset: 1 administrator, fee: 1}
      - {id: exosuit_tile, name: Exosuit tile, asset: 1 exosuit}

each_player:
  picked: {type: list of WarpTile, seen_by: owner, text: Warp tiles picked}
  warped: {type: optional Era, per: WarpTile, text: Warp tiles on the Timeline}

definitions:
  owed_tiles: tile in WarpTile where me.warped[tile] != none
  warp_tiles_on(era): count(tile in WarpTile where me.warped[tile] == era)
  can_arrive(tile): tile != exosuit_tile or spare_exosuits > 0
  fees_for(tiles): sum(tile.fee for tile in tiles)
  water_from(tiles): sum(tile.asset.water for tile in tiles)

procedures:
  pick_warp_tiles:
    - choose: tiles
      text: Pick Warp tiles in secret (a Worker costs 1 Water)
      from: tile in WarpTile where me.warped[tile] == none and can_arrive(tile)
      up_to: warps_per_era
    - require me.water + water_from(tiles) >= fees_for(tiles)
    - set me.picked = tiles

  show_warp_tiles: reveal me.picked

  place_warp_tiles:
    - name: lay_tiles
      for: tile in WarpTile
      do:
        if: tile in me.picked
        then: lay(tile)
    - pay fees_for(me.picked) * water
    - set me.picked = []

  lay(tile):
    - say: "{me} lays the {tile} on {present}"
    - set me.warped[tile] = present
    - bring_in(tile)

  bring_in(tile):
    - gain tile.asset
    - if: tile == exosuit_tile and count(open_slots) < count(HexSlot)
      then: add 1 to me.exosuits_on_covers
