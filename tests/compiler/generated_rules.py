"""Writes small random rulesets, for the property that no shortcut changes a rule (shortcuts.py).

Rules are drawn from a grammar. In a form, `<fruit>` is filled in from the forms of that sort, and `$fruit` is a name
of that sort that an earlier step has bound. Each ruleset keeps only a random part of the grammar (swarm testing), since
one that used everything would have every zone's order noticed, and so would take no shortcut.
"""

import re
from random import Random

FORMS = {
    "fzone": ["stall", "stall", "me.basket", "crate", "me.hand", "after(me).basket", "$ship.hold"],
    "szone": ["fleet", "fleet", "dock"],
    "fruit": [
        "$fruit",
        "$fruit",
        "$fruit",
        "$ship.cargo",
        "(reserved otherwise Melon)",
        "(first($fruits) otherwise Melon)",
    ],
    "fruits": [
        *("<fzone>", "<fzone>", "$fruits", "stall + me.basket", "(x in <fzone> where x.size < <small>)"),
        *("reversed(<fzone>)", "(x in <fzone> by x.size)", "take(2, <fzone>)", "kinds(<fzone>)", "[Fig, Plum]"),
        *("<fzone> - [$fruit]", "(x in Fruit where x in stall)", "take(2, Fruit)", "most(x in <fzone> by x.size)"),
    ],
    "ship": ["$ship"],
    "ships": ["fleet", "fleet", "<szone>", "$ships", "kinds(<szone>)"],
    "town": ["$town"],
    "towns": ["Town", "$towns", "neighbours($town)"],
    "player": ["me", "$player", "$player", "after(me)", "seat(1)"],
    "players": ["players", "$players"],
    "number": ["$number"],
    "numbers": ["1..3", "$numbers"],
    "small": ["1", "1", "2", "3"],
    "int": ["<small>", "$fruit.size", "$fruit.size", "$number", "$town.rank", "$player.seat", "$ship.mast", "<look>"],
    "look": [
        *(
            "a",
            "b",
            "me.n",
            "me.gold",
            "after(me).gold",
            "me.wood",
            "count(<fruits>)",
            "worth",
            "bonus",
            "<player>.luck",
        ),
        *(
            "sum(x.size for x in <fruits>)",
            "(top(<fzone>) otherwise Melon).size",
            "(first($fruits) otherwise Melon).size",
        ),
        *("(last($fruits) otherwise Melon).size", "(position($fruit, <fzone>) otherwise 0)", "weight(<fzone>)"),
        *("(first($numbers) otherwise 0)", "(last(noted) otherwise Melon).size", "<player>.wood", "wear"),
    ],
    "test": [
        *("tally % 2 == 0", "tally % 2 == 1", "tally >= <small>", "tally != <small>", "tally < <int>"),
        *("tally % 3 == 1", "<look> >= <small>", "$fruit == <fruit>", "$fruit != <fruit>", "<fruit> in <fzone>"),
        *("Fig in <fzone>", "$fruit in $fruits", "owner(<fruit>) == me", "can_pay(2 gold)", "not empty(<fzone>)"),
        *("$ship in dock", "$gun.ship == $ship", "<test> and <test>", "<test> or <test>", "$fruit in noted"),
    ],
    "amount": ["<small> gold", "<int> * gold", "<small> wood", "1 gold + 1 wood"],
}

