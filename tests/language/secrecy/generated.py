"""Random rules about secrets. Seat 2 acts and has the secrets, and seat 1 watches.

A step that is meant to show something stands between the lines SHOWING and SHOWN. A question whose answer the watcher
is not meant to learn says HIDDEN. Towns, and the cards in the row, are known to all, but which one a secret variable
holds is not.
"""

import re

from hypothesis import strategies as st

TABLE = """\
format: 1
name: Twins
players: {min: 3, max: 3}
enums: {Colour: [red, blue]}
resources:
  gold: {start: 4}
  gem: {start: 2, seen_by: owner}
  ore: {start: 2, seen_by: owner}
components:
  Town:
    fields: {size: int}
    items: [{name: Ayr, size: 1}, {name: Bath, size: 2}, {name: Cork, size: 2}]
  Card:
    fields: {rank: int, colour: Colour, home: {type: Town, default: Ayr}}
    state: {marked: {type: bool}}
    starts_in: deck
    items:
      - {name: Ace, rank: 1, colour: red}
      - {name: King, rank: 3, colour: blue, home: Bath}
      - {name: Jack, rank: 2, colour: red, home: Cork, count: 3}
      - {name: Page, rank: 1, colour: blue, home: Bath, count: 3}
      - {name: Fool, rank: 0, colour: red, count: 6}
  Chip:
    fields: {rank: int}
    starts_in: bag
    items: [{name: Tin, rank: 1, count: 3}, {name: Zinc, rank: 2, count: 3}]
table:
  deck: {holds: Card, seen_by: nobody}
  row: {holds: Card, seen_by: everyone}
  pile: {holds: Card, seen_by: nobody, top_seen_by: everyone}
  bag: {holds: Chip, seen_by: nobody}
  tally: {type: int}
  code: {type: int, seen_by: nobody}
  pointer: {type: optional Card}
  plot: {type: Town, seen_by: nobody}
  camp: {type: Town}
each_player:
  hand: {holds: Card, seen_by: owner}
  down: {holds: Card, seen_by: owner, count_seen_by: owner}
  brow: {holds: Card, seen_by: others}
  chips: {holds: Chip, seen_by: owner}
  pot: {holds: Chip, seen_by: everyone}
  number: {type: int, seen_by: owner}
  kept: {type: optional Card, seen_by: owner}
  shared: {type: int, seen_by: "[me, after(me)]"}
  mark: {type: int}
  lair: {type: Town, seen_by: owner}
  trail: {type: list of Town, start: "[Ayr, Bath]", seen_by: owner}
  score: {type: int, seen_by: nobody}
  before: {type: int, seen_by: nobody}
  drift: {type: int, seen_by: nobody}
definitions:
  ranks(cards): sum(each.rank for each in cards)
  rank_of(one): if one == none then 0 else one.rank
  home_of(one): if one == none then Ayr else one.home
  their_numbers: sum(p.number + p.lair.size + p.mark + p.gold + count(p.pot) for p in others(me))
actions:
  visit(what): {text: "Visit {what}", do: []}
  march(what): {for: town in Town, text: "From {what} to {town}", do: []}
procedures:
  quiz(what): {as: seat(1), do: {may: "Is it {what}", do: []}}
  tell(what): {say: "It is {what}"}
  count_up(n): add n to tally
  ask(n):
    as: seat(1)
    do: [{choose: guess, from: 0..3}, add (if guess == n % 4 then 1 else 0) to me.score]
setup:
  - shuffle deck
  - shuffle bag
  - draw 3 from deck to row
  - for: p in players
    do: [draw 2 from deck to p.hand, draw 1 from deck to p.brow, draw 2 from bag to p.chips]
  - draw 1 from row to seat(2).hand
scoring: {categories: {score: me.score, drift: me.drift}}
phases:
  start:
    turns: [seat(1)]
    do: {choose: ready, from: [1]}
"""

