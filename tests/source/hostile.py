"""Rulesets that go past a limit, each with the code that refuses it. The refusals benchmark times the same ones."""

from tablerules.source import limits
from tests.source.folders import HEAD, game
from tests.source.tables import sheets

CARDS = game("components: {Card: {fields: {rank: int}, items: cards.csv}}")
VARIANT = "variants/v.yaml"


def _aliases(leaf):
    levels = [f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return game("\n".join(["definitions:", f"  a0: &a0 {leaf}", *levels]))


def _merges():
    levels = [f"  a{n}: &a{n} {{x: {{<<: *a{n - 1}}}, y: {{<<: *a{n - 1}}}}}" for n in range(1, 22)]
    return game("\n".join(["definitions:", "  a0: &a0 {x: 1}", *levels]))


def _changes(change, count, rules=HEAD, **more):
    return {"game.yaml": rules, VARIANT: "format: 1\nchanges:\n" + f"  - {change}\n" * count, **more}


def _padded(count):
    padding = "#" * (limits.FILE_BYTES - 100)
    names = [f"{n}.yaml" for n in range(count)]
    return {"game.yaml": game(f"include: [{', '.join(names)}]"), **dict.fromkeys(names, f"format: 1\n{padding}")}


def _chain(count):
    return {"game.yaml": game("include: 0.yaml"), **{f"{n}.yaml": f"include: {n + 1}.yaml" for n in range(count)}}


# name: (code, a function that gives the files)
FILES = {
    "file size": ("too-large", lambda: {"game.yaml": HEAD + "#" * limits.FILE_BYTES}),
    "size of all files": ("too-large", lambda: _padded(3)),
    "number of files": (
        "too-large",
        lambda: {"game.yaml": CARDS.replace("cards.csv", f"[{'a.csv, ' * 600}]"), "a.csv": "rank\n1"},
    ),
    "nested brackets": ("too-deep", lambda: {"game.yaml": game("setup: " + "[" * 500_000)}),
    "nested dashes": ("too-deep", lambda: {"game.yaml": game("setup:\n" + "- " * 500_000 + "stop")}),
    "nesting by aliases": (
        "too-deep",
        lambda: {"game.yaml": game("a0: &a0 1\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)))},
    ),
    "alias expansion": ("too-large", lambda: {"game.yaml": _aliases("1")}),
    "aliases of a long text": ("too-large", lambda: {"game.yaml": _aliases("x" * 9000)}),
    "merge expansion": ("too-large", lambda: {"game.yaml": _merges()}),
    "number of values": ("too-large", lambda: {"game.yaml": game("enums: {A: [" + "a," * 900_000 + "]}")}),
    "quoted values on one line": (
        "too-large",
        lambda: {"game.yaml": game("enums: {A: [" + '"abcdefg",' * 190_000 + "]}")},
    ),
    "syntax of a large file": (
        "bad-indent",
        lambda: {"game.yaml": game("setup:\n" + "  - stop\n" * 100_000 + " a: b")},
    ),
    "length of a value": ("too-large", lambda: {"game.yaml": game("text: " + "x" * 1_000_000)}),
    "number of slips": ("too-many-errors", lambda: {"game.yaml": game("setup:\n" + "  - !a\n" * 100_000)}),
    "number of wrong steps": ("too-many-errors", lambda: {"game.yaml": game("setup:\n" + "  - a: 1\n" * 20_000)}),
    "rows of a table": ("too-large", lambda: {"game.yaml": CARDS, "cards.csv": "rank\n" + "1\n" * 900_000}),
    "columns of a table": ("too-large", lambda: {"game.yaml": CARDS, "cards.csv": "rank\n" + "1," * 900_000}),
    "depth of includes": ("too-deep", lambda: _chain(30)),
    "number of changes": ("too-large", lambda: _changes("{set: text, to: a}", 1100)),
    "work of changes": (
        "too-large",
        lambda: _changes(
            "{replace: '1', in: components, all: true, with: '1'}", 900, CARDS, **{"cards.csv": "rank\n" + "1\n" * 4000}
        ),
    ),
    "growth by changes": (
        "too-large",
        lambda: _changes(
            "{replace: stop, in: setup, all: true, with: [stop, stop, stop, stop]}", 30, game("setup: stop")
        ),
    ),
}


def _definition(expression):
    return {"game.yaml": game(f"scoring: {{categories: {{a: '{expression}'}}}}")}


def _items(items):
    return {"game.yaml": game(f"components: {{Card: {items}}}")}


# Limits of the language and of a game's state.
RULES = {
    "brackets in an expression": lambda: _definition("(" * 1900 + "1" + ")" * 1900),
    "operators in an expression": lambda: _definition("1" + "+1" * 1900),
    "negations in an expression": lambda: _definition("-" * 3900 + "1"),
    "digits in a number": lambda: _definition("9" * 3900),
    "chain of definitions": lambda: {
        "game.yaml": game("definitions:\n" + "".join(f"  d{n}: d{n + 1}\n" for n in range(3000)) + "  d3000: 1")
    },
    "copies of a component": lambda: _items("{items: [{name: A, count: 2000000000}]}"),
    "spaces of a board": lambda: _items("{board: {shape: grid, rows: 100000, columns: 100000}}"),
    "range size": lambda: _definition("count(1..2000000000)"),
    "length of a list": lambda: {"game.yaml": game("table: {a: {type: list of 20000 int}}")},
    "state size": lambda: _cards("table: {near: {holds: Card, per: Card, seen_by: everyone}}"),
    "state on each component": lambda: _items(
        "{items: [{name: A, count: 4000}], state: {near: {type: list of 9000 int}}}"
    ),
    "number of kinds": lambda: _named("components", "K{0}: {{items: [{{name: A, count: 4000}}]}}", 2000),
    "numbers in all ranges": lambda: _named("definitions", "d{0}: {0}..({0} + 9000)", 5000),
    "fields on all items": lambda: _items(
        "{items: [{name: A, count: 4900}], fields: {" + ", ".join(f"f{n}: text" for n in range(3000)) + "}}"
    ),
    "values of an enum": lambda: {"game.yaml": game(f"enums: {{A: [{', '.join(f'v{n}' for n in range(20_000))}]}}")},
    "nested loops": lambda: {"game.yaml": game("setup: " + "{repeat: 2, do: " * 40 + "stop" + "}" * 40)},
}


def _workbook(form, end, part, times):
    book = getattr(sheets, form)({"Cards": [["rank"]]})
    return {"game.yaml": CARDS.replace("csv", form), f"cards.{form}": sheets.patched(book, end, part * times + end)}


_ODS_ROW = '<table:table-row><table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
# Only for the benchmark: each stays under the limit on tags, so that it is parsed before it is refused.
WORKBOOKS = {
    "rows of an .xlsx sheet": lambda: _workbook("xlsx", "</sheetData>", "<row><c><v>1</v></c></row>", 160_000),
    "formulas in a sheet": lambda: _workbook("xlsx", "</sheetData>", "<row><c><f>1</f><v>1</v></c></row>", 120_000),
    "empty cells in a row": lambda: _workbook("xlsx", "</row>", "<c/>", 490_000),
    "rows of an .ods sheet": lambda: _workbook("ods", "</table:table>", _ODS_ROW, 100_000),
}


def _cards(sections):
    return {"game.yaml": game(f"components: {{Card: {{items: [{{name: A, count: 4000}}]}}}}\n{sections}")}


def _named(section, entry, count, more=""):
    return {"game.yaml": game(f"{section}:\n" + "".join(f"  {entry.format(n, n + 1)}\n" for n in range(count)) + more)}
