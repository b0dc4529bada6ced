"""A small game in which every card has a name that can be searched for, and every text tries to be HTML."""

MARKUP = "<img src=x onerror=window.hacked=1></script><b id=hacked>"
NAMES = ["Aardwolf", "Binturong", "Caracal", "Dugong", "Echidna", "Fossa", "Gerenuk", "Hyrax"]

GAME = f"""\
# A note that must survive.
format: 1
name: "Marked {MARKUP}"
text: "{MARKUP}"
players: {{min: 2, max: 2}}
stand_in: "{MARKUP}"
settings:
  hand_size:
    text: "Cards dealt {MARKUP}"
    default: 3   # as printed
    min: 1
  risky: {{default: false}}
components:
  Card:
    fields: {{rank: int, motto: text}}
    starts_in: deck
    items: cards.csv
table:
  deck: {{holds: Card, seen_by: nobody}}
each_player:
  hand: {{holds: Card, seen_by: owner, text: "Hand {MARKUP}"}}
  played: {{holds: Card, seen_by: everyone}}
setup:
  - shuffle deck
phases:
  deal:
    each_player: draw hand_size from deck to me.hand
  play:
    until: all(empty(p.hand) for p in players)
    turns: players
    do:
      - choose: card
        text: "Play which? {MARKUP}"
        from: me.hand
      - move card to me.played
      - say: "{MARKUP} {{10 / (if risky then 0 else 1)}}"
scoring:
  categories:
    ranks: sum(card.rank for card in me.played)
display:
  colours: {{Card: 'red" onmouseover="window.hacked=1'}}
"""


def write(folder):
    folder.mkdir(exist_ok=True)
    (folder / "game.yaml").write_text(GAME, encoding="utf-8")
    rows = [f"{name},{rank},{MARKUP}{rank}" for rank, name in enumerate(NAMES, 1)]
    (folder / "cards.csv").write_text("\n".join(["name,rank,motto", *rows, ""]), encoding="utf-8")
    return folder / "game.yaml"
