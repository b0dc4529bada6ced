"""Writes the code that looks a definition's result up in its memo, or works it out and keeps it there."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

from tablerules.compiler.analysis.caching import reads_secrets
from tablerules.compiler.lowering.layout import stable_hash
from tablerules.compiler.lowering.memo_layout import Memo, in_vectors
from tablerules.compiler.lowering.writer import Writer
from tablerules.kernel.memos import MEMO_HEADER, RECORD_HEADER
from tablerules.language import ir


def _version(w: Writer, memo: Memo, seat: str) -> str:
    if memo.versions == 1:
        return "0"
    terms = []
    for run in memo.runs:
        factors = w.layout.table(stable_hash(f"{run.start + word}") | 1 for word in range(run.words))
        terms.append(f"rectified_dot({seat} * {run.per_seat} + {run.start}, {factors}, 0, {run.words})")
    return w.variable(f"(({' + '.join(terms)}) >> 16) % {memo.versions}")


def write(w: Writer, memo: Memo, function: ir.Function, body: Callable[[], str]) -> None:
    """Writes the function: a look at the memo, or else the body, whose result is then kept."""
    type, seats = function.body.type, w.ruleset.max_players if memo.seat else 1
    misses = w.layout.scratch(1 + seats * memo.versions * memo.record_words, w.at)
    keys = [w.locals[key] for key in memo.keys]
    entry, result_at = w.variable("0"), MEMO_HEADER + len(keys)
    read = w.assembly.reads.read_set(function.body)
    peeks, is_counted = int(reads_secrets(read)), any(isinstance(node, ir.Counted) for node in read.nodes)
    conditions = ["is_imagined()"] if w.assembly.counting and is_counted else []
    if peeks:  # What is secret to a look-ahead depends on what it has moved.
        conditions.append("not M[LOOKING_AHEAD]")
    conditions.append(f"memo_is_awake({misses})" if memo.runs else "is_still()")
    with w.nested(f"if {' and '.join(conditions)}:"):
        seat = w.variable(f"max({w.locals[memo.seat]}, 1)") if memo.seat else "1"
        per_seat, version = memo.versions * memo.record_words, _version(w, memo, seat)
        record = w.variable(f"{seat} * {per_seat} + {version} * {memo.record_words} + {misses + 1 - per_seat}")
        changed, copy = w.variable("0" if memo.runs else f"is_unchecked({record})"), RECORD_HEADER
        with w.nested(f"if is_unchecked({record}):") if memo.runs else nullcontext():
            for run in memo.runs:
                ends = f"{record} + {copy}, {seat} * {run.per_seat} + {run.start}"
                refresh = f"refresh_list({ends})" if run.is_list else f"refresh_words({ends}, {run.words})"
                w.emit(f"{changed} |= {refresh}")
                copy += in_vectors(run.words)
        mixed = " + ".join(f"{key} * {2 * place * place + 1}" for place, key in enumerate(keys))
        slot = w.variable(f"({mixed or 0}) % MEMO_SLOTS")
        w.emit(f"{entry} = {record} + {memo.first_entry} + {slot} * {memo.entry_words}")
        same = [f"M[{entry} + {place}] == {key}" for place, key in enumerate(keys, MEMO_HEADER)]
        with w.nested(f"if {' and '.join([f'memo_holds({record}, {changed}, {slot}, {entry})', *same])}:"):
            w.emit(f"use_memo({misses}, {entry}, {peeks})")
            w.emit(f"return {entry} + {result_at}" if type.is_block else f"return M[{entry} + {result_at}]")
        w.emit(f"open_memo({record}, {slot}, {entry}, {peeks})")
    result = w.variable(body())
    with w.nested(f"if {entry}:"):
        for place, key in enumerate(keys, MEMO_HEADER):
            w.emit(f"M[{entry} + {place}] = {key}")
        if type.is_block:
            w.copy(f"{entry} + {result_at}", result, type, w.at)
        else:
            w.emit(f"M[{entry} + {result_at}] = {result}")
        w.emit(f"close_memo({record}, {slot}, {entry}, {peeks})")
    w.emit(f"return {result}")
