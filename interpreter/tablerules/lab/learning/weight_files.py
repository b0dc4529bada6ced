"""Weights as a file: a ZIP archive of a JSON header and two arrays of numbers. Nothing in it is ever run."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path

import jsonschema_rs
import numpy as np

from tablerules.kernel.bots.value import ROUND_GATES, WIDTH
from tablerules.lab.learning.weights import Habit, Learner, Scale, Standing, Weights
from tablerules.source.shipped import shipped

FORMAT = 1
_FACTS = ("ruleset", "digest", "players", "seed", "chosen")
_MOST_BYTES = 64 << 20  # unpacked


def learner_bytes(learner: Learner) -> bytes:
    weights = learner.weights
    header = {
        "format": FORMAT,
        **{name: getattr(learner, name) for name in _FACTS},
        "standing": learner.standing and asdict(learner.standing),
        "scale": asdict(weights.scale),
        **{name: getattr(weights, name) for name in ("games", "inputs", "phases", "ranges", "habits")},
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in (
            ("header.json", json.dumps(header, sort_keys=True).encode()),
            ("rows.f32", weights.rows.astype("<f4").tobytes()),
            ("gates.f32", weights.gates.astype("<f4").tobytes()),
        ):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # With no date, so always the same.
    return data.getvalue()


def learner_from(data: bytes) -> Learner:
    """Raises ValueError, which says what is wrong."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_BYTES:
                raise ValueError
            header = json.loads(archive.read("header.json"))
            version = header["format"]
            rows, gates = (archive.read(name) if version == FORMAT else b"" for name in ("rows.f32", "gates.f32"))
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, EOFError, RuntimeError, OSError):
        raise ValueError("this is not a file of weights, or it is damaged") from None
    if version != FORMAT:
        raise ValueError(f"these weights are in format {version!r:.20}, and this release reads format {FORMAT}")
    try:
        jsonschema_rs.validate(json.loads((shipped("schemas") / "weights.schema.json").read_bytes()), header)
        weights = Weights(
            Scale(**header["scale"]),
            tuple(header["inputs"]),
            np.frombuffer(rows, "<f4").reshape(len(header["inputs"]), WIDTH),
            tuple(header["phases"]),
            np.frombuffer(gates, "<f4").reshape(ROUND_GATES + len(header["phases"]), WIDTH + 1),
            {name: (int(least), int(most)) for name, (least, most) in header["ranges"].items()},
            {name: Habit(*counts) for name, counts in header["habits"].items()},
            header["games"],
        )
        if not (np.isfinite(weights.rows).all() and np.isfinite(weights.gates).all()):
            raise ValueError
    except ValueError:
        raise ValueError("these weights are damaged") from None
    standing = header["standing"] and Standing(**header["standing"])
    return Learner(weights, standing=standing, **{name: header[name] for name in _FACTS})


def read_learner(path: Path) -> Learner:
    """Raises OSError, and ValueError."""
    with path.open("rb") as file:
        try:
            return learner_from(file.read(_MOST_BYTES))
        except ValueError as error:
            raise ValueError(f"{error}; write them again with `tablerules train RULESET --out FILE`") from None
