"""Runs the benchmarks: `python -m tests.benchmarks [NAME...]`. docs/performance.md has the method and the figures."""

import argparse
import subprocess
import sys
from pathlib import Path

HELPERS, LONG = {"timing"}, {"learning", "compare", "scoreboard"}  # The long ones are run by themselves.
NAMES = sorted({path.stem for path in Path(__file__).parent.glob("[a-z]*.py")} - HELPERS - LONG)

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description="Print speed as ratios.")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)} (default: all)")
chosen = parser.parse_args().names or NAMES
if unknown := sorted(set(chosen) - set(NAMES)):
    parser.error(f"no benchmark is named {unknown[0]}; choose from {', '.join(NAMES)}")

failed = False
for name in chosen:
    print(f"\n== {name} ==", flush=True)
    failed |= subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode != 0
sys.exit(failed)
