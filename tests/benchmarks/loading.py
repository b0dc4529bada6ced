"""A cold load against ruamel.yaml alone, and how validation grows with the size of the rules."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tablerules.source.diagnostics import Report
from tablerules.source.locate import shipped_names
from tablerules.source.ruleset import read_ruleset
from tests.benchmarks.timing import interleave, one_core, report

# Each runs in a new process with an empty cache. Both sides of the first ratio pay for their own imports.
TIMED = "import sys, time\n{}\nstart = time.process_time()\n{}\nprint(time.process_time() - start)"
LOAD = TIMED.format("", "import tablerules; tablerules.load(sys.argv[1])")
RUAMEL = TIMED.format(
    "", "from ruamel.yaml import YAML\nfor name in sys.argv[1:]: YAML(typ='safe', pure=True).load(open(name, 'rb'))"
)
# A tiny ruleset goes first, so that fixed costs do not flatter the second ratio.
VALIDATE = TIMED.format(
    "from tablerules.cli.main import main\n"
    "def validate(folder):\n"
    "    try: main(['validate', '--strict', folder])\n"
    "    except SystemExit as end: assert not end.code\n"
    "validate(sys.argv[1])",
    "validate(sys.argv[2])",
)

GAME = """\
format: 1
name: Many Rules
players: {min: 2, max: 4}
include: [PARTS]
resources:
  gold: {start: 5}
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{name: Low, rank: 1, count: 20}, {name: High, rank: 5, count: 20}]
table:
  deck: {holds: Card, seen_by: nobody}
  pile: {holds: Card, seen_by: everyone}
each_player:
  hand: {holds: Card, seen_by: owner}
phases:
  play:
    until: round == 5
    turns: players
    do:
      - one_of: [trade]
        otherwise: gain 1 gold
        openly: true
"""
# 30 lines. The numbers differ in each copy, so that no parse can be reused.
GROUP = {
    "each_player": """\
  fame_N:
    type: int
    text: Fame in town N
""",
    "definitions": """\
  price_N: 1 + N % 3 + me.fame_N / 4
  fits_N(card): card.rank + N > count(pile) or me.fame_N == 0
""",
    "procedures": """\
  reward_N(points):
    - add points to me.fame_N
    - if: me.fame_N > N + 3
      then:
        - gain (1 + N % 2) * gold
        - announce famous_N
      else:
        - draw 1 + N % 2 from deck to me.hand
""",
    "actions": """\
  trade_N:
    text: Trade in town N
    tags: [trade]
    when: any(card in me.hand where fits_N(card))
    cost: price_N * gold
    do:
      - choose: card
        from: me.hand
        where: fits_N(card)
      - move card to pile
      - reward_N(card.rank)
""",
    "triggers": """\
  toll_N:
    on: famous_N
    by: anyone
    when: me.fame_N < N
    do: lose (N % 2) * gold
""",
    "scoring:\n  categories": "    town_N: me.fame_N * (1 + N % 3)\n",
}


def made_up(folder, groups):
    """A ruleset of 30 lines for each group, in files of 50 groups."""
    folder.mkdir()
    parts = {f"part-{first}.yaml": range(first, min(first + 50, groups)) for first in range(0, groups, 50)}
    for name, numbers in parts.items():
        sections = [f"{key}:\n" + "".join(text.replace("N", str(n)) for n in numbers) for key, text in GROUP.items()]
        (folder / name).write_text("".join(sections), encoding="utf-8")
    (folder / "game.yaml").write_text(GAME.replace("PARTS", ", ".join(parts)), encoding="utf-8")
    return folder


def cold(script, *arguments):
    def seconds():
        with tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, "-c", script, *map(str, arguments)]
            return float(subprocess.check_output(command, env={**os.environ, "TABLERULES_CACHE": cache}).split()[-1])

    return seconds


def keep_bytecode(folder):
    """Lets child processes cache Python's bytecode, which an installed package has from the start."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder) / "bytecode")


def yaml_files(ruleset):
    return [Path(name) for name in read_ruleset(ruleset, [], Report()).files if name.endswith(".yaml")]


def lines(ruleset):
    return sum(len(path.read_bytes().splitlines()) for path in yaml_files(ruleset))


def main():
    with tempfile.TemporaryDirectory() as scratch, one_core():
        keep_bytecode(scratch)
        tiny, small, large = (made_up(Path(scratch) / str(groups), groups) for groups in (1, 100, 1000))
        cold(VALIDATE, tiny, tiny)()
        cold(RUAMEL, tiny / "game.yaml")()
        largest = max(shipped_names(), key=lines)
        for name, ruleset in ((largest, largest), ("made up", small)):
            pairs = interleave(cold(LOAD, ruleset), cold(RUAMEL, *yaml_files(ruleset)), rounds=5)
            report(f"load / ruamel: {name}, {lines(ruleset):,} lines", pairs, "s", "at most 3")
        pairs = interleave(cold(VALIDATE, tiny, large), cold(VALIDATE, tiny, small), rounds=3)
        report(f"validate: {lines(large):,} / {lines(small):,} lines", pairs, "s", "at most 12")


if __name__ == "__main__":
    main()
