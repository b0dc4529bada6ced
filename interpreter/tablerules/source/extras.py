"""How to install an optional part of the package."""

from __future__ import annotations

import json
import os
import sys

from tablerules.source.shell import shell_line


def install_command(extra: str) -> str:
    """For this Python, from where the package was installed. It is in no index, so its name alone would not do."""
    from importlib.metadata import PackageNotFoundError, distribution
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    try:
        origin = json.loads(distribution("tablerules").read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        origin = {}
    url, target = origin.get("url", ""), [f"PATH_TO_TABLERULES[{extra}]"]
    if "vcs_info" in origin:
        target = [f"tablerules[{extra}] @ {origin['vcs_info']['vcs']}+{url}@{origin['vcs_info']['commit_id']}"]
    elif url.startswith("file:") and os.path.exists(path := url2pathname(urlsplit(url).path)):
        target = [f"{path}[{extra}]"]
        if origin.get("dir_info", {}).get("editable"):
            target.insert(0, "--editable")
    return shell_line([sys.executable, "-m", "pip", "install", *target])
