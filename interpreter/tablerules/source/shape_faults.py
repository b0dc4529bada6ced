"""Puts the errors of the JSON Schema check in a designer's words.

One misspelt key can break several of the schema's conditions, so the errors at one place are taken together and give
one message. A schema's `title` is the noun that the message uses. Each fault also says which entry to cut out of the
tree.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from tablerules.source import limits
from tablerules.source.diagnostics import Report, nearest, suggest
from tablerules.source.grammar_words import verbs
from tablerules.source.nodes import text_of
from tablerules.source.tree import Broken, Mapping, Node, Position, Scalar, Sequence

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "string": "a text",
    "array": "a list",
    "object": "a mapping of `key: value` lines",
    "null": "nothing",
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "minItems": "needs {} or more entries",
    "maxItems": "may have at most {} entries",
    "minProperties": "needs {} or more keys",
    "maxProperties": "may have at most {} keys",
}
_TIGHT_COLON = re.compile(r"(\w+):(\S.*)")


class ShapeFault(NamedTuple):
    """An entry to cut out. With no holder, it is the whole tree."""

    holder: Mapping | Sequence | None
    key: str | int
    unknown: bool = False


def explain(tree: Node, path: tuple[str | int, ...], errors: list[Any], report: Report) -> list[ShapeFault]:
    """Reports the errors that share one path."""
    node, itself, label = tree, ShapeFault(None, ""), None
    for key in path:
        assert isinstance(node, Mapping | Sequence)
        itself = ShapeFault(node, key)
        if isinstance(node, Mapping):
            label, node = node.keys[str(key)], node.entries[str(key)]
        else:
            label, node = None, node.items[int(key)]
    if isinstance(node, Broken):
        return []
    names = [error for error in errors if isinstance(node, Mapping) and isinstance(error.instance, str)]
    errors = [error for error in errors if error not in names]
    of_keys = ("additionalProperties", "required", "dependentRequired", "anyOf", "not")
    for error in errors:
        if error.validator not in of_keys or not isinstance(node, Mapping):
            _wrong_value(node, label, error, report)
            return [itself]
    assert isinstance(node, Mapping)
    for error in names:
        name = node.keys[error.instance]
        message = f"`{name.text}` is not {error.schema.get('title', 'a key that is allowed here')}"
        fixed = re.sub(r"[^\w(), ]+|(?<=\w) +(?=\w)", "_", name.text).strip("_") or "a_name"
        report.error(name.position, "bad-name", message, f"write `{fixed}`; words for the screen go in a `text`")
    faults = [ShapeFault(node, error.instance, True) for error in names]
    unknown, whole = _wrong_keys(node, label.position if label else node.position, errors, report)
    return [*faults, *(ShapeFault(node, key, True) for key in unknown), *([] if whole else [itself])]


def _wrong_keys(node: Mapping, at: Position, errors: list[Any], report: Report) -> tuple[list[str], bool]:
    """The keys to drop, and whether the mapping is sound without them."""
    closed = [error.schema for error in errors if error.validator == "additionalProperties"]
    if len(closed) > 1:
        heads = [key for key in node.keys if any(f"`{key}`" in schema.get("title", "") for schema in closed)]
        if len(heads) > 1:
            message = f"`{heads[1]}` cannot be part of the `{heads[0]}` above it"
            report.error(node.keys[heads[1]].position, "merged-steps", message, f"start a new entry: `- {heads[1]}:`")
            return [], False
    unknown: list[str] = []
    meant: set[str] = set()
    for schema in closed:
        known, patterns = schema.get("properties", {}), schema.get("patternProperties", ())
        unknown = [key for key in node.keys if key not in known and not any(re.search(p, key) for p in patterns)]
        unused = [key for key in known if key not in node.keys]
        missing = [key for key in schema.get("required", ()) if key not in node.keys]
        for key in unknown[: limits.ERRORS + 1]:
            near = nearest(key.lower(), unused) or (missing[0] if len(missing) == len(unknown) == 1 else "")
            meant.add(near)
            _unknown_key(node, key, schema.get("title", "this mapping"), near, unused, report)
    whole = not meant.intersection(_STRUCTURAL)
    for error in errors:
        if error.validator != "additionalProperties":
            whole = False
            _missing_key(node, at, error, meant, report)
    return unknown, whole


# With one of these misspelt, the rest of the mapping would only give more messages about the same mistake.
_STRUCTURAL = ("for", "fields", "state", "items", "per", "turns", "board", "up_to", "at_least", "exactly")


def _unknown_key(node: Mapping, key: str, title: str, near: str, known: list[str], report: Report) -> None:
    if near:
        help = f"did you mean `{near}`?"
    elif key in verbs() and title.endswith("step"):
        help = f"write a step of its own, with no colon: `- {key} {text_of(node.get(key)) or '...'}`"
    else:
        help = f"it can have {_words(known)}" if 0 < len(known) <= 10 else "check its spelling and its indentation"
    report.error(node.keys[key].position, "unknown-key", f"{title} has no key `{key}`", help)


def _missing_key(node: Mapping, at: Position, error: Any, meant: set[str], report: Report) -> None:
    title, rule = error.schema.get("title", "this mapping"), error.validator_value
    if error.validator == "not":
        both = [key for key in node.keys if key in rule.get("required", ())]
        if len(both) > 1:
            message = f"`{both[-1]}` cannot go with `{both[0]}`"
            report.error(node.keys[both[-1]].position, "conflicting-keys", message, "keep one of the two")
        else:
            report.error(at, "wrong-shape", f"{title} cannot be written like this", _about(error.schema))
    elif error.validator == "anyOf":
        heads = [option["required"][0] for option in rule if len(option.get("required", ())) == 1]
        if not heads:
            report.error(at, "wrong-shape", f"{title} cannot be written like this", _about(error.schema))
        elif not meant.intersection(heads) and not _misspelt_head(node, error.schema, heads, report):
            report.error(at, "missing-key", f"{title} needs {_words(heads)}", "add one of these keys")
    else:
        needed = rule if error.validator == "required" else [n for key in rule if key in node.keys for n in rule[key]]
        missing = list(dict.fromkeys(key for key in needed if key not in node.keys and key not in meant))
        if missing:
            about = error.schema.get("properties", {}).get(missing[0], {}).get("description", "")
            help = f"add `{missing[0]}:`" + (f" ({about[0].lower()}{about[1:].rstrip('.')})" if about else "")
            report.error(at, "missing-key", f"{title} needs {_words(missing, 'and')}", help)


def _misspelt_head(node: Mapping, schema: Any, heads: list[str], report: Report) -> bool:
    """Finds the key that was meant to say which kind of step or change this is."""
    if "properties" in schema:
        return False
    title = schema.get("title", "this mapping")
    steps = verbs() if title == "a step" else ()
    for key in list(node.keys)[:20]:
        if key not in ("name", "do", "then", "else", "when") and (near := nearest(key.lower(), [*heads, *steps])):
            help = f"did you mean `{near}`?"
            if near in steps:
                line = f"`{near} {text_of(node.get(key)) or '...'}`"
                help = f"write it with no colon: {line}" if near == key else f"{help} It takes no colon: {line}"
            report.error(node.keys[key].position, "unknown-key", f"{title} has no key `{key}`", help)
            return True
    return False


def _wrong_value(node: Node, label: Scalar | None, error: Any, report: Report) -> None:
    subject = f"`{label.text}`" if label else "this entry"
    rule, schema = error.validator_value, error.schema if isinstance(error.schema, dict) else {}
    position = node.position if isinstance(node, Scalar) or label is None else label.position
    if error.validator in ("enum", "const"):
        allowed = [str(value) for value in (rule if error.validator == "enum" else [rule])]
        help = suggest(text_of(node), allowed, _about(schema))
        if label and label.text == "format":
            help = "write `format: 1`, or install a newer tablerules if the file was made for one"
        report.error(position, "bad-value", f"{subject} must be {_words(allowed)}", help)
    elif error.validator in _BOUNDS:
        report.error(position, "bad-value", f"{subject} {_BOUNDS[error.validator].format(rule)}", _about(schema))
    elif error.validator == "type":
        _wrong_type(node, subject, position, schema, report)
    else:
        report.error(position, "bad-value", f"{subject} is not {schema.get('title', 'allowed here')}", _about(schema))


def _wrong_type(node: Node, subject: str, position: Position, schema: Any, report: Report) -> None:
    kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    wanted = schema.get("title", "")
    wanted = wanted if wanted and not wanted.startswith("`") else _TYPES[kinds[0]]
    keys = schema.get("required") or list(schema.get("properties", ()))[:2]
    help = f"write it as `{{{', '.join(f'{key}: ...' for key in keys)}}}`" if keys else f"write {wanted}"
    if isinstance(node, Scalar) and not node.text:
        if not schema.get("required") and len(known := list(schema.get("properties", ()))) > len(keys):
            help = f"indent its keys below it, such as {', '.join(f'`{key}`' for key in known[:5])}"
        report.error(position, "empty-value", f"{subject} has no value", f"{help}, or delete the line")
        return
    if isinstance(node, Scalar):
        found = f"`{node.text[:60]}`"
        if "object" in kinds and (tight := _TIGHT_COLON.fullmatch(node.text)):
            help = f"put a space after the colon: `{tight[1]}: {tight[2][:60]}`"
        elif kinds == ["array"]:
            help = f"write `[{node.text[:60]}]`"
    elif isinstance(node, Sequence):
        found = "a list"
        if "object" in kinds:
            help = "write `name: ...` lines, with no `-` before them"
        elif "string" in kinds:
            help = "give one value; if the brackets are part of a text, put it in quotes"
    else:
        found = "a mapping"
        if "string" in kinds:
            help = "an amount is written `2 gold + 1 wood`; a text that holds `: ` or starts with `{` needs quotes"
        elif "array" in kinds:
            help = "start each entry with `- `"
    report.error(position, "wrong-shape", f"{subject} must be {wanted}, not {found}", help)


def _about(schema: Any) -> str:
    about = schema.get("description", "").rstrip(".")
    return about[0].lower() + about[1:] if about else "the docs list what can go here"


def _words(keys: list[str], last: str = "or") -> str:
    quoted = [f"`{key}`" for key in keys]
    return quoted[0] if len(quoted) == 1 else f"{', '.join(quoted[:-1])} {last} {quoted[-1]}"
