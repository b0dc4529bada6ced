"""Packages the VS Code extension, whose source is in `vscode/`."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tablerules.source.editing.folder import Declined
from tablerules.source.saving import save

_SOURCE = Path(__file__).parent / "vscode"


def package_extension(target: Path) -> None:
    """Writes the .vsix file. npm fetches VS Code's client library and its packaging tool. Raises Declined."""
    npm = shutil.which("npm")
    if npm is None:
        raise Declined("packaging the extension needs npm. Install Node.js, which includes it, and try again.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(_SOURCE, Path(scratch, "vscode"), ignore=shutil.ignore_patterns("node_modules"))
        manifest = json.loads((folder / "package.json").read_text("utf-8"))
        manifest |= {"version": version("tablerules"), "packagedWith": sys.executable}
        (folder / "package.json").write_text(json.dumps(manifest, indent=2), "utf-8")
        for arguments in (["install", "--no-package-lock", "--no-audit", "--no-fund"], ["run", "package"]):
            done = subprocess.run([npm, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
            if done.returncode:
                raise Declined(f"`npm {' '.join(arguments)}` failed:\n{done.stderr.strip() or done.stdout.strip()}")
        save(target, (folder / "tablerules.vsix").read_bytes())