FORMS = {
    "int": [
        "1", "tally", "me.number", "code", "me.shared", "me.gem", "me.gold", "count(<cards>)", "ranks(<cards>)",
        "rank_of(<card>)", "(<int> + <int>) % 3", "(if <bool> then 1 else 2)", "<player>.seat",
        "(position(<card>, <cards>) otherwise 0)", "<player>.number", "<town>.size",
    ],
    "bool": [
        "<int> > 1", "King in <zone>", "Jack in me.hand", "empty(<cards>)", "(<bool> and <bool>)", "owner(Ace) == me",
        "<card> == King", "can_pay(3 gem)", "any(c.colour == red for c in <cards>)", "King.marked", "tally == 0",
        "<town> == Bath",
    ],
    "player": ["me", "seat(3)", "after(me)", "(owner(King) otherwise me)", "(if <bool> then me else seat(3))"],
    "zone": ["me.hand", "deck", "row", "me.down", "seat(3).hand", "seat(1).brow", "pile", "<player>.hand"],
    "unseen": ["me.hand", "deck", "me.down", "seat(3).hand", "seat(1).brow", "<player>.hand"],
    "cards": [
        "<zone>", "me.hand", "(c in <cards> where c.rank > 1)", "(c in <cards> by c.rank)", "take(2, <cards>)",
        "[Ace, King]", "(c for p in others(seat(1)) for c in p.hand)", "(c in row where c.rank >= <int>)",
    ],
    "card": [
        "top(<zone>)", "first(<cards>)", "King", "me.kept", "seat(2).kept", "pointer", "(if <bool> then Ace else King)",
        "(if <bool> then first(row) else top(row))",
    ],
    "town": [
        "me.lair", "seat(2).lair", "plot", "camp", "Bath", "<player>.lair", "home_of(<card>)",
        "(if <bool> then Ayr else Cork)", "(first(<towns>) otherwise Ayr)",
    ],
    "towns": [
        "me.trail", "seat(2).trail", "[<town>]", "[<town>, Cork]", "(t in Town where t != <town>)",
        "(c.home for c in <cards>)", "(p.lair for p in players)", "(t in Town by abs(t.size - <int>))",
    ],
    "value": ["<int>", "<bool>", "<card>", "<card>", "<cards> + []", "<player>", "<town>", "<town>", "<towns>"],
}  # fmt: skip


def showing(step):
    return f"{{name: showing, do: [{{say: SHOWING}}, {step}, {{say: 'On the pile: {{top(pile)}}'}}, {{say: SHOWN}}]}}"


