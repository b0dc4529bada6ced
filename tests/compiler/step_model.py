"""Random programs of steps, and what docs/language.md says that they do, worked out by trying every path.

A program's meaning is a tree: None for a failure, a tuple for the final values, or a dict from the keys of a decision's
legal options to what follows each. Steps are written in continuation style, over names that are never changed in place.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

MAX_PATHS = 3_000


class TooLarge(Exception):
    """The program has too many paths to try, or its values outgrow their room."""


@dataclass(frozen=True)
class Scope:
    numbers: tuple[str, ...] = ("a", "b")
    variables: tuple[str, ...] = ("a", "b")  # the numbers that may be set
    lists: tuple[str, ...] = ("seen",)
    procedures: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()  # this and the next are for card_model.py
    heaps: tuple[str, ...] = ()


@dataclass(frozen=True)
class Then:
    """What comes after a step, after `stop`, and after `end turn`."""

    next: Callable
    stop: Callable
    end: Callable


def decision(options):
    legal = {key: tree for key, tree in options.items() if tree is not None}
    return next(iter(legal.values())) if list(legal) in (["no"], ["done"]) else legal or None


def first_legal(tree, otherwise):
    return otherwise() if tree is None else tree


class Generator:
    """Each method gives a piece of a ruleset and its meaning."""

    SHARED = ("a", "b", "seen")  # the names that outlast a procedure

    def __init__(self, seed):
        self.random = Random(seed)
        self.names = self.paths = 0
        self.procedures = {}

    def program(self):
        """The ruleset as data, and its tree."""
        scope, written = Scope(), {}
        for name in ("helper", "again"):
            steps, self.procedures[name] = self.block(replace(scope, numbers=("a", "b", "n"), lists=("seen", "xs")), 1)
            written[f"{name}(n, xs)"] = steps
            scope = replace(scope, procedures=(*scope.procedures, name))
        self._make_recursive(written["again(n, xs)"])
        steps, run = self.block(scope, 2, 3)
        ruleset = {
            "format": 1,
            "name": "Steps",
            "players": {"min": 1, "max": 1},
            "table": {"a": {"type": "int"}, "b": {"type": "int"}, "seen": {"type": "list of 32 int"}},
            "procedures": written,
            "phases": {
                "play": {"turns": "players", "do": [{"choose": "pick", "from": "0..2"}, "set a = pick", *steps]}
            },
        }

        def end(env):
            return env["a"], env["b"], env["seen"]

        return ruleset, decision({str(n): run({"a": n, "b": 0, "seen": ()}, Then(end, end, end)) for n in range(3)})

    def _make_recursive(self, steps):
        body = self.procedures["again"]
        steps += [{"if": "n > 0", "then": "again(n - 1, xs)"}, "set b = (b + n + count(xs)) % 7"]

        def run(env, then):
            def last(env):
                return then.next({**env, "b": (env["b"] + env["n"] + len(env["xs"])) % 7})

            def recurse(env):
                return self._enter("again", env["n"] - 1, env["xs"], env, last, then) if env["n"] > 0 else last(env)

            return body(env, replace(then, next=recurse))

        self.procedures["again"] = run

    def _enter(self, name, n, xs, env, after, then):
        def back(inner):
            return after({**env, **{shared: inner[shared] for shared in self.SHARED}})

        return self.procedures[name]({**env, "n": n, "xs": xs}, Then(back, back, then.end))

    def name(self):
        self.names += 1
        return f"v{self.names}"

    # ---- Expressions, which are spelt so that Python reads them too

    def number(self, scope):
        left, right = (self.random.choice((*scope.numbers, *scope.numbers[-2:], "1", "2")) for _ in range(2))
        items = self.random.choice(scope.lists)
        forms = (left, left, f"({left} + {right}) % 4", f"{left} - {right}", f"count({items})", f"sum({items}) % 5")
        return self._formula(self.random.choice(forms))

    def condition(self, scope):
        sign = self.random.choice(("!=", "!=", "<=", ">=", ">", "=="))
        (left, first), (right, second) = self.number(scope), self.number(scope)
        holds = self._formula(f"left {sign} right")[1]
        return f"{left} {sign} {right}", lambda env: holds({"left": first(env), "right": second(env)})

    def _formula(self, text):
        code = compile(text, "formula", "eval")
        return text, lambda env: eval(code, {"count": len}, env)

    def items(self, scope):
        name, (text, value) = self.random.choice(scope.lists), self.number(scope)
        return self.random.choice(
            (
                (name, lambda env: env[name]),
                ("1..2", lambda env: (1, 2)),
                (f"[{text}, 1]", lambda env: (value(env), 1)),
                (f"0..min({text}, 2)", lambda env: tuple(range(min(value(env), 2) + 1))),
                (f"(x + 1 for x in take(2, {name}))", lambda env: tuple(x + 1 for x in env[name][:2])),
            )
        )

    # ---- Steps

    def kinds_of_step(self):
        """Those that are simple, and those that have steps inside them."""
        simple = (self._let, self._let_list, self._set, self._set, self._add, self._require, self._choose)
        return simple, (self._if, self._for, self._while, self._try, self._may, self._several, self._call, self._leave)

    def block(self, scope, depth, least=1):
        steps, runs = [], []
        for _ in range(self.random.randint(least, least + 2)):
            simple, nested = self.kinds_of_step()
            written, run, scope = self.random.choice(simple + nested * bool(depth) * depth)(scope, depth - 1)
            steps += written
            runs.append(run)

        def run(env, then, index=0):
            self.paths += 1
            if self.paths > MAX_PATHS:
                raise TooLarge
            if index == len(runs):
                return then.next(env)
            return runs[index](env, replace(then, next=lambda env: run(env, then, index + 1)))

        return steps, run

    def _assign(self, text, name, value, scope):
        def run(env, then):
            new = value(env)
            if len(new) > 16 if isinstance(new, tuple) else abs(new) > 1000:
                raise TooLarge
            return then.next({**env, name: new})

        return [text], run, scope

    def _let(self, scope, depth):
        name, (text, value) = self.name(), self.number(scope)
        scope = replace(scope, numbers=(*scope.numbers, name), variables=(*scope.variables, name))
        return self._assign(f"let {name} = {text}", name, value, scope)

    def _let_list(self, scope, depth):
        name, (text, value) = self.name(), self.items(scope)
        return self._assign(f"let {name} = {text}", name, value, replace(scope, lists=(*scope.lists, name)))

    def _set(self, scope, depth):
        name, (text, value) = self.random.choice(scope.variables), self.number(scope)
        return self._assign(f"set {name} = {text}", name, value, scope)

    def _add(self, scope, depth):
        name, (text, value) = self.random.choice([each for each in scope.lists if each != "xs"]), self.number(scope)
        return self._assign(f"add {text} to {name}", name, lambda env: (*env[name], value(env)), scope)

    def _require(self, scope, depth):
        text, holds = self.condition(scope)
        return [f"require {text}"], lambda env, then: then.next(env) if holds(env) else None, scope

    def _leave(self, scope, depth):
        (text, holds), step = self.condition(scope), self.random.choice(("stop", "stop", "end turn"))

        def run(env, then):
            return (then.next if not holds(env) else then.stop if step == "stop" else then.end)(env)

        return [{"if": text, "then": step}], run, scope

    def _if(self, scope, depth):
        (text, holds), (yes, run_yes), (no, run_no) = self.condition(scope), *self._two_blocks(scope, depth)
        step = {"if": text, "then": yes, "else": no}
        return [step], lambda env, then: (run_yes if holds(env) else run_no)(env, then), scope

    def _two_blocks(self, scope, depth):
        return self.block(scope, depth), self.block(scope, depth)

    def _for(self, scope, depth):
        name, (text, items) = self.name(), self.items(scope)
        steps, body = self.block(replace(scope, numbers=(*scope.numbers, name)), depth)

        def run(env, then, left):
            if not left:
                return then.next(env)
            return body({**env, name: left[0]}, replace(then, next=lambda env: run(env, then, left[1:])))

        return [{"for": f"{name} in {text}", "do": steps}], lambda env, then: run(env, then, items(env)), scope

    def _while(self, scope, depth):
        name, (text, holds), (steps, body) = self.name(), self.condition(scope), self.block(scope, depth)

        def run(env, then, passes=0):
            if passes == 2 or not holds(env):
                return then.next(env)
            return body(env, replace(then, next=lambda env: run(env, then, passes + 1)))

        return [f"let {name} = 0", {"while": f"{name} < 2 and {text}", "do": [f"add 1 to {name}", *steps]}], run, scope

    def _try(self, scope, depth):
        (steps, attempt), (others, otherwise) = self._two_blocks(scope, depth)
        step = {"try": steps, "otherwise": others}
        return [step], lambda env, then: first_legal(attempt(env, then), lambda: otherwise(env, then)), scope

    def _may(self, scope, depth):
        (text, holds), (yes, run_yes), (no, run_no) = self.condition(scope), *self._two_blocks(scope, depth)

        def run(env, then):
            return decision({"yes": run_yes(env, then) if holds(env) else None, "no": run_no(env, then)})

        return [{"may": "Go on", "when": text, "do": yes, "else": no}], run, scope

    def _choose(self, scope, depth):
        name, (text, items) = self.name(), self.items(scope)
        inner = replace(scope, numbers=(*scope.numbers, name), variables=(*scope.variables, name))
        where, holds = self.condition(inner)

        def run(env, then):
            picked = ({**env, name: item} for item in dict.fromkeys(items(env)))
            return decision({str(env[name]): then.next(env) for env in picked if holds(env)})

        return [{"choose": name, "from": text, "where": where}], run, inner

    def _several(self, scope, depth):
        name, (text, items), (low, least) = self.name(), self.items(scope), self.number(scope)
        others, otherwise = self.block(scope, depth)

        def picks(env, then, left, fewest):
            options = {}
            for item in dict.fromkeys(left if len(env[name]) < 2 else ()):
                rest = left[: left.index(item)] + left[left.index(item) + 1 :]
                options[str(item)] = picks({**env, name: (*env[name], item)}, then, rest, fewest)
            return decision({**options, "done": then.next(env) if len(env[name]) >= fewest else None})

        def run(env, then):
            env = {**env, name: ()}
            return first_legal(picks(env, then, items(env), min(least(env), 2)), lambda: otherwise(env, then))

        step = {"choose": name, "from": text, "at_least": f"min({low}, 2)", "up_to": 2, "otherwise": others}
        return [step], run, replace(scope, lists=(*scope.lists, name))

    def _call(self, scope, depth):
        if not scope.procedures:
            return self._set(scope, depth)
        name, (text, n), (listed, xs) = self.random.choice(scope.procedures), self.number(scope), self.items(scope)

        def run(env, then):
            return self._enter(name, n(env) % 3, xs(env), env, then.next, then)

        return [f"{name}(({text}) % 3, {listed})"], run, scope
