"""The ways through the steps: what each hangs on, where they join, and when a leak on one is past mending."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from tablerules.language import ir
from tablerules.language.secrecy.changes import Changes
from tablerules.language.secrecy.known import HARMLESS, PUBLIC, Known, Leak, Moment, Secrets
from tablerules.source.diagnostics import Report

Exit = ir.Label | ir.Procedure | ir.Guarded


class Ways(Changes):
    def __init__(self, checked: ir.CheckedRules, report: Report) -> None:
        super().__init__(checked, report)
        self.reached = True
        self.conditions: Secrets = PUBLIC  # of the steps around this one
        self.escapes: dict[Exit, Secrets] = {}  # what has decided whether to jump ahead to there
        self.waiting: dict[Exit, list[Moment]] = {}
        self.handler: ir.Guarded | None = None
        self.failures: Secrets = PUBLIC  # what has decided whether a step fails
        self._warned: set[Hashable] = set()

    def judge(self) -> None:
        """The game pauses or jumps here, so it is too late to show the secrets behind the leaks so far."""
        if self.chooser is None:  # What a seat does in a `together` is not seen before its end.
            self.warn(self.now.leaks)
            self.now.leaks = ()

    def warn(self, leaks: tuple[Leak, ...]) -> None:
        for leak in leaks:
            secrets = self.unknown_to(leak.secrets, leak.noticed_by)
            told = sorted({secret.words for secret in secrets if secret.origin not in HARMLESS})
            causes = {leak.at, *(secret for secret in secrets if secret.words in told)}
            if told and leak.at not in self._warned and not causes - {leak.at} <= self._warned:
                message = f"{leak.what} hangs on {told[0]}, and so gives it away to those who can't see it"
                self.report.warning(leak.at, "secret-leak", message, leak.help)
            self._warned |= causes if told else set()

    def update(self) -> None:
        self.deciding = self.conditions.union(*self.escapes.values())

    @contextmanager
    def under(self, secrets: Secrets) -> Iterator[None]:
        outer, self.conditions = self.conditions, self.conditions | self.hidden(PUBLIC if self.openly else secrets)
        self.update()
        yield
        self.settle()
        self.conditions = outer
        self.update()

    def settle(self) -> None:
        """Drops the secrets that have been shown on this way, before it joins another on which they may not be."""
        leaks = (leak._replace(secrets=self.unknown_to(leak.secrets, leak.noticed_by)) for leak in self.now.leaks)
        self.now.leaks = tuple(leak for leak in leaks if leak.secrets)

    def join(self, ways: list[Moment]) -> None:
        """Goes on from wherever these ways have ended."""
        self.reached = bool(ways)
        self.now = ways[0] if ways else self.now
        for way in ways[1:]:
            self.now = self.now.joined(way, self.keys)

    def ends(self) -> list[Moment]:
        return [self.now] if self.reached else []

    def arrive(self, exit: Exit) -> None:
        self.join(self.ends() + self.waiting.pop(exit, []))
        if self.escapes.pop(exit, None):
            self.update()

    def escape(self, exit: Exit, secrets: Secrets) -> None:
        self.settle()
        self.waiting.setdefault(exit, []).append(self.now.copy())
        if secrets:
            self.escapes[exit] = self.escapes.get(exit, PUBLIC) | secrets
            self.update()

    def fail(self, secrets: Secrets) -> None:
        self.failures |= secrets
        if self.handler is not None:
            self.escape(self.handler, secrets)

    def assume(self, test: Known) -> None:
        for card, home in test.implies:
            if home is not None or card not in self.now.lies:
                self.now.lies[card] = home, self.stirs[home.store] if home else 0
