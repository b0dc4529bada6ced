"""What it costs `tablerules validate` to refuse a ruleset that is past a limit, start-up included."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.loading import keep_bytecode
from tests.source import hostile
from tests.source.folders import HEAD, write

VALIDATE = [sys.executable, "-m", "tablerules", "validate"]
# Measures its child, so that the child's peak memory does not start from this process's.
METER = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, megabytes)
"""


def validate(files):
    """The exit code, seconds, and peak megabytes. Without `wait4`, seconds are by the clock and memory is unknown."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [*VALIDATE, str(write(Path(scratch) / "game", files))]
        metered = [sys.executable, "-c", METER] if hasattr(os, "wait4") else []
        environment = {**os.environ, "TABLERULES_CACHE": str(Path(scratch) / "cache")}
        start = time.perf_counter()
        done = subprocess.run([*metered, *command], env=environment, capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        if not metered:
            return done.returncode, time.perf_counter() - start, float("nan")
        return tuple(map(float, done.stdout.split()))


def main():
    _, smallest, _ = min((validate({"game.yaml": HEAD}) for _ in range(3)), key=lambda run: run[1])
    print(f"Validating the smallest ruleset takes {smallest:.2f} s. Target for each refusal: 2 s and 500 MB.")
    for name, make in (
        {name: make for name, (_, make) in hostile.FILES.items()} | hostile.RULES | hostile.WORKBOOKS
    ).items():
        code, seconds, megabytes = validate(make())
        assert code == 1, f"{name} was not refused"
        print(f"{name:<30}{seconds / smallest:6.1f}x {seconds:6.2f} s {megabytes:5.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        keep_bytecode(folder)
        main()