# Steps that change something. Those of one theme write the same variables, so that they may clash. A theme also has the
# sorts of things that are picked, and a number that shows its changes but reads no zone's order.
THEMES = [
    (
        ["fruit"],
        "weight(stall) + 2 * weight(crate) + 3 * weight(me.basket)",
        [
            *(
                "move <fruit> to <fzone>",
                "move $fruit to crate",
                "move <fruit> under <fzone>",
                "move $fruits to <fzone>",
            ),
            *("move Melon to <fzone>", "stow(<fruit>)", "draw 1 from <fzone> to me.basket", "$fruit.effect"),
        ],
    ),
    (
        ["fruit"],
        "a + (reserved otherwise Melon).size",
        ["set reserved = <fruit>", "add <fruit> to noted", "move $fruit to crate", "add $fruit.size to a"],
    ),
    (
        ["ship"],
        "wear + count(dock)",
        ["use($ship)", "move Sloop from <szone> to dock", "move $ship to <szone>", "move $ships to dock"],
    ),
    (
        ["town"],
        "sum(t.rank * count(t.here) for t in Town)",
        ["move pawn to $town.here", "move pawn to inn.here", "add count(neighbours($town)) to a"],
    ),
    (
        ["town"],
        "sum(t.rank * t.seeds for t in Town)",
        [
            *("set $town.seeds = <small>", "add <int> to $town.seeds", "add 1 to inn.seeds"),
            *("set $town.seeds = inn.seeds + 1", "add 1 to (first(neighbours($town)) otherwise inn).seeds"),
        ],
    ),
    (
        ["fruit", "number", "town"],
        "a + 2 * b",
        [
            *("set a = <int>", "add <int> to a", "set a = a * 2 + <int>", "remove <int> from b", "set b = b + <int>"),
            *("roll b from 1..2", "announce rang(<int>)"),
        ],
    ),
    (
        ["player"],
        "me.n + 2 * after(me).n",
        [
            *("add <int> to <player>.n", "set <player>.n = <int>", "set <player>.n = <player>.n + <int>"),
            *("<player>.chore", "move Melon to $player.basket"),
        ],
    ),
    (["player"], "me.gold + 2 * after(me).gold", ["gain <amount>", "gain 2 gold", "announce rang(<int>)"]),
    (["player", "number"], "me.gold + 2 * after(me).gold", ["lose <amount> to <player>", "pay <amount> to <player>"]),
    (["number", "fruit"], "me.gold + b", ["lose <amount>", "pay <amount>", "pay 1 gold or 1 wood"]),
    (["player"], "me.gold + me.wood", ["gain <amount> from <player>", "pay <amount>", "announce rang(<int>)"]),
]
OWN_CHANGES = ["add <int> to me.n", "set me.luck = <int>", "pay 1 wood"]  # for a `together`
SHAPES = ["choose", "picks", "picks", "for", "if", "as", "may", "one_of", "any_of", "try", "let", "require", "guarded"]
_HOLE = re.compile(r"<([a-z]+)>|\$([a-z]+)")


