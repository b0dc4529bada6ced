"""How the time and memory of `print` grow with the number of different cards, each of which has to be fitted."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import interleave, report

GAME = """format: 1
name: Many cards
players: {min: 2, max: 4}
components: {Card: {fields: {cost: int}, starts_in: deck, items: cards.csv}}
table: {deck: {holds: Card, seen_by: nobody}}
phases: {play: {do: shuffle deck}}
"""
WORDS = ["gain", "draw", "discard", "two", "cards", "coins", "unless", "an", "opponent", "reveals", "a", "shield"]


def write_game(folder, cards):
    """One text in ten is long enough to need shrinking."""
    chance = random.Random(cards)
    texts = (" ".join(chance.choices(WORDS, k=120 if n % 10 == 0 else 20)) for n in range(cards))
    folder.mkdir()
    (folder / "game.yaml").write_text(GAME)
    (folder / "cards.csv").write_text(
        "name,cost,text\n" + "".join(f"Card {n},{n % 9},{text}\n" for n, text in enumerate(texts))
    )


def main():
    peaks = {}
    with tempfile.TemporaryDirectory() as name:

        def cpu_seconds(cards):
            folder = Path(name, str(cards))
            if not folder.exists():
                write_game(folder, cards)
            command = [sys.executable, "-m", "tablerules", "print", folder, "--out", folder / "out.pdf"]
            with tempfile.TemporaryDirectory() as cache:
                child = subprocess.Popen(
                    command, stdout=subprocess.DEVNULL, env=os.environ | {"TABLERULES_CACHE": cache}
                )
                _, status, usage = os.wait4(child.pid, 0)
            assert status == 0
            peaks[cards] = max(peaks.get(cards, 0), usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
            return usage.ru_utime + usage.ru_stime

        pairs = interleave(lambda: cpu_seconds(3000), lambda: cpu_seconds(300), rounds=3)
    report("print: 3,000 cards against 300", pairs, "CPU seconds", "at most 12x")
    print(f"Peak memory: {peaks[3000]:,.0f} MB against {peaks[300]:,.0f} MB; target under 1,000 MB")


if __name__ == "__main__":
    main()
