"""The model of step_model.py, with cards: copies, picks of several, face-down moves, triggers and tagged actions.

The model merges nothing and hides nothing. Every copy is an option of its own, keyed by its number; every order of a
pick is tried; and since all cards start in the open, the player knows where each one lies.
"""

from dataclasses import replace

from tests.compiler.step_model import Generator, Scope, Then, decision

RANKS = {1: 1, 2: 1, 3: 1, 4: 1, 5: 2, 6: 2}  # four of Low, two of High
ZONES = {"hand": "me.hand", "row": "row", "pile": "pile", "down": "down"}
OPEN = ("hand", "hand", "row", "row", "pile")
START = {
    "a": 0,
    "b": 0,
    "seen": (),
    "gold": 3,
    "marked": None,
    "hand": (2, 5, 1),
    "row": (4, 6, 3),
    "pile": (),
    "down": (),
}
DEAL = [
    *(f"move {name} from row to seat(1).hand" for name in ("Low", "Low", "High")),
    *(f"move Low from {zone} to {zone}" for zone in ("row", "seat(1).hand")),
]


def outcome(tree):
    """A tree as far as it can matter: copies go by their rank, and options have no order."""
    if not isinstance(tree, dict):
        return tree
    return frozenset((RANKS.get(key, key), outcome(after)) for key, after in tree.items())


def moved(env, cards, target):
    env = {**env, **{zone: tuple(card for card in env[zone] if card not in cards) for zone in ZONES}}
    return {**env, target: env[target] + tuple(cards)}


def ranks(cards):
    return tuple(RANKS[card] for card in cards)


