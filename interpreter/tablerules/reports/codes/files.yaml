# Faults in how a file is written. ../error_codes.py describes the keys.
bad-encoding:
  summary: The file is not plain text, or its encoding is not one that can be read.
  examples:
    - shared: |
        include: rules.yaml
      wrong:
        rules.yaml: |
          {\rtf1\ansi round_cap: 50}
      right:
        rules.yaml: |
          round_cap: 50
      at: '{\rtf'
      says: not plain text

bad-indent:
  summary: A line is not lined up with the entries that it belongs with.
  examples:
    - wrong: |
        players:
            min: 2
          max: 4
      right: |
        players:
          min: 2
          max: 4
      at: "max"

braces-in-step:
  summary: An amount is written in braces. YAML splits it at the colon, so write it as a sum.
  examples:
    - shared: |
        resources:
          water: {start: 3}
      wrong: |
        phases:
          upkeep:
            each_player:
              - pay {water: 2}
      right: |
        phases:
          upkeep:
            each_player:
              - pay 2 water
      at: "pay"
      says: pay 2 water

comma-split:
  summary: A comma inside `{ }` or `[ ]` has cut a value in two. Write one entry to a line, or quote the value.
  examples:
    - wrong: |
        scoring:
          rank_by: [max(total, 0)]
      right: |
        scoring:
          rank_by:
            - max(total, 0)
      at: "max("
      says: "- max(total, 0)"

conflicting-keys:
  summary: Two keys cannot be used together.
  examples:
    - wrong: |
        phases:
          play:
            while: round < 3
            until: round == 3
            do: []
      right: |
        phases:
          play:
            until: round == 3
            do: []
      at: "until"

bad-workbook:
  summary: A workbook is damaged, lacks the sheet that is named, or has several and none is named, as in `cards.xlsx#Spells`.
  examples:
    - wrong:
        cards.xlsx: |
          name,count
          Waterloo,2
        game.yaml: |
          components:
            Card: {items: cards.xlsx}
      right:
        cards.csv: |
          name,count
          Waterloo,2
        game.yaml: |
          components:
            Card: {items: cards.csv}
      at: "name"
      says: end its name in .csv

control-character:
  summary: The text holds a character that would steer a terminal or reorder what a reader sees.
  examples:
    - wrong: |
        text: "Cards are kept in C:\archive"
      right: |
        text: 'Cards are kept in C:\archive'
      at: "Cards"
      says: U+0007

csv-cell:
  summary: A row of a table does not fit its header, or may be misread, as a row of totals would be. A cell that holds the delimiter needs double quotes.
  examples:
    - shared: &table |
        components:
          Card:
            fields: {year: int}
            items: cards.csv
      wrong:
        cards.csv: |
          year,name
          1815,Waterloo, Belgium
      right:
        cards.csv: |
          year,name
          1815,"Waterloo, Belgium"
      at: "Belgium"

csv-column:
  summary: A table's header does not match the fields of its component kind. The kind's `columns` can map the one to the other.
  examples:
    - shared: *table
      wrong:
        cards.csv: |
          name,yaer
          Waterloo,1815
      right:
        cards.csv: |
          name,year
          Waterloo,1815
      at: "yaer"
      says: did you mean `year`

cut-text:
  summary: A `#` after a space starts a comment, which has cut a text short.
  examples:
    - wrong: |
        text: Race to square #30
      right: |
        text: "Race to square #30"
      at: "#30"

duplicate-key:
  summary: A key is given twice, in one mapping or in two included files.
  examples:
    - wrong: |
        players:
          min: 2
          max: 4
          min: 3
      right: |
        players:
          min: 2
          max: 4
      at: "min: 3"
      says: lines 2 and 4

empty-file:
  summary: A file holds nothing but comments and blank lines.
  examples:
    - shared: |
        include: [scoring.yaml]
      wrong:
        scoring.yaml: |
          # To be written
      right:
        scoring.yaml: |
          scoring:
            categories: {seat_bonus: me.seat}
      at: "# To be written"

empty-value:
  summary: A key or a dash has nothing after it.
  examples:
    - wrong: |
        round_cap:
      right: |
        round_cap: 50
      at: "round_cap"

include-cycle:
  summary: Files include each other.
  examples:
    - shared: |
        include: [scoring.yaml]
      wrong:
        scoring.yaml: |
          include: [game.yaml]
          scoring:
            categories: {seat_bonus: me.seat}
      right:
        scoring.yaml: |
          scoring:
            categories: {seat_bonus: me.seat}
      at: "game.yaml"

legacy-encoding:
  summary: A file is not UTF-8, so it is read as Windows-1252. If it was saved in another code page, its words are garbled.
  examples:
    - wrong: |
        text: "Игра"
      saved_as: Windows-1251
      right: |
        text: "Игра"
      at: "И"
      says: Windows-1252

merged-steps:
  summary: Two steps have run together, because a dash is missing or indented too far.
  examples:
    - wrong: |
        setup:
          roll first_die from 1..6
          roll second_die from 1..6
      right: |
        setup:
          - roll first_die from 1..6
          - roll second_die from 1..6
      at: "roll second_die"

