"""Weights as a file: a ZIP archive of a JSON header and an array of numbers. Nothing in it is ever run."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import jsonschema_rs
import numpy as np

from tablerules.kernel.bots.table import WIDTH
from tablerules.lab.learning.migration import migrated
from tablerules.lab.learning.weights import Floats, Learner, Match, Scale, Weights
from tablerules.source.shipped import shipped

FORMAT = 2
_SCHEMAS = {1: "weights-1.schema.json", FORMAT: "weights.schema.json"}
_FACTS = ("ruleset", "digest", "players", "seed")
_MOST_BYTES = 256 << 20  # unpacked


def learner_bytes(learner: Learner) -> bytes:
    weights = learner.weights
    header = {
        "format": FORMAT,
        **{name: getattr(learner, name) for name in _FACTS},
        "matches": {name: asdict(match) for name, match in learner.matches.items()},
        "scale": asdict(weights.scale),
        **{
            name: getattr(weights, name) for name in ("games", "inputs", "ranges", "credits", "usual_credit", "chances")
        },
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        # The members have no date, so the same weights always give the same file.
        archive.writestr(zipfile.ZipInfo("header.json"), json.dumps(header, sort_keys=True), zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo("rows.f32"), weights.rows.astype("<f4").tobytes())
    return data.getvalue()


def learner_from(data: bytes) -> Learner:
    """Raises ValueError, which says what is wrong."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_BYTES:
                raise ValueError
            parts = {name: archive.read(name) for name in archive.namelist()}
        header = json.loads(parts.pop("header.json"))
        schema = _SCHEMAS.get(version := header["format"])
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, EOFError, RuntimeError, OSError):
        raise ValueError("this is not a file of weights, or it is damaged") from None
    if schema is None:
        raise ValueError(f"these weights are in format {version!r:.20}, and this release reads up to format {FORMAT}")
    try:
        jsonschema_rs.validate(json.loads((shipped("schemas") / schema).read_bytes()), header)
        arrays = {name: np.frombuffer(part, "<f4") for name, part in parts.items() if name.endswith(".f32")}
        if not all((np.abs(array) < 1e6).all() for array in arrays.values()):
            raise ValueError
        weights, matches = (_read if version == FORMAT else migrated)(header, arrays)
    except (ValueError, KeyError):
        raise ValueError("these weights are damaged") from None
    return Learner(weights, matches=matches, is_migrated=version != FORMAT, **{name: header[name] for name in _FACTS})


def _read(header: dict[str, Any], arrays: dict[str, Floats]) -> tuple[Weights, dict[str, Match]]:
    if header["scale"]["heads"] not in (1, header["players"]) or len({*header["inputs"]}) < len(header["inputs"]):
        raise ValueError
    weights = Weights(
        Scale(**header["scale"]),
        tuple(header["inputs"]),
        arrays["rows.f32"].reshape(len(header["inputs"]), WIDTH),
        {name: (int(least), int(most)) for name, (least, most) in header["ranges"].items()},
        header["credits"],
        header["usual_credit"],
        tuple((value, chance) for value, chance in header["chances"]),
        games=header["games"],
    )
    return weights, {name: Match(**match) for name, match in header["matches"].items()}


def read_learner(path: Path) -> Learner:
    """Raises OSError, and ValueError."""
    with path.open("rb") as file:
        try:
            return learner_from(file.read(_MOST_BYTES))
        except ValueError as error:
            raise ValueError(f"{error}; write them again with `tablerules train RULESET --out FILE`") from None
