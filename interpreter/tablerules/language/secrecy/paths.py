"""The walk's position in the rules: what holds there, who knows which secret, and how paths split and join.

A step is also tainted by the secrets that decide whether it is reached, which are called its *control* taint. Those
are the secrets of the conditions around it, and of any earlier condition that could have jumped over it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.language import ir
from tablerules.language.model import Store
from tablerules.language.secrecy.keys import ANYONE, EVERYONE, NOBODY, Key, Keys, Place, Viewers
from tablerules.language.secrecy.taint import PUBLIC, Origin, Secret, Secrets, Taint, merge
from tablerules.source.tree import Position

Exit = ir.Label | ir.Procedure | ir.Guarded


class Leak(NamedTuple):
    """A step that some would notice, and the secrets that it depends on. It is harmless if those are shown in time."""

    at: Position
    secrets: Secrets
    noticed_by: Viewers
    what: str
    help: str


@dataclass(slots=True)
class State:
    """What holds at one point in the rules, by whichever path it is reached."""

    locals: dict[ir.Local, Taint] = field(default_factory=dict)
    versions: dict[Store, Key] = field(default_factory=dict)
    shown: dict[Key, Viewers] = field(default_factory=dict)
    lies: dict[Key, tuple[Place | None, int]] = field(default_factory=dict)  # cards seen to be there, with its stirs
    revealed: frozenset[Store] = frozenset()  # secret variables that may be on show
    leaks: tuple[Leak, ...] = ()  # since the last decision

    def copy(self) -> State:
        return State({**self.locals}, {**self.versions}, {**self.shown}, {**self.lies}, self.revealed, self.leaks)

    def show(self, key: Key, viewers: Viewers) -> None:
        self.shown[key] = self.shown.get(key, NOBODY) | viewers

    def joined(self, other: State, keys: Keys) -> State:
        locals = {
            local: taint if taint is twin or taint == twin else merge(keys.fresh(), (taint, twin)).tagged()
            for local, taint in self.locals.items()
            if (twin := other.locals.get(local)) is not None
        }
        versions = self.versions | {store: keys.fresh() for store, _ in self.versions.items() ^ other.versions.items()}
        shown = {
            key: viewers if ANYONE in more else more if ANYONE in viewers else viewers & more
            for key, viewers in self.shown.items()
            if (more := other.shown.get(key))
        }
        lies, leaks = dict(self.lies.items() & other.lies.items()), tuple(dict.fromkeys(self.leaks + other.leaks))
        return State(locals, versions, shown, lies, self.revealed | other.revealed, leaks)


class Path:
    def __init__(self) -> None:
        self.keys = Keys()
        self.now = State()
        self.reached, self.phase = True, 0
        self.control = self._conditions = PUBLIC
        self.told: Viewers | None = None  # inside a `seen_by` step: who is told of it
        self.chooser: Key | None = None  # inside a `together`: whose part this is
        self.openly = False  # inside a step with `openly: true`
        self.waiting: dict[Exit, list[State]] = {}  # the paths that have jumped ahead to there
        self.escapes: dict[Exit, Secrets] = {}  # what decided whether they did
        self.handler: ir.Guarded | None = None  # where a failing step jumps to
        self.failures = PUBLIC  # what has decided whether a step fails

    def unknown_to(self, secrets: Secrets, viewers: Viewers) -> Secrets:
        """Those that some of the viewers may not know."""
        return frozenset(s for s in secrets if not all(self.keys.covers(self._knowers(s), one) for one in viewers))

    def _knowers(self, secret: Secret) -> Viewers:
        """Showing a condition inside its own branch does not make it known, since the other branch shows nothing."""
        shown = () if secret in self.control else [self.now.shown.get(key, ()) for key in secret.about]
        return secret.seen_by.union(*shown)

    def hidden(self, secrets: Secrets) -> Secrets:
        return self.unknown_to(secrets, EVERYONE) if secrets else secrets

    def knows(self, viewer: Key, secrets: Secrets) -> bool:
        return not (secrets and self.unknown_to(secrets, frozenset({viewer})))

    def kept_from(self, viewer: Key, secrets: Secrets) -> bool:
        """Whether any of these is surely a secret from the viewer, and not just for all that the analysis can tell."""
        unknown = self.unknown_to(secrets, frozenset({viewer}))
        return any(secret.origin not in (Origin.UNSURE, Origin.UNMIXED) for secret in unknown)

    def unmeant(self, secrets: Secrets) -> Secrets:
        """Those that are hidden, unless the designer means this step to give them away."""
        return PUBLIC if self.openly else self.hidden(secrets)

    def write(self, *stores: Store) -> None:
        for store in stores:
            self.now.versions[store] = self.keys.fresh()

    @contextmanager
    def under(self, secrets: Secrets) -> Iterator[None]:
        """Around the steps of a branch that these secrets decide on."""
        outer, self._conditions = self._conditions, self._conditions | self.unmeant(secrets)
        self.update_control()
        yield
        self._drop_shown_leaks()
        self._conditions = outer
        self.update_control()

    @contextmanager
    def asking(self, player: Key) -> Iterator[None]:
        """A secret may decide who is asked a question, but whoever is asked knows who that is."""
        shown = self.now.shown
        self.now.shown = {**shown, player: shown.get(player, NOBODY) | {player}}
        yield
        self.now.shown = shown

    def update_control(self) -> None:
        self.control = self._conditions.union(*self.escapes.values())

    def _drop_shown_leaks(self) -> None:
        """This is done before the path joins another, on which the same secrets may not have been shown."""
        leaks = (leak._replace(secrets=self.unknown_to(leak.secrets, leak.noticed_by)) for leak in self.now.leaks)
        self.now.leaks = tuple(leak for leak in leaks if leak.secrets)

    def ends(self) -> list[State]:
        return [self.now] if self.reached else []

    def join(self, ends: list[State]) -> None:
        """Goes on from wherever these paths have ended."""
        self.reached, self.now = bool(ends), ends[0] if ends else self.now
        for end in ends[1:]:
            self.now = self.now.joined(end, self.keys)

    def escape(self, exit: Exit, secrets: Secrets) -> None:
        """Play may jump ahead to the exit, as these secrets decide."""
        self._drop_shown_leaks()
        self.waiting.setdefault(exit, []).append(self.now.copy())
        if secrets:
            self.escapes[exit] = self.escapes.get(exit, PUBLIC) | secrets
            self.update_control()

    def arrive(self, exit: Exit) -> None:
        self.join(self.ends() + self.waiting.pop(exit, []))
        if self.escapes.pop(exit, None):
            self.update_control()

    def fail(self, secrets: Secrets) -> None:
        self.failures |= secrets
        if self.handler is not None:
            self.escape(self.handler, secrets)