class RuleGenerator:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.forms = {sort: self._some(forms, 0.45) for sort, forms in FORMS.items()}
        themes = random.sample(THEMES, random.choice([1, 1, 2]))
        self.sorts = [sort for sorts, _, _ in themes for sort in sorts]
        self.tally = " + ".join(tally for _, tally, _ in themes)
        self.changes = [change for _, _, changes in themes for change in random.sample(changes, min(len(changes), 3))]
        self.shapes = self._some(SHAPES, 0.6)
        self.names = 0
        self.depth = 0

    def _some(self, forms, share):
        return [forms[0], forms[0], *(form for form in forms[1:] if self.random.random() < share)]

    def chance(self, share):
        return self.random.random() < share

    def fill(self, form, scope):
        def filled(hole):
            if hole[2]:
                return self.random.choice(scope[hole[2]][-2:])
            usable = [each for each in self.forms[hole[1]] if self.fits(each, scope)]
            usable += [
                each
                for each in FORMS[hole[1]]
                if re.fullmatch(r"\$\w+(.size|.rank|.seat)?", each) and self.fits(each, scope)
            ]
            if self.depth > 2:
                usable = [each for each in usable if "<" not in each] or usable[:1]
            return self.fill(self.random.choice(usable), scope) if usable else "Melon"

        self.depth += 1
        text = _HOLE.sub(filled, form)
        self.depth -= 1
        return text

    def fits(self, form, scope):
        return all(scope.get(name) for _, name in _HOLE.findall(form) if name)

    def bind(self, scope, sort):
        self.names += 1
        scope[sort] = [*scope.get(sort, ()), f"v{self.names}"]
        return f"v{self.names}"

    def change(self, scope, changes=None):
        usable = [each for each in changes or self.changes if self.fits(each, scope)] or ["add <int> to a"]
        return self.fill(self.random.choice(usable), scope)

    def steps(self, scope, depth, count):
        scope = dict(scope)
        return [step for _ in range(count) for step in self.step(scope, depth)]

    def step(self, scope, depth):
        if depth == 0 or self.chance(0.4):
            return [self.change(scope)]
        return getattr(self, f"_{self.random.choice(self.shapes)}")(scope, depth - 1)

    def _body(self, scope, depth):
        return self.steps(scope, depth, self.random.randint(1, 2))

    def _choose(self, scope, depth):
        sort = self.random.choice(self.sorts)
        source = self.fill(f"<{sort}s>", scope)
        if sort == "ship" and self.has_guns and self.chance(0.2):
            sort, source = "gun", "Gun"
        step = {"choose": self.bind(scope, sort), "from": source}
        if self.chance(0.15):
            step["where"] = self.fill("<test>", scope)
        return [step, self.change(scope)]

    def _picks(self, scope, depth):
        sort = self.random.choice(self.sorts)
        source = self.fill(f"<{sort}s>", scope)
        many = self.random.choice([{"exactly": 2}, {"exactly": 2}, {"up_to": 2}, {"at_least": 2, "up_to": 3}])
        name = self.bind(scope, f"{sort}s")
        then = self._for(scope, depth, sort, name) if self.chance(0.85) else [self.change(scope)]
        return [{"choose": name, "from": source, **many}, *then]

    def _for(self, scope, depth, sort=None, source=None):
        sort, inner = sort or self.random.choice(self.sorts), dict(scope)
        source = source or self.fill(f"<{sort}s>", scope)
        head = f"{self.bind(inner, sort)} in {source}"
        body = self.steps(inner, 0, self.random.choice([1, 2, 2, 3]))
        if self.chance(0.3):
            body = [{"if": self.fill("<int> > 1", inner), "then": body, "else": self._body(inner, 0)}]
        if sort == "player" and self.chance(0.6):
            body = [{"as": inner[sort][-1], "do": body}]
        return [{"for": head, "do": body + (self.step(inner, depth) if depth and self.chance(0.3) else [])}]

    def _if(self, scope, depth):
        return [{"if": self.fill("<test>", scope), "then": self._body(scope, depth), "else": self._body(scope, 0)}]

    def _guarded(self, scope, depth):
        """A step that can fail, behind a test that makes sure of it unless something in between undoes that."""
        zone, inner = self.fill("<fzone>", scope), dict(scope)
        test, step = self.random.choice(
            [
                ("me.gold >= 2", "pay 2 gold"),
                (f"not empty({zone})", {"choose": self.bind(inner, "fruit"), "from": zone}),
            ]
        )
        return [{"if": test, "then": [*self.steps(scope, depth, self.random.randint(0, 2)), step]}]

    def _as(self, scope, depth):
        return [{"as": self.fill("<player>", scope), "do": self._body(scope, depth)}]

    def _may(self, scope, depth):
        return [{"may": "Try", "when": self.fill("<test>", scope), "do": self._body(scope, depth)}]

    def _action(self, scope, depth):
        self.names += 1
        action, inner = {"name": f"act{self.names}"}, dict(scope)
        if self.chance(0.5):
            sort = self.random.choice(self.sorts)
            source = self.fill(f"<{sort}s>", scope)
            action["for"] = f"{self.bind(inner, sort)} in {source}"
        if self.chance(0.3):
            action["cost"] = self.fill("<amount>", inner)
        return action | {"do": self._body(inner, depth)}

    def _one_of(self, scope, depth):
        return [{"one_of": [self._action(scope, depth) for _ in range(2)]}]

    def _any_of(self, scope, depth):
        return [{"any_of": [self._action(scope, 0) for _ in range(2)], "up_to": 2}]

    def _try(self, scope, depth):
        return [{"try": [*self._body(scope, depth), *self._require(scope, 0)], "otherwise": self._body(scope, 0)}]

    def _let(self, scope, depth):
        sort, form = self.random.choice([("fruit", "Fig"), ("fruits", "<fruits>"), ("number", "<look>")])
        value = self.fill(form, scope)
        return [f"let {self.bind(scope, sort)} = {value}"]

    def _require(self, scope, depth):
        return [self.fill("require <test>", scope)]

    def turn(self, scope):
        """It opens with a decision and ends with a test, and `rest` is there for when that can't be met."""
        steps = self._let(scope, 0) if self.chance(0.2) else []
        steps += self.random.choice([self._choose, self._picks, self._picks])(scope, 1)
        for _ in range(self.random.choice([0, 0, 1, 2])):
            steps += self.step(scope, 2)
        modulus = self.random.randint(2, 4)
        needle = f"require tally % {modulus} == {self.random.randrange(modulus)}"
        steps += [needle] if self.chance(0.7) else self._require(scope, 0)
        return {"one_of": [{"name": "go", "do": steps}, {"name": "rest", "do": []}]}

    def phase(self):
        if not self.chance(0.2):
            return {"turns": self.random.choice(["[seat(1)]", "[seat(2)]", "players"]), "do": self.turn({})}
        scope = {}
        source = self.random.choice(["stall", "me.hand", "me.basket + stall"])
        secret = [{"choose": self.bind(scope, "fruit"), "from": source}, self.change(scope, OWN_CHANGES[:2])]
        secret += [{"may": "Try", "do": [self.change(scope, OWN_CHANGES), "require me.wood > 0"]}]
        return {"together": secret, "then": self.turn(scope)}

    def ruleset(self):
        random, own = self.random, self.random.choice(["nothing", "state", "parts", "parts with state"])
        self.has_guns = own.startswith("parts")
        has_hold = self.chance(0.2)
        self.forms["fzone"] = [form for form in self.forms["fzone"] if has_hold or "hold" not in form]
        simple = [each for each in self.changes if not re.search("announce|stow|use|effect|chore|roll", each)]
        simple = simple or ["add 1 to b"]
        trigger = {"on": random.choice(["rang(n)", "gained(x)", "paid(x)"]), "by": random.choice(["me", "anyone"])}
        trigger |= {"when": self.fill("<test>", {}), "do": random.choice(["add 1 to me.n", "add 1 to me.luck"])}
        fig = {"name": "Fig", "size": 1, "count": 4, "effect": self.change({"fruit": ["this"]}, simple)}
        if self.chance(0.3):
            fig["triggers"] = [{"on": "rang(n)", "by": "anyone", "do": self.change({"fruit": ["this"]}, simple)}]
        if self.chance(0.3):
            fig["modifiers"] = [{"of": "bonus", "add": 1}]
        ship = {
            "fields": {"mast": "int", "cargo": "Fruit"},
            "starts_in": "fleet",
            "state": {"worn": {"type": "int"}} if own == "state" else {},
            "items": [
                {"name": "Sloop", "count": 3, "mast": 1, "cargo": random.choice(["Melon", "Fig"])},
                {"name": "Brig", "mast": 2, "cargo": "Melon"},
            ],
        }
        ship["state"] |= {"hold": {"holds": "Fruit", "seen_by": "everyone"}} if has_hold else {}
        gun = {"part_of": "ship", "fields": {"ship": "Ship"}, "items": [{"ship": "Sloop"}]}
        use, wear = "move s to dock", "count(dock)"
        if own == "state":
            use, wear = "add 1 to s.worn", "sum(s.worn * s.worn for s in fleet)"
        elif own == "parts with state":
            gun["state"] = {"shots": {"type": "int"}}
            use = {"for": "g in parts(s, Gun)", "do": "add 1 to g.shots"}
            wear = "sum(g.shots * g.shots for g in Gun where g.ship in fleet)"
        fruit = [fig, {"name": "Plum", "size": 2, "count": 2}, {"name": "Melon", "size": 4}]
        towns = [{"id": "mill", "rank": 1}, {"name": "Lane", "rank": 2, "count": random.randint(1, 2)}]
        open_zone = {"holds": "Fruit", "seen_by": "everyone"}
        procedures = {"stow(f)": "move f to crate", "use(s)": use, "chore": self.change({}, simple)}
        return {
            "format": 1,
            "name": "Generated",
            "players": {"min": 2, "max": 2},
            "resources": {
                "gold": {"start": 2, "supply": random.choice([6, 7, "none"])},
                "wood": {"start": 1, **({"seen_by": "owner"} if self.chance(0.4) else {})},
            },
            "components": {
                "Fruit": {"fields": {"size": "int", "effect": "steps"}, "starts_in": "bag", "items": fruit},
                "Ship": {key: value for key, value in ship.items() if value},
                **({"Gun": gun} if self.has_guns else {}),
                "Pawn": {"items": [{"id": "pawn"}]},
                "Town": {
                    "board": {"shape": "row"},
                    "fields": {"rank": "int"},
                    "state": {"seeds": {"type": "int"}, "here": {"holds": "Pawn", "seen_by": "everyone"}},
                    "items": [*towns, {"id": "inn", "rank": 3}],
                },
            },
            "table": {
                **dict.fromkeys(["bag", "stall", "crate"], open_zone),
                **{name: {"holds": "Ship", "seen_by": "everyone"} for name in ("fleet", "dock")},
                "a": {"type": "int"},
                "b": {"type": "int"},
                "reserved": {"type": "optional Fruit"},
                "noted": {"type": "list of Fruit"},
            },
            "each_player": {
                "basket": open_zone,
                "hand": {"holds": "Fruit", "seen_by": random.choice(["owner", "everyone"])},
                "n": {"type": "int"},
                "luck": {"type": "int", "seen_by": "owner"},
            },
            "definitions": {
                "weight(zone)": "sum(x.size for x in zone)",
                "worth": "sum(x.size * (a + me.n) for x in me.basket) + count(x in Fruit where x in stall)",
                "bonus": {"value": "me.gold"},
                "wear": wear,
                "tally": self.tally,
            },
            "procedures": procedures,
            "triggers": {"bell": trigger},
            "setup": [
                "shuffle bag",
                "shuffle fleet",
                {"for": "p in players", "do": "draw 1 from bag to p.hand"},
                "draw 1 from bag to seat(1).basket",
                "draw 4 from bag to stall",
            ],
            "phases": {f"phase{number}": self.phase() for number in range(random.randint(1, 2))},
            "scoring": {"categories": {"worth": "worth", "wear": "wear"}},
        }
