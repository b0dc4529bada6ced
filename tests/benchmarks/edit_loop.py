"""What a designer waits for after changing one line, beside an earlier release. In CPU time, start-up included."""

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.loading import keep_bytecode
from tests.benchmarks.timing import interleave, report

HERE = Path(__file__).parent.parent.parent
EDITED, LINE = "rules/power-up.yaml", "  spare_exosuits: 6 - me.exosuit - me.exosuits_out"
TYPOS = {
    "an unknown key": lambda text: text.replace("{type: int, text:", "{type: int, txet:", 1),
    "an unknown name": lambda text: text.replace(LINE, LINE.replace("exosuits_out", "exosuits_otu")),
}
TOO_LARGE = {
    "too many components": "components: {Pebble: {items: [{name: Pebble, count: 6000}]}}",
    "too large a state": "components: {Pebble: {items: [{count: 4000}], state: {a: {type: list of 99 int}}}}",
    "too many values": "enums: {Many: [" + "a," * 200_000 + "]}",
}


class Release:
    """A checkout, with a cache and copies of the games of its own."""

    def __init__(self, checkout, games, folder):
        self.folder, self._edits = folder, itertools.count(1)
        self.games = games
        self.environment = {
            **os.environ,
            "PYTHONPATH": str(checkout.resolve() / "interpreter"),
            "TABLERULES_CACHE": str(folder / "cache"),
        }
        folder.mkdir()
        self.run("test", "tic-tac-toe")

    def run(self, *arguments, code=0):
        """CPU seconds, with those of its workers, and the output."""
        before = os.times()
        command = [sys.executable, "-m", "tablerules", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        after = os.times()
        assert done.returncode == code and "Traceback" not in done.stderr, done.stdout + done.stderr
        return sum(after[2:4]) - sum(before[2:4]) or after.elapsed - before.elapsed, done.stdout

    def _copy(self, name):
        return Path(shutil.copytree(self.games / name, self.folder / "copies" / name, dirs_exist_ok=True))

    def after_edit(self, command, slip=None):
        game = self._copy("anachrony")
        text = (game / EDITED).read_text("utf-8")
        assert LINE in text
        text = text.replace(LINE, f"{LINE} + me.exosuit / {100 + next(self._edits)}")  # Adds 0, in new code.
        (game / EDITED).write_text(slip(text) if slip else text, "utf-8")
        return self.run(command, game, code=1 if slip else 0)[0]

    def refusal(self, section):
        game = self._copy("lost-in-time")
        (game / "large.yaml").write_text(section, "utf-8")
        text = (game / "game.yaml").read_text("utf-8")
        assert "\ninclude:" not in text
        (game / "game.yaml").write_text(f"{text}\ninclude: large.yaml  # {next(self._edits)}\n", "utf-8")
        seconds, output = self.run("validate", game, code=1)
        assert "too-large" in output, output
        return seconds

    def digest(self, name):
        table = ("--games", 5, "--bots", "random", "--engine", "python", "--format", "json")
        return json.loads(self.run("simulate", name, *table)[1])["digest"]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.edit_loop", description=__doc__)
    parser.add_argument("checkout", type=Path, nargs="?", help="a checkout of release 53b5736")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["validate", "test", "typo", "size", "digests"], action="append")
    given = parser.parse_args()
    if given.checkout is None:
        print(f"Skipped: it needs a checkout to compare with, as in `{parser.prog} CHECKOUT`.")
        return
    with tempfile.TemporaryDirectory() as folder:
        keep_bytecode(folder)
        games = given.checkout.resolve() / "rulesets"  # Both read the earlier release's files.
        now, then = Release(HERE, games, Path(folder, "now")), Release(given.checkout, games, Path(folder, "then"))

        def compare(part, title, first, second, target):
            if part in (given.only or [part]):
                report(title, interleave(first, second, given.rounds), "s", target)

        for command, target in (("validate", "at most 0.25, aim 0.1"), ("test", "at most 0.5")):
            sides = (partial(release.after_edit, command) for release in (now, then))
            compare(command, f"{command} Anachrony: now / then", *sides, target)
        for name, slip in TYPOS.items():
            sides = (partial(now.after_edit, "validate", each) for each in (slip, None))
            compare("typo", f"validate: with {name} / without", *sides, "at most 1")
        for name, section in TOO_LARGE.items():
            sides = (partial(release.refusal, section) for release in (now, then))
            compare("size", f"refusing {name}: now / then", *sides, "2 s")
        if "digests" in (given.only or ["digests"]):
            names = sorted(path.parent.name for path in games.glob("*/game.yaml"))
            differing = [name for name in names if now.digest(name) != then.digest(name)]
            print(
                f"Random bots' digests are the same for {len(names) - len(differing)} of {len(names)} games", *differing
            )
            sys.exit(bool(differing))


if __name__ == "__main__":
    main()
