"""The default `compare` of each large game, as a user first runs it: 1,000 games a side, with an empty cache."""

import json
import os
import sys
import tempfile
import time

from tests.benchmarks.simulate import run

HOUSE_RULES = {
    "lost-in-time": "open-market",
    "time-collectors": "curator",
    "timelancers": "bribery",
    "anachrony": "second-wind",
}


def measure(game, variant):
    with tempfile.TemporaryDirectory() as cache:
        os.environ["TABLERULES_CACHE"] = cache
        start = time.perf_counter()
        result = run([sys.executable, "-m", "tablerules", "compare", game, "--variant", variant, "--format", "json"])
        clock = time.perf_counter() - start
    found = json.loads(result.output)
    measures = len(found["measures"]) + len(found["usage"])
    memory = f", {result.megabytes:.0f} MB" if result.megabytes else ""
    print(
        f"{game} with {variant}: {clock / 60:.2f}x a minute ({clock:.1f} s, of which {found['seconds']:.1f} s is play; "
        f"{result.seconds:.1f} s of CPU, {found['jobs']} jobs, {measures} measures{memory}); target about 1 or less",
        flush=True,
    )


if __name__ == "__main__":
    for game, variant in HOUSE_RULES.items():
        measure(game, variant)
