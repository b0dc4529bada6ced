"""Loads seeded mutations of the shipped rulesets: `python -m tests.source.fuzz [--first N] [--count N]`.

Each must load, or fail with located messages. A mutation depends only on its number and the shipped files, so
`--first N --count 1 --keep DIR` leaves the files of one that fails.
"""

import _thread
import argparse
import os
import random
import re
import shutil
import sys
import tempfile
import threading
import traceback
from collections import Counter
from pathlib import Path

import tablerules
from tablerules.source.render import render
from tablerules.source.shipped import shipped

HANG_SECONDS = 60
SYNTAX = [
    *(
        "\t",
        "\n",
        " ",
        "  ",
        ": ",
        ":",
        "- ",
        "-",
        ",",
        ";",
        "#",
        " #",
        "!",
        "!!int ",
        "&a ",
        "*a",
        "<<: ",
        "? ",
        "|",
        ">",
    ),
    *("'", '"', "\\", "[", "]", "{", "}", "(", ")", "[]", "{}", "()", ".", "..", "---\n", "%", "@", "\0", "\x1b", "\r"),
    *("=", "==", "&&", "+", "*", "/", "é", "漢", "\u201c", "\u00b2", "\u0663", "\ufeff", "\u2028"),
]
VALUES = [
    *(
        "0",
        "-1",
        "1",
        "2.5",
        "007",
        "2147483647",
        "-2147483648",
        "99999999999999999999",
        "1e9",
        "1..0",
        "1..9",
        "1 / 0",
    ),
    *("none", "null", "true", "nothing", "me", "this", "active", "players", "total", "round", "all", "supply", "int"),
    *("not", "in", "for", "where", "if", "otherwise", "any", "of", "to", "stop", "[]", "{}", "[[1]]", "{a: 1}", "''"),
]
TOKEN = re.compile(r"\w+|[^\w\s]+")


def _span(random, text, pattern):
    matches = list(re.finditer(pattern, text))
    picks = random.choices(matches, k=10) if matches else []
    return next((found.span() for found in picks if not _in_comment(text, found.start())), (0, 0))


def _in_comment(text, offset):
    return "#" in text[text.rfind("\n", 0, offset) + 1 : offset]


def mutate(random, text):
    """One edit: to characters, to a word, to a whole value or to lines."""
    word, value, line = r"\w+", r"(?<=[:-] )\S.*", r"(?m)^ *[^#\s].*\n"

    def another(pattern):
        return text[slice(*_span(random, text, pattern))]

    pattern, edit = random.choice(
        [
            (r"[^\n]", lambda old: ""),
            (TOKEN, lambda old: old + random.choice(SYNTAX)),
            (TOKEN, lambda old: random.choice(SYNTAX)),
            (TOKEN, lambda old: ""),
            (TOKEN, lambda old: old * random.choice([2, 50, 3000])),
            (word, lambda old: random.choice(VALUES)),
            (word, lambda old: another(word)),
            (word, lambda old: another(word)),
            (word, lambda old: f"{old}{random.choice(['.', ' + ', ' in ', ' or '])}{another(word)}"),
            (word, lambda old: random.choice(["{}({})", "{}[{}]", "[{}, {}]"]).format(old, another(word))),
            (r"\d+", lambda old: random.choice(VALUES[:12])),
            (value, lambda old: random.choice(VALUES)),
            (value, lambda old: another(value)),
            (value, lambda old: ""),
            (line, lambda old: ""),
            (line, lambda old: old + old),
            (line, lambda old: old + old[: len(old) - len(old.lstrip())] + another(line).lstrip()),
            (line, lambda old: random.choice([" " + old, "  " + old, old[2:]])),
            (r"(?m)^( *)[^#\s].*\n(?:\1 .*\n)+", lambda old: random.choice(["", old.partition("\n")[0] + "\n"])),
        ]
    )
    start, end = _span(random, text, pattern)
    return text[:start] + edit(text[start:end]) + text[end:]


class Fuzzer:
    """Keeps a copy of the shipped rulesets in `folder`, and mutates one file of it at a time."""

    def __init__(self, folder):
        self.files = {}
        for original in sorted(shipped("rulesets").glob("*/game.yaml")):
            copy = folder / original.parent.name
            shutil.copytree(original.parent, copy, ignore=shutil.ignore_patterns("scenarios"), dirs_exist_ok=True)
            self.files[copy] = sorted(path for path in copy.rglob("*") if path.suffix in (".yaml", ".csv"))
        # Large rulesets are slow to load, so they come up less often.
        self.weights = [1 / (10_000 + sum(path.stat().st_size for path in paths)) for paths in self.files.values()]

    def run(self, number, keep=False):
        """`loaded` or `refused`. Raises on any other outcome."""
        chance = random.Random(number)
        ruleset = chance.choices(list(self.files), self.weights)[0]
        path = chance.choices(self.files[ruleset], [len(path.read_bytes()) for path in self.files[ruleset]])[0]
        original = path.read_bytes()
        text = original.decode()
        for _ in range(chance.choice([1, 1, 1, 2, 4])):
            text = mutate(chance, text)
        saved = text.encode()
        if chance.random() < 0.02:
            saved = saved[: chance.randrange(len(saved) + 1)] + chance.randbytes(chance.randrange(3))
        self.last = path
        path.write_bytes(saved)
        try:
            return _load(ruleset, [path] if path.parent.name == "variants" and path.suffix == ".yaml" else [])
        finally:
            if not keep:
                path.write_bytes(original)


def _load(ruleset, variants):
    watchdog = threading.Timer(HANG_SECONDS, _thread.interrupt_main)
    watchdog.start()
    try:
        outcome, diagnostics = "loaded", tablerules.load(ruleset, variants).warnings
    except tablerules.RulesetError as error:
        outcome, diagnostics = "refused", error.diagnostics
        assert any(found.severity == "error" for found in diagnostics), "refused with no error"
    except KeyboardInterrupt as error:
        if watchdog.finished.wait(1):
            raise TimeoutError(f"no answer in {HANG_SECONDS} s") from error
        raise
    finally:
        watchdog.cancel()
    for found in diagnostics:
        path = Path(found.position.file)
        assert path.is_file() and path.is_relative_to(ruleset), f"not in the ruleset: {found}"
        lines = len(path.read_bytes().splitlines()) + 1
        assert 1 <= found.position.line <= lines and found.position.column >= 1, f"not in the file: {found}"
        assert found.code and found.message and found.help and render(found), f"incomplete: {found}"
    return outcome


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.source.fuzz", description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work in DIR, and leave the last mutation there")
    arguments = parser.parse_args()
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLERULES_CACHE"] = str(Path(scratch) / "cache")
        fuzzer = Fuzzer(arguments.keep or Path(scratch) / "rulesets")
        numbers = range(arguments.first, arguments.first + arguments.count)
        for number in numbers:
            try:
                outcomes[fuzzer.run(number, keep=bool(arguments.keep) and number == numbers[-1])] += 1
            except Exception as error:
                outcomes["FAILED"] += 1
                print(f"mutation {number} of {fuzzer.last}:", *traceback.format_exception(error, limit=-3), flush=True)
            if outcomes.total() % 500 == 0:
                print(dict(outcomes), file=sys.stderr, flush=True)
    print(", ".join(f"{count:,} {outcome}" for outcome, count in sorted(outcomes.items())))
    return 1 if outcomes["FAILED"] else 0


if __name__ == "__main__":
    sys.exit(main())