QUIET = [
    "'set me.number = <int>'", "'set code = <int>'", "'set me.shared = <int>'", "'set me.kept = <card>'",
    "'roll me.number from 1..3'", "'reveal <value> to me'", "'reveal <card> to seat(3)'", "{say: 'It is {<value>}'}",
    "'tell(<value>)'", "'set tally = <int>'", "'count_up(<int>)'", "'set pointer = <card>'", "'gain <int> * gold'",
    "'gain <int> * gem'", "'lose 3 gem'", "'shuffle <unseen>'",
    "'move <cards> to deck'", "'move <cards> to me.down'", "'move (c in Card where c not in row) to deck'",
    "'draw <int> from deck to me.hand'", "'draw 1 at random from me.hand to seat(3).hand'",
    "{for: 'c in <cards>', do: set c.marked = true}", "{may: Nod, when: '<bool>', do: add 1 to tally}",
    "'set me.lair = <town>'", "'set camp = <town>'", "'set me.trail = take(2, <towns>)'", "'roll me.lair from Town'",
    "{choose: way, from: 1..2, label: '{way} by {<value>}'}", "{one_of: ['visit(<value>)', 'march(<town>)']}",
]  # fmt: skip
BINDING = [
    ("'let NAME = <int>'", "int"),
    ("'let NAME = <bool>'", "bool"),
    ("'let NAME = <card>'", "card"),
    ("'let NAME = <cards>'", "cards"),
    ("'let NAME = <player>'", "player"),
    ("'let NAME = 0', {if: '<bool>', then: set NAME = 1}", "int"),
    ("'let NAME = 0', {for: 'c in <cards>', do: add 1 to NAME}", "int"),
    ("{choose: NAME, from: 0..2, secret: true, text: HIDDEN}", "int"),
    ("{choose: NAME, from: '0..<int>'}", "int"),
    ("{choose: NAME, from: '0..<int>', auto: true}", "int"),
    ("{choose: NAME, from: me.hand, text: HIDDEN}", "card"),
    ("{choose: NAME, from: row, secret: true, text: HIDDEN}", "card"),
    ("{choose: NAME, from: me.hand, exactly: 2, text: HIDDEN}", "cards"),
    ("{choose: NAME, from: '<cards>', up_to: 1}", "cards"),
    ("{choose: NAME, from: '<cards>', otherwise: []}", "card"),
    ("'let NAME = <town>'", "town"),
    ("'let NAME = <towns>'", "towns"),
    ("{choose: NAME, from: Town, secret: true, text: HIDDEN}", "town"),
    ("{choose: NAME, from: Town, exactly: 2, secret: true, text: HIDDEN}", "towns"),
    ("{choose: NAME, from: me.trail + [Cork], text: HIDDEN}", "town"),
    ("{choose: NAME, from: '[me.kept otherwise King]', text: HIDDEN}", "card"),
    ("{choose: NAME, from: 'me.hand + row', secret: true, text: HIDDEN}", "card"),
    ("{choose: NAME, from: seat(3).hand, otherwise: [], label: 'Take {NAME}'}", "card"),
]
NESTING = [
    "{if: '<bool>', then: STEPS}",
    "{if: '<bool>', then: STEPS, else: STEPS}",
    "{repeat: '<int>', do: STEPS}",
    "{for: 'one in <cards>', do: STEPS}",
    "{try: ['require <bool>', STEP], otherwise: STEPS}",
    "{one_of: [{text: Left, do: STEPS}, {text: Right, do: STEPS}], secret: true, text: HIDDEN}",
    "{name: leaving, do: [{if: '<bool>', then: stop}, STEP]}",
]
OPEN = [
    *map(showing, (
        "'reveal <value>'", "'reveal <value> to seat(1)'", "'move <cards> to row'", "'draw 1 from <zone> to pile'",
        "'draw 1 from <zone> to seat(1).hand'", "'point out c in seat(1).brow where c.colour == red'",
        "'reveal (c.colour for c in me.hand)'", "'move <cards> to pile'",
        "'gain 1 at random from seat(3)', {say: 'Gold: {me.gold}'}",
    )),
    "'ask(<int>)'",
    "{as: seat(1), do: [{choose: any_n, from: 0..2}, {try: 'require any_n <= seat(2).number', otherwise: []}]}",
    "{as: seat(1), do: {choose: blind, from: 'seat(2).down + seat(3).hand', otherwise: []}}",
    "{as: seat(1), do: {may: Guess, do: 'require seat(2).number > 1', otherwise: []}}",
    "{as: seat(1), do: {may: Ask, when: 'King in seat(2).hand or tally > 0', do: []}}",
    "{seen_by: me, do: UNTOLD}",
]  # fmt: skip
ASKING = [
    *(f"{{as: seat(1), do: {question}}}" for question in (
        "{choose: answer, from: 1..2, text: 'What of {<value>}'}",
        "{choose: answer, from: 1..2, label: '{answer} for {<value>}'}",
        "{choose: answer, from: Town, label: '{answer}, not {<value>}'}",
        "{choose: answers, from: Town, up_to: 1, done: 'Leave {<value>}'}",
        "{choose: answer, from: '<towns>', otherwise: []}",
        "{may: 'Search {<value>}', do: []}",
        "{one_of: [{text: 'Go to {<value>}', do: []}, {text: 'Avoid {<value>}', do: []}]}",
        "{one_of: ['visit(<value>)', 'march(<value>)']}",
        "{one_of: [{text: 'Storm {<value>}', when: 'tally > 9', do: []}, {text: Wait, do: []}]}",
        "{offer: 1 gold, to: seat(3), text: 'gold for {<value>}'}",
    )),
    "'quiz(<value>)'",
    "{offer: 1 gold, in_return: 1 gem, to: others(me), text: 'news of {<value>}'}",
]  # fmt: skip
BLIND = [
    "[{choose: blind, from: seat(2).hand}, move blind to deck]",
    "[{choose: blind, from: seat(2).hand + seat(3).hand, label: 'Take {blind}'}, {say: 'It was {blind}'}]",
    "[{choose: blind, from: seat(2).hand, exactly: 2}, move blind to seat(3).hand]",
    "{one_of: [{name: steal, for: card in seat(2).hand, do: move card to deck}]}",
]
OWN = [
    "shuffle me.chips",
    "draw 1 from me.chips to me.pot",
    "{choose: n, from: 0..1, text: HIDDEN}, 'draw 1 from me.chips to (if n == 1 then me.pot else me.chips)'",
    "{choose: picks, from: 1..3, up_to: 2, text: HIDDEN}",
    "{choose: chip, from: me.chips, text: HIDDEN}, move chip to me.pot",
    "{choose: n, from: 0..2, text: HIDDEN}, set me.mark = n",
    "{choose: n, from: 0..2, text: HIDDEN}, set me.number = n",
    "{choose: town, from: Town, text: HIDDEN}, set me.lair = town",
    "{may: 'Follow to {after(me).lair}', text: HIDDEN, do: []}",
    "{if: me.number > 1, then: {choose: n, from: 0..2, text: HIDDEN}}",
    "{may: Earn, text: HIDDEN, do: gain 1 gold}",
    "{choose: n, from: '0..sum(p.mark + count(p.pot) for p in players)'}",
]
DRIFT = "add abs(their_numbers - me.before) to me.drift"  # It stays 0 if every seat reads the values from before.


