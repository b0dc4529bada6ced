"""Installs the project as a user would, and uses it outside the checkout: `python -m pytest tests/slow_install.py`.

Each `python3.11` and `python3.13` on PATH is tried as well as this one. The git install takes the last commit.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OWN = f"python3.{sys.version_info.minor}"
PYTHONS = {name: shutil.which(name) for name in ("python3.11", "python3.13")} | {OWN: sys.executable}


def call(*arguments, **options):
    return subprocess.run([str(each) for each in arguments], capture_output=True, encoding="utf-8", **options)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_install(source, python, wheel, tmp_path):
    if PYTHONS[python] is None or call(PYTHONS[python], "-m", "venv", tmp_path / "venv").returncode:
        pytest.skip(f"{python} is not installed")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    call(
        scripts / "python",
        "-m",
        "pip",
        "install",
        wheel if source == "from_wheel" else f"git+{ROOT.as_uri()}",
        check=True,
    )
    desk = tmp_path / "my games"
    desk.mkdir()
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}

    def tablerules(*arguments, exit_code=0):
        env = os.environ | plain | {"TABLERULES_CACHE": str(tmp_path / "cache")}
        done = call(scripts / "tablerules", *arguments, cwd=desk, env=env)
        assert done.returncode == exit_code, done.stdout + done.stderr
        return done.stdout + done.stderr

    assert "rounds" in tablerules("compare", "lost-in-time", "--variant", "pendulum", "--games", 50).lower()
    tablerules("validate", "--strict", "time-collectors")
    tablerules("new", "hunt")
    assert "passed" in tablerules("test", "hunt")
    assert "[web]" in tablerules("serve", "hunt", "--no-browser", exit_code=1)