missing-file:
  summary: A file that the ruleset names is not there. A path is relative to the file that names it.
  examples:
    - shared:
        parts/scoring.yaml: |
          scoring:
            categories: {seat_bonus: me.seat}
      wrong: |
        include: [scoring.yaml]
      right: |
        include: [parts/scoring.yaml]
      at: "scoring.yaml"

missing-key:
  summary: A key that must be there is not.
  examples:
    - shared: |
        components:
          Card:
            items: [{name: Ace}]
      wrong: |
        table:
          deck: {holds: Card}
      right: |
        table:
          deck: {holds: Card, seen_by: nobody}
      at: "deck"
      says: seen_by

missing-space:
  summary: YAML needs a space after a `:` and after a `-`.
  examples:
    - wrong: |
        players: {min:2, max: 4}
      right: |
        players: {min: 2, max: 4}
      at: "min"
      says: "{min: 2, max: 4}"

needs-quotes:
  summary: A text holds a character that means something to YAML, such as a colon before a space, or starts with one.
  examples:
    - wrong: |
        name: Apollo 11: Moon landing
      right: |
        name: "Apollo 11: Moon landing"
      at: ": Moon"
      says: '"Apollo 11: Moon landing"'

outside-folder:
  summary: A file lies outside the ruleset's folder, or is a link to one that does. A ruleset may read only its own files.
  examples:
    - shared:
        scoring.yaml: |
          scoring:
            categories: {seat_bonus: me.seat}
      wrong: |
        include: [../other-game/scoring.yaml]
      right: |
        include: [scoring.yaml]
      at: "../other-game"

tab:
  summary: A line is indented with a tab. YAML takes only spaces.
  examples:
    - wrong: "players:\n\tmin: 2\n\tmax: 4\n"
      right: |
        players:
          min: 2
          max: 4
      at: '\tmin'

too-deep:
  summary: Lists, mappings or includes are nested past the limit, or in play, procedures and triggers set each other off without end.
  command: playtest --games 1 --players 2 --engine python
  examples:
    - shared: |
        resources: {gold: {}}
        phases:
          income: {each_player: gain 1 gold}
      wrong: |
        triggers:
          interest: {on: gained(amount), do: gain 1 gold}
      right: |
        triggers:
          interest: {on: gained(amount), when: me.gold < 5, do: gain 1 gold}
      at: "gain 1 gold}"

too-many-errors:
  summary: The check stopped early, because the file has hundreds of errors.
  examples:
    - shared: |
        table: {pot: {type: int}}
        setup:
      wrong: |
        - pot += 1
      times: 201
      right: |
        - add 1 to pot
      says: mend these first

unknown-key:
  summary: A key has no meaning at this place. It may be misspelt, or indented too far or too little.
  examples:
    - wrong: |
        round_cpa: 50
      right: |
        round_cap: 50
      at: "round_cpa"
      says: did you mean `round_cap`

unknown-ruleset:
  summary: The name is not that of a shipped ruleset, a folder with a game.yaml, or a file.
  run: validate my-game
  examples:
    - wrong:
        my-game/rules.yaml: &smallest |
          format: 1
          name: My Game
          players: {min: 2, max: 4}
          phases: {play: {do: []}}
      right:
        my-game/game.yaml: *smallest
      says: has no game.yaml

unreadable-file:
  summary: A file cannot be opened, or is not a plain file.
  examples:
    - shared:
        parts/scoring.yaml: |
          scoring:
            categories: {seat_bonus: me.seat}
      wrong: |
        include: [parts]
      right: |
        include: [parts/scoring.yaml]
      at: "parts"

wrong-shape:
  summary: A list, a mapping or a single value stands where another of these is needed.
  examples:
    - wrong: |
        players: [2, 4]
      right: |
        players: {min: 2, max: 4}
      at: "players"

yaml-alias:
  summary: An alias (`*name`) has no anchor (`&name`) before it, or `<<` merges something other than a mapping.
  examples:
    - wrong: |
        resources:
          wood: &basic {start: 2}
          clay: *basics
      right: |
        resources:
          wood: &basic {start: 2}
          clay: *basic
      at: "*basics"

yaml-block:
  summary: A value starts with `>` or `|`, which YAML reads as the start of a block of text.
  examples:
    - wrong: |
        scoring:
          out_if: >3
      right: |
        scoring:
          out_if: total > 3
      at: ">3"

yaml-comment:
  summary: A value starts with `#`, so YAML reads all of it as a comment.
  examples:
    - wrong: |
        scoring:
          out_if: #players > 3
      right: |
        scoring:
          out_if: count(players) > 3
      at: "#players"

yaml-syntax:
  summary: The file is not valid YAML.
  examples:
    - wrong: |
        players: {min: 2, max: 4
      right: |
        players: {min: 2, max: 4}
      at: "{min"

yaml-tag:
  summary: A value starts with `!`, which YAML reads as a tag. The word for negation is `not`.
  examples:
    - wrong: |
        scoring:
          out_if: ! empty(players)
      right: |
        scoring:
          out_if: not empty(players)
      at: "! empty"
      says: not empty(players)
