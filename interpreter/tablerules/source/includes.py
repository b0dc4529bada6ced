"""Merges the sections of included files. Entries keep their order: a file's own, then each included file's in turn."""

from __future__ import annotations

from pathlib import Path

from tablerules.source import limits
from tablerules.source.diagnostics import Refused
from tablerules.source.files import Files, inside
from tablerules.source.nodes import bare, drop, listed, put
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence
from tablerules.source.yaml_reader import read_yaml_among

# Sections whose entries are sections in their turn.
GROUPS = ("scoring", "analysis", "display")
_SINGLE = ("players", "setup")


def merge_includes(files: Files, tree: Mapping, path: Path) -> bool:
    """Merges into `tree`, read from `path`, all that it includes. False if a file could not be read."""
    return _include(files, tree, tree, path.parent, [path.resolve()], set())


def _include(files: Files, tree: Mapping, part: Mapping, folder: Path, chain: list[Path], seen: set[Path]) -> bool:
    names = listed(drop(part, "include"))
    if part is not tree:
        merge_sections(files, tree, part, "rename one, or delete it")
    whole = True
    for name in names:
        try:
            if isinstance(name, Broken) or files.exhausted:
                return False
            if not isinstance(name, Scalar) or not name.text:
                raise Refused(name.position, "wrong-shape", "`include` takes file names", "write `include: [a.yaml]`")
            path = inside(folder, name)
            real = path.resolve()
            if real in chain:
                circle = " -> ".join(file.name for file in [*chain[chain.index(real) :], real])
                raise Refused(
                    name.position, "include-cycle", f"files include each other: {circle}", "delete this entry"
                )
            if len(chain) > limits.INCLUDE_DEPTH:
                message = f"includes are nested more than {limits.INCLUDE_DEPTH} deep"
                raise Refused(name.position, "too-deep", message, "include the files from game.yaml")
            if real not in seen:
                seen.add(real)
                inner = sections(files, read_yaml_among(files, path, name.position))
                whole &= inner is not None and _include(files, tree, inner, folder, [*chain, real], seen)
        except Refused as refusal:
            files.report.add(refusal.diagnostic)
            whole = False
    return whole


def sections(files: Files, node: Node | None) -> Mapping | None:
    """A file's top level, which must be a mapping."""
    if isinstance(node, Scalar | Sequence):
        help = "write `section: ...` lines; a list of items is named under `components`, in `items`"
        files.report.error(node.position, "wrong-shape", "the file must be a mapping of sections", help)
    return node if isinstance(node, Mapping) else None


def merge_sections(files: Files, tree: Mapping, part: Mapping, help: str) -> None:
    """Adds the declarations of `part`. `help` is the fix for a name that `tree` has already."""
    for key, value in part.pairs():
        present = tree.get(key.text)
        if present is None:
            put(tree, key, value)
        elif key.text == "stand_in":
            tree.entries[key.text] = Sequence([*listed(present), *listed(value)], present.position)
        elif key.text == "format":
            if not isinstance(value, Scalar) or value.text != "1":
                tree.entries[key.text] = value  # The schema check reports it.
        elif key.text in _SINGLE:
            _twice(files, key, tree.keys[key.text], help)
        else:
            _merge(files, tree, key, value, 2 if key.text in GROUPS else 1, help)


def _merge(files: Files, holder: Mapping, key: Scalar, value: Node, levels: int, help: str) -> None:
    present = holder.entries[key.text]
    if isinstance(value, Broken) or isinstance(present, Broken):
        holder.entries[key.text] = Broken(value.position)
    elif not isinstance(present, Mapping) and not isinstance(value, Mapping):
        _twice(files, key, holder.keys[key.text], help)
    elif not isinstance(present, Mapping) or not isinstance(value, Mapping):
        odd = value if isinstance(present, Mapping) else present
        message = f"`{key.text}` must have the same shape in every file"
        files.report.error(odd.position, "wrong-shape", message, "write `name: ...` lines under it, or delete it")
        holder.entries[key.text] = Broken(odd.position)
    else:
        names = {bare(name): first for name, first in present.keys.items()}
        for name, entry in value.pairs():
            first = names.get(bare(name.text))
            if first is None:
                put(present, name, entry)
            elif levels > 1:
                _merge(files, present, first if first.text != name.text else name, entry, levels - 1, help)
            else:
                _twice(files, name, first, help)


def _twice(files: Files, second: Scalar, first: Scalar, help: str) -> None:
    message = f"`{bare(second.text)}` is already given at {first.position.file}:{first.position.line}"
    files.report.error(second.position, "duplicate-key", message, help)