class CardGenerator(Generator):
    SHARED = tuple(START)

    def __init__(self, seed):
        super().__init__(seed)
        self.triggers, self.actions = [], {}
        self.reads_order = self.random.random() < 0.5  # else most copies are as good as each other

    def program(self):
        inner = Scope(numbers=("a", "b", "n"))
        (anyones, first), (mine, second), (cards, third) = (self._trigger(inner) for _ in range(3))
        self.triggers = [(first, None), (second, None), (third, 5), (third, 6)]
        actions = {f"{name}(n)": self._action(name, inner) for name in ("work", "play")}
        opening, pick, scope = self._pick(Scope(), 0)
        steps, rest = self.block(scope, 2, 3)
        open_zone = {"holds": "Card", "seen_by": "everyone"}
        items = [{"name": "Low", "rank": 1, "count": 4}, {"name": "High", "rank": 2, "count": 2, "triggers": [cards]}]
        ruleset = {
            "format": 1,
            "name": "Cards",
            "players": {"min": 1, "max": 1},
            "resources": {"gold": {"start": START["gold"]}},
            "components": {"Card": {"fields": {"rank": "int"}, "starts_in": "row", "items": items}},
            "table": {
                **{name: {"type": "int"} for name in "ab"},
                "seen": {"type": "list of 32 int"},
                "marked": {"type": "optional Card"},
                **{"row": open_zone, "pile": open_zone, "down": {"holds": "Card", "seen_by": "nobody"}},
            },
            "each_player": {"hand": {"holds": "Card", "seen_by": "owner"}},
            "triggers": {"second": mine, "first": {**anyones, "priority": 1, "by": "anyone"}},
            "actions": actions,
            "setup": DEAL,
            "phases": {"play": {"turns": "players", "do": opening + steps}},
        }

        def end(env):
            zones = (tuple(sorted(ranks(env[zone]))) for zone in ZONES)
            return env["a"], env["b"], env["seen"], env["gold"], *zones

        then = Then(end, end, end)
        return ruleset, pick(START, replace(then, next=lambda env: rest(env, then)))

    def kinds_of_step(self):
        simple = (self._set, self._require, self._require, self._pick, self._pick, self._move, self._move, self._pay)
        nested = (
            self._if,
            self._may,
            self._try,
            self._picks,
            self._picks,
            self._picks,
            self._announce,
            *[self._one_of] * 3,
        )
        return (*simple, self._mark, self._each), nested

    # ---- Expressions

    def number(self, scope):
        zone = self.random.choice(OPEN)
        forms = [super().number(scope), (f"count({ZONES[zone]})", lambda env: len(env[zone]))]
        for card in scope.cards[-2:]:
            forms += self._of_card(card, zone, self.random.choice((*scope.cards, "marked")))
        for heap in scope.heaps[-2:]:
            forms += self._of_heap(heap) * 2
        if self.reads_order:
            forms += self._of_order(ZONES[zone], zone)
        return self.random.choice(forms)

    def _of_card(self, card, zone, other):
        def place(env):
            return env[zone].index(env[card]) + 1 if env[card] in env[zone] else 0

        return [
            (f"{card}.rank", lambda env: RANKS[env[card]]),
            (f"(if {card} == {other} then 1 else 0)", lambda env: int(env[card] == env[other])),
            (f"(if {card} in {ZONES[zone]} then 2 else 0)", lambda env: 2 * (env[card] in env[zone])),
            *[(f"(position({card}, {ZONES[zone]}) otherwise 0)", place)] * self.reads_order,
        ]

    def _of_heap(self, heap):
        return [
            (f"sum(x.rank for x in {heap})", lambda env: sum(ranks(env[heap]))),
            (f"count(distinct(x.rank for x in {heap}))", lambda env: len(set(ranks(env[heap])))),
            (f"(if marked in {heap} then 1 else 0)", lambda env: int(env["marked"] in env[heap])),
            *self._of_order(heap, heap)[: self.random.choice((0, 1, 3))],
        ]

    def _of_order(self, text, name):
        return [
            (f"(first(x.rank for x in {text}) otherwise 0)", lambda env: (*ranks(env[name]), 0)[0]),
            (f"(if empty({text}) then 0 else last({text}).rank)", lambda env: (0, *ranks(env[name]))[-1]),
            (f"sum(x.rank for x in take(2, {text}))", lambda env: sum(ranks(env[name][:2]))),
        ]

    # ---- Steps

    def _pick(self, scope, depth):
        name, zone = self.name(), self.random.choice(OPEN[:-1])

        def run(env, then):
            return decision({card: then.next({**env, name: card}) for card in env[zone]})

        return [{"choose": name, "from": ZONES[zone]}], run, replace(scope, cards=(*scope.cards, name))

    def _picks(self, scope, depth):
        name, zone = self.name(), self.random.choice(OPEN[:-1])
        least, most = self.random.choice(((2, 2), (3, 3), (0, 2), (1, 3)))

        def run(env, then, chosen=()):
            left = [card for card in env[zone] if card not in chosen and len(chosen) < most]
            options = {card: run(env, then, (*chosen, card)) for card in left}
            return decision({**options, "done": then.next({**env, name: chosen}) if len(chosen) >= least else None})

        bounds = {"exactly": most} if least == most else {"at_least": least, "up_to": most}
        return [{"choose": name, "from": ZONES[zone], **bounds}], run, replace(scope, heaps=(*scope.heaps, name))

    def _move(self, scope, depth):
        if not scope.cards + scope.heaps:
            return self._set(scope, depth)
        name, zone = self.random.choice(scope.cards[-2:] + scope.heaps[-1:]), self.random.choice((*ZONES, "down"))

        def run(env, then):
            return then.next(moved(env, env[name] if name in scope.heaps else [env[name]], zone))

        return [f"move {name} to {ZONES[zone]}"], run, scope

    def _mark(self, scope, depth):
        if not scope.cards:
            return self._require(scope, depth)
        card = self.random.choice(scope.cards)
        return [f"set marked = {card}"], lambda env, then: then.next({**env, "marked": env[card]}), scope

    def _pay(self, scope, depth):
        text, value = self.number(scope)

        def run(env, then):
            left = env["gold"] - max(value(env), 0)
            return then.next({**env, "gold": left}) if left >= 0 else None

        return [f"pay ({text}) * gold"], run, scope

    def _each(self, scope, depth):
        """A loop over cards, whose order may or may not show."""
        name = self.random.choice((*scope.heaps, self.random.choice(OPEN)))
        loops = [
            ("add x.rank to b", lambda env, card: {**env, "b": env["b"] + RANKS[card]}),
            ("move x to pile", lambda env, card: moved(env, [card], "pile")),
            ("set b = (b * 2 + x.rank) % 5", lambda env, card: {**env, "b": (env["b"] * 2 + RANKS[card]) % 5}),
            (
                {"if": "b < 2", "then": "add x.rank to b"},
                lambda env, card: {**env, "b": env["b"] + RANKS[card] * (env["b"] < 2)},
            ),
        ]
        step, change = self.random.choice(loops[: 4 if self.reads_order or name in scope.heaps else 2])

        def run(env, then):
            for card in env[name]:
                env = change(env, card)
            return then.next(env)

        return [{"for": f"x in {ZONES.get(name, name)}", "do": step}], run, scope

    def _within(self, body, n, env, after, then):
        """Runs a trigger's or an action's steps, which have names of their own."""

        def back(inner):
            return after({**env, **{shared: inner[shared] for shared in self.SHARED}})

        return body({**env, "n": n}, Then(back, back, then.end))

    def _trigger(self, scope):
        (text, holds), (steps, body) = self.condition(scope), self.block(scope, 0, 0)
        return {"on": "ping(n)", "when": text, "do": steps or "stop"}, (holds, body)

    def _announce(self, scope, depth):
        text, value = self.number(scope)

        def fire(env, then, n, triggers):
            if not triggers:
                return then.next(env)
            ((holds, body), card), *rest = triggers
            if card not in (None, *env["hand"]) or not holds({**env, "n": n}):
                return fire(env, then, n, rest)
            return self._within(body, n, env, lambda env: fire(env, then, n, rest), then)

        return [f"announce ping({text})"], lambda env, then: fire(env, then, value(env), self.triggers), scope

    def _action(self, name, scope):
        (text, holds), (steps, body) = self.condition(scope), self.block(scope, 0)
        self.actions[name] = holds, body
        return {"tags": ["main"], "when": text, "do": steps}

    def _one_of(self, scope, depth):
        (text, value), most = self.number(scope), self.random.choice((0, 1, 2))

        def run(env, then, left=most):
            def after(env):
                return run(env, then, left - 1) if left > 1 else then.next(env)

            n = value(env)
            options = {
                name: self._within(body, n, env, after, then) if holds({**env, "n": n}) else None
                for name, (holds, body) in self.actions.items()
            }
            return decision({**options, "done": then.next(env) if most else None})

        return [{"any_of": [f"main({text})"], "up_to": most} if most else {"one_of": [f"main({text})"]}], run, scope
