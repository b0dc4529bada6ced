"""Checks a tree against a JSON Schema, and cuts out what fails so that later stages can go on.

The schemas describe typed YAML, as an editor sees it, so scalars are given their types for the check alone. A valid
tree costs one call to jsonschema-rs. Only a faulty one pays for importing jsonschema, whose errors are put in words.
"""

from __future__ import annotations

import functools
import itertools
import json
import re
from typing import Any

from tablerules.source import limits
from tablerules.source.diagnostics import Report
from tablerules.source.nodes import drop, whole_number
from tablerules.source.shipped import shipped
from tablerules.source.tree import Broken, Node, Scalar, Sequence

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}|(?P<fraction>[0-9]{0,18}\.[0-9]+))")
_TRUTHS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}


def check_shape(tree: Node, schema: str, report: Report) -> Node:
    """`tree`, changed in place: unknown keys are dropped, and nodes that fail `schemas/SCHEMA.schema.json` are Broken.

    Where the schema wants a whole number or a truth value, `2.0` becomes `2` and `TRUE` becomes `true`.
    """
    data = _typed(tree, _strict_keys(schema))
    if _quick_validator(schema).is_valid(data):
        return tree

    from tablerules.source.shape_faults import ShapeFault, explain

    faults: list[ShapeFault] = []
    try:
        errors = list(
            itertools.islice(_validator(schema, _sound_entries(data, schema)).iter_errors(data), limits.ERRORS)
        )
    except RecursionError:
        message = "the steps are nested too deeply to check"
        report.error(tree.position, "too-deep", message, "move inner steps into procedures")
        return Broken(tree.position)
    for path, group in _by_path(errors).items():
        faults += explain(tree, path, group, report)
    if len(errors) == limits.ERRORS:
        report.give_up(tree.position)
        return Broken(tree.position)
    for holder, key, unknown in faults:
        if holder is None:
            return Broken(tree.position)
        if isinstance(holder, Sequence):
            holder.items[int(key)] = Broken(holder.items[int(key)].position)
        elif unknown:
            drop(holder, str(key))
        elif key in holder.entries:
            holder.entries[str(key)] = Broken(holder.entries[str(key)].position)
    return tree


def _sound_entries(data: Any, schema: str) -> set[int]:
    """The ids of the sections' entries that jsonschema-rs passes when each is alone in a file."""
    is_valid = _quick_validator(schema).is_valid
    return {
        id(entry)
        for name, section in (data.items() if isinstance(data, dict) else ())
        if isinstance(section, dict | list)
        for key, entry in (section.items() if isinstance(section, dict) else enumerate(section))
        if isinstance(entry, dict | list)
        and is_valid({"format": 1, name: {key: entry} if isinstance(section, dict) else [entry]})
    }


def _by_path(errors: list[Any]) -> dict[tuple[str | int, ...], list[Any]]:
    groups: dict[tuple[str | int, ...], list[Any]] = {}
    for error in errors:
        groups.setdefault(tuple(error.absolute_path), []).append(error)
    return groups


def _typed(node: Node, strict: dict[str, str]) -> Any:
    if isinstance(node, Scalar):
        text = node.text
        if number := _NUMBER.fullmatch(text):
            return float(text) if number["fraction"] else int(text)
        return _TRUTHS.get(text, text or None)
    if isinstance(node, Sequence):
        return [_typed(item, strict) for item in node.items]
    if isinstance(node, Broken):
        return None
    for key in strict.keys() & node.entries.keys():
        value = node.entries[key]
        if isinstance(value, Scalar):
            if strict[key] == "boolean" and value.text in _TRUTHS:
                node.entries[key] = Scalar(value.text.lower(), value.position)
            elif strict[key] == "integer" and (whole := whole_number(value.text)):
                node.entries[key] = Scalar(whole, value.position)
    return {key: _typed(value, strict) for key, value in node.entries.items()}


@functools.cache
def _document(name: str) -> dict[str, Any]:
    """A shipped schema. `name` is a file name or a URI that ends in one; nothing is ever fetched."""
    document: dict[str, Any] = json.loads((shipped("schemas") / name.rpartition("/")[2]).read_bytes())
    return document


def _schema(schema: str) -> dict[str, Any]:
    document = _document(f"{schema}.schema.json")
    if schema != "variant":
        return document
    # A variant's scenarios are checked by whoever runs them: a fault in one does not stop the variant from loading.
    return {**document, "properties": {**document["properties"], "scenarios": True, "defaults": True}}


@functools.cache
def _strict_keys(schema: str) -> dict[str, str]:
    """The keys that the schema gives a whole number or a truth value."""
    strict: dict[str, str] = {"format": "integer"}
    waiting: list[Any] = [_schema(schema)]
    while waiting:
        part = waiting.pop()
        if isinstance(part, list):
            waiting += part
        elif isinstance(part, dict):
            waiting += part.values()
            for key, rule in part.get("properties", {}).items():
                kinds = rule.get("type", []) if isinstance(rule, dict) else []
                first = kinds if isinstance(kinds, str) else next(iter(kinds), "")
                if first in ("integer", "boolean"):
                    strict[key] = first
    return strict


@functools.cache
def _quick_validator(schema: str) -> Any:
    import jsonschema_rs

    return jsonschema_rs.Draft202012Validator(_schema(schema), retriever=_document)


@functools.cache
def schema_registry() -> Any:
    """The shipped schemas by file name, as a `referencing.Registry`."""
    from referencing import Registry
    from referencing.jsonschema import DRAFT202012

    names = [path.name for path in shipped("schemas").glob("*.json")]
    return Registry().with_resources((name, DRAFT202012.create_resource(_undated(_document(name)))) for name in names)


def _undated(document: dict[str, Any]) -> dict[str, Any]:
    """Without its `$schema`, at which jsonschema would leave our validator for that draft's own."""
    return {key: part for key, part in document.items() if key != "$schema"}


def _validator(schema: str, sound: set[int]) -> Any:
    """It is slow, so it does not look inside the values whose ids are in `sound`."""
    from jsonschema import Draft202012Validator as Draft
    from jsonschema.validators import extend

    def follow(validator: Any, reference: str, value: Any, rule: Any) -> Any:
        return None if id(value) in sound else Draft.VALIDATORS["$ref"](validator, reference, value, rule)

    skipping = extend(Draft, {"$ref": follow})  # type: ignore[no-untyped-call]
    return skipping(_undated(_schema(schema)), registry=schema_registry())
