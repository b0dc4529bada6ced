"""Compiles scenarios together with their rules.

Scenarios with the same variants and settings share one load. When that load fails, the faults are handed to the
scenarios that caused them, and the others are loaded again without those.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from tablerules.engine.loading import Outline, check_rules, load_rules
from tablerules.engine.rules import Rules, program_of
from tablerules.lab.scenarios.read import Scenario, number, stacked
from tablerules.lab.scenarios.run import Handles, register
from tablerules.language.check.settings import GIVEN
from tablerules.language.check.snippets import Snippets
from tablerules.language.model import EITHER
from tablerules.source.diagnostics import Diagnostic, Report, RulesetError, errors_in, suggest
from tablerules.source.locate import variant_paths
from tablerules.source.provider import DISK, Provider

Loaded = TypeVar("Loaded", Rules, Outline)

_MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class RulesChoice:
    """What makes one load of a ruleset differ from another."""

    game: Path
    variants: tuple[Path, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    provider: Provider = field(default=DISK, compare=False)

    @property
    def variants_in_view(self) -> tuple[Path, ...]:
        """Those chosen or, if none is, all that the ruleset has."""
        return self.variants or tuple(variant_paths(self.game, self.provider))

    def plus(self, variants: Iterable[Path], settings: Mapping[str, str]) -> RulesChoice:
        merged = {**dict(self.settings), **settings}
        return replace(self, variants=stacked(self.variants, variants), settings=tuple(sorted(merged.items())))

    def check(self, snippets: Snippets | None = None, *, warns: bool = True) -> Outline:
        return check_rules(
            self.game, self.variants, dict(self.settings), snippets=snippets, warns=warns, provider=self.provider
        )

    def load(self, snippets: Snippets | None = None, *, counting: bool = False, tracing: bool = False) -> Rules:
        return load_rules(
            self.game,
            self.variants,
            dict(self.settings),
            snippets=snippets,
            counting=counting,
            tracing=tracing,
            provider=self.provider,
        )


def grouped(base: RulesChoice, scenarios: Iterable[Scenario]) -> dict[RulesChoice, list[Scenario]]:
    """The scenarios that have no faults so far, by the rules that they need."""
    groups: dict[RulesChoice, list[Scenario]] = {}
    for scenario in scenarios:
        if not scenario.faults:
            groups.setdefault(base.plus(scenario.variants, scenario.settings), []).append(scenario)
    return groups


def left_open(stack: RulesChoice, choices: Iterable[RulesChoice]) -> tuple[RulesChoice, list[RulesChoice]]:
    """Rules that serve for all of `choices` that differ from `stack` only in yes-or-no settings; and which those are.

    They fail to load if one of the settings is of another type, or is needed before play.
    """
    changes = {
        other: set(other.settings) - set(stack.settings) for other in choices if other.variants == stack.variants
    }
    alike = [other for other, changed in changes.items() if all(value in ("true", "false") for _, value in changed)]
    return stack.plus([], {name: EITHER for other in alike for name, _ in changes[other]}), alike


def registered(group: list[Scenario]) -> tuple[Snippets, dict[Scenario, Handles]]:
    snippets = Snippets()
    return snippets, {scenario: register(scenario, snippets) for scenario in group}


def fitted(
    group: list[Scenario], load: Callable[[Snippets | None], Loaded]
) -> Iterator[tuple[Loaded, dict[Scenario, Handles]]]:
    """Every scenario either comes with rules that `load` gave for it, or is left with `faults`."""
    if not group:
        return
    snippets, handles = registered(group)
    try:
        loaded = load(snippets)
    except RulesetError as error:
        for part in _share_out(load, group, errors_in(error.diagnostics)):
            yield from fitted(part, load)
    else:
        outline = loaded if isinstance(loaded, Outline) else Outline.of(program_of(loaded).ruleset)
        for scenario in group:
            scenario.faults = misfits(scenario, outline)
        yield loaded, {scenario: handles[scenario] for scenario in group if not scenario.faults}


def misfits(scenario: Scenario, outline: Outline) -> list[Diagnostic]:
    """The faults in those parts of a position that are not expressions."""
    report, phases = Report(), outline.phases
    players = scenario.number("players") or outline.players[0]
    ranges = {"players": (outline.players[0], outline.players[-1]), "seat": (1, players), "seed": (0, _MAX_SEED)}
    for key, (least, most) in ranges.items():
        if (given := scenario.scalar(key)) and not least <= number(given) <= most:
            hint = f"write a number from {least} to {most}" + (", or raise `players`" if key == "seat" else "")
            report.error(given.position, "bad-scenario", f"`{key}` cannot be {given.text} here", hint)
    for key in ("start", "stop_at"):
        if (name := scenario.scalar(key)) and name.text not in phases:
            hint = suggest(name.text, phases, "`tablerules show` lists the phases")
            report.error(name.position, "unknown-name", f"there is no phase `{name.text}`", hint)
    return report.diagnostics


def _share_out(load: Callable[[None], object], group: list[Scenario], errors: list[Diagnostic]) -> list[list[Scenario]]:
    """Gives `errors` to the scenarios at fault, and returns the groups to try again."""
    for scenario in group:
        lines = scenario.lines
        scenario.faults = [found for found in errors if (found.position.file, found.position.line) in lines]
    rest = [scenario for scenario in group if not scenario.faults]
    if len(rest) < len(group):
        return [rest]
    try:
        load(None)
    except RulesetError as error:
        errors = errors_in(error.diagnostics)
    else:
        if len(group) > 1:  # A scenario caused an error within the rules, say by passing an argument of the wrong type.
            return [group[: len(group) // 2], group[len(group) // 2 :]]
    for scenario in group:
        scenario.faults = [_at_setting(found, scenario) for found in errors]
    return []


def _at_setting(found: Diagnostic, scenario: Scenario) -> Diagnostic:
    """A bad setting has no place in the rules: point to where the scenario gives it."""
    names = [name for name, _ in scenario.pairs("settings")]
    if found.position != GIVEN or not names:
        return found
    return replace(
        found, position=next((name for name in names if f"`{name.text}`" in found.message), names[0]).position
    )
