"""What an edit of Anachrony costs the language server, against `validate` and against a single edit."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import psutil

from tablerules.source.locate import locate
from tests.benchmarks.timing import interleave, one_core, report
from tests.lsp.editor import Editor

FILE, LINE = "rules/workers.yaml", "definitions:\n"
BETWEEN_KEYS = 0.1  # seconds, as for a quick typist
ROUNDS = 5


def main(folder):
    path, numbers = folder / FILE, count()
    original = path.read_text("utf-8")
    assert LINE in original

    def next_text():
        """Each edit adds a definition that nothing uses. So it gives one warning, and no cache has seen its text."""
        return original.replace(LINE, f"{LINE}  spare: {next(numbers)}\n", 1)

    def validate():
        path.write_text(next_text(), "utf-8")
        before = os.times()
        subprocess.run([sys.executable, "-m", "tablerules", "validate", folder], check=True, capture_output=True)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system

    def edit(times):
        """The server's CPU time until the open file has its diagnostics, and until the whole folder has."""
        start = sum(server.cpu_times()[:2])
        editor.notifications.clear()
        for _ in range(times):
            editor.type(path, next_text())
            time.sleep(BETWEEN_KEYS)
        assert [found["code"] for found in editor.diagnostics(path)] == ["unused-name"]
        own = sum(server.cpu_times()[:2]) - start
        editor.wait_for_the_folder()
        return own, sum(server.cpu_times()[:2]) - start

    editor = Editor()
    server = psutil.Process(editor.process.pid)
    edit(1)  # Opening the file is not an edit.
    pairs = interleave(validate, lambda: edit(1)[0], ROUNDS)
    report("validate / the open file's diagnostics", pairs, "CPU s", "at least 6")
    both = interleave(lambda: edit(10), lambda: edit(1), ROUNDS)
    for index, title in enumerate(("open file", "whole folder")):
        pairs = [(ten[index], one[index]) for ten, one in both]
        report(f"ten quick edits / one, {title}", pairs, "CPU s", "at most 3")
    editor.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, one_core():
        os.environ["TABLERULES_CACHE"] = str(Path(scratch, "cache"))
        main(shutil.copytree(locate("anachrony").parent, Path(scratch, "anachrony")))
