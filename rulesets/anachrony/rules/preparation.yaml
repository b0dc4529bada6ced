# Phase 1: Preparation

components:
  RecruitCard:
    text: Recruit card
    fields: {workers: amount}
    label: "{name} ({workers})"
    total: 11
    starts_in: recruit_deck
    items: ../components/recruit-cards.csv
  MineCard:
    text: Mine card
    fields:
      topmost: Resource
      rest: amount
    label: "{name} ({this.topmost + this.rest})"
    total: 11
    starts_in: mine_deck
    items: ../components/mine-cards.csv

table:
  # A Superproject that is face down on the Timeline is still in this deck.
  superproject_deck: {holds: Superproject, seen_by: nobody, text: Unrevealed Superprojects}
  primary_stack:
    holds: Building
    per: BuildingType
    seen_by: nobody
    top_seen_by: everyone
    text: Primary stack
  secondary_stack:
    holds: Building
    per: BuildingType
    seen_by: everyone
    text: Secondary stack
  recruit_deck: {holds: RecruitCard, seen_by: nobody, text: Recruit deck}
  recruit_cards: {holds: RecruitCard, seen_by: everyone, text: Recruit cards drawn}
  recruit_pool: {type: amount, text: Recruit pool}
  mine_deck: {holds: MineCard, seen_by: nobody, text: Mine deck}
  mine_cards: {holds: MineCard, seen_by: everyone, text: Mine cards drawn}
  mine_pool: {type: amount, text: Mine pool}

definitions:
  mined_from(card): card.rest + (if after_impact then neutronium else card.topmost)

procedures:
  prepare_era:
    - if: round < last_era
      then: draw 1 from superproject_deck to following_era.superproject
    - for: type in BuildingType
      do: draw 1 from primary_stack[type] to secondary_stack[type]
    - draw 1 from recruit_deck to recruit_cards
    - set recruit_pool = top(recruit_cards).workers
    - draw 1 from mine_deck to mine_cards
    - set mine_pool = mined_from(top(mine_cards))