class Writer:
    def __init__(self, pick):
        self.pick, self.count = pick, 0

    def filled(self, form, names, depth=2):
        def part(found):
            named = [name for name, sort in names if found[1] in (sort, "value")]
            if named and self.pick([False, True]):
                return self.pick(named)
            forms = FORMS[found[1]]
            return self.filled(self.pick([f for f in forms if depth > 0 or "<" not in f] or forms), names, depth - 1)

        return re.sub(r"<(\w+)>", part, form)

    def step(self, names, depth, is_told=True):
        sort = self.pick(
            ["quiet", "quiet", *["open", "asking"] * is_told, *["binding", "binding", "nesting"] * (depth > 0)]
        )
        if sort == "binding":
            (form, type), name = self.pick(BINDING), f"name{self.count}"
            self.count += 1
            inner = self.steps([*names, (name, type)], depth - 1, is_told)
            return f"{{name: binding, do: [{self.filled(form, names).replace('NAME', name)}, {inner[1:]}}}"
        form = self.filled(self.pick({"quiet": QUIET, "open": OPEN, "asking": ASKING, "nesting": NESTING}[sort]), names)
        inner = [*names, ("one", "card")] if "one in" in form else names
        form = re.sub("UNTOLD", lambda _: self.steps(names, depth, False), form)
        form = re.sub("STEPS", lambda _: self.steps(inner, depth - 1, is_told), form)
        return re.sub(r"STEP\b", lambda _: self.step(inner, depth - 1, is_told), form)

    def steps(self, names, depth, is_told):
        return f"[{', '.join(self.step(names, depth, is_told) for _ in range(self.pick([1, 2, 2])))}]"

    def phases(self):
        """Each is one line of the ruleset, and can be left out alone."""
        lines = [f"  blind: {{turns: [seat(1)], do: {self.pick(BLIND)}}}"] if self.pick(range(5)) == 4 else []
        for number in range(6):
            if self.pick(range(8)) == 7:
                steps = ", ".join(f"{{name: own, do: [{self.pick(OWN)}]}}" for _ in range(2))
                lines.append(f"  before{number}: {{each_player: set me.before = their_numbers}}")
                lines.append(f"  together{number}: {{together: [{steps}, {DRIFT}]}}")
                lines.append(f"  after{number}: {{do: {{say: AFTER}}}}")
            else:
                lines.append(f"  phase{number}: {{turns: [seat(2)], do: {self.step([], 2)}}}")
        return [*lines, f"  last: {{turns: [seat(2)], do: 'ask({self.filled('<int>', [])})'}}"]


@st.composite
def phases(draw):
    return Writer(lambda choices: draw(st.sampled_from(choices))).phases()
