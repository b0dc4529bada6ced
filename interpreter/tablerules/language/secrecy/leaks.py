"""Warns of the steps that could give a secret away.

A step leaks when another seat can notice it while it carries a secret that this seat doesn't know. The warning waits
until the next decision, and is dropped if the secret has been shown by then. So a card may be paid for just before it
is laid face up.
"""

from __future__ import annotations

from collections.abc import Hashable

from tablerules.language.model import Store
from tablerules.language.secrecy.keys import EVERYONE, Viewers
from tablerules.language.secrecy.paths import Leak, Path
from tablerules.language.secrecy.taint import PUBLIC, Origin, Secrets, any_from
from tablerules.source.diagnostics import Report
from tablerules.source.tree import Position

_HARMLESS = (Origin.UNSURE, Origin.UNMIXED, Origin.FREE)
_SHOW_IT = "keep the outcome in a secret variable; or, if it is meant to be known, `reveal` it or add `openly: true`"
_SAY_IT_ASIDE = "to hide it, put the condition and its steps under `seen_by: me` with `do`; or `reveal` it first"
_ASK_ANYWAY = "ask in any case (no `auto` or `otherwise`), hide it under `seen_by: me` with `do`, or add `openly: true`"
_ASK_AS_OFTEN = "ask a fixed number of questions (`exactly`, or `repeat` with `may`), or `reveal` how many in `then`"
_SET_IT_ANYWAY = "set it whatever the condition, as in `set x = if condition then 1 else x`"


class Leaks:
    def __init__(self, path: Path, report: Report) -> None:
        self._path, self.report = path, report
        self._warned: set[Hashable] = set()  # places and secrets, so that one cause gets one warning
        self._changed: dict[Store, Leak] = {}  # secret variables that are changed under a secret condition
        self.marked_unseen: set[Store] = set()  # components' state that is changed on hidden ones
        self._counted: list[Position] = []  # the last `together`'s questions whose number depends on its answers
        self._answers_in: set[Store] = set()  # the variables that keep such answers
        self._published = False  # whether others have come to see anything of them

    def step(self, at: Position, secrets: Secrets, what: str, by: Viewers = EVERYONE, help: str = _SHOW_IT) -> None:
        """The step has an effect that some notice. It depends on these secrets, and on whether it is reached."""
        path = self._path
        if secrets := path.unknown_to(path.control if path.openly else secrets | path.control, by):
            self._published |= any_from(secrets, Origin.FREE)
            path.now.leaks += (Leak(at, secrets, by, what, help),)

    def line(self, at: Position, secrets: Secrets = PUBLIC) -> None:
        """The step writes to the log. In `together` and under `seen_by`, others are not told of that."""
        if self._path.told is None and self._path.chooser is None:
            self.step(at, secrets, "this step's line in the log", help=_SAY_IT_ASIDE)

    def question(self, at: Position, secrets: Secrets, is_lone: bool = False) -> bool:
        """These secrets decide whether it is asked, and of whom. `is_lone`: they only decide how many options it has.

        Gives whether those who wait in a `together` could tell something by counting its questions.
        """
        path = self._path
        if path.told is None and path.chooser is None:
            self.step(at, secrets, "who is asked next", help=_ASK_ANYWAY)
        elif path.told is None:
            secrets = path.unmeant(secrets)
            told = path.control if is_lone else secrets | path.control
            self._warn(Leak(at, told, EVERYONE, "who is asked next", _ASK_ANYWAY))
            if (is_lone and secrets) or any_from(secrets | path.control, Origin.FREE):
                self._counted.append(at)
                return True
        return False

    def options(self, at: Position) -> None:
        message = "these options depend on something that the chooser can't see, and so give it away"
        self.report.warning(at, "hidden-dependency", message, "`reveal` it first, or test it later")

    def secret_variable(self, at: Position, store: Store, value: Secrets, under: Secrets) -> None:
        """A change makes a revealed variable secret again. That gives away the secrets `under` which it is made."""
        now = self._path.now
        if any_from(value | self._path.control, Origin.FREE):
            self._answers_in.add(store)
        if under:
            leak = Leak(at, under, EVERYONE, f"whether `{store.name}` is still on show", _SET_IT_ANYWAY)
            self._changed[store] = leak
            now.leaks += (leak,) if store in now.revealed else ()
        else:
            now.revealed -= {store}

    def shown(self, secrets: Secrets, viewers: Viewers, variable: Store | None) -> None:
        self._published |= viewers == EVERYONE and (any_from(secrets, Origin.FREE) or variable in self._answers_in)
        if variable is not None:
            self._path.now.revealed |= {variable}

    def jump_back(self) -> None:
        """A variable that is on show now may meet, on the next pass, a change that the walk has already passed."""
        self._path.now.leaks += tuple(leak for on, leak in self._changed.items() if on in self._path.now.revealed)

    def settle(self) -> None:
        """The game pauses or jumps here, so it is too late to show the secrets behind the leaks so far."""
        if self._path.chooser is None:  # What a seat does in a `together` is not seen before its end.
            for leak in self._path.now.leaks:
                self._warn(leak)
            self._path.now.leaks = ()

    def settle_together(self) -> None:
        """How many questions a `together` asked is a leak unless its answers have had some visible effect by now."""
        if self._counted and not self._published:
            message = "those who wait can count these questions, and so tell something of the secret answers"
            self.report.warning(self._counted[0], "secret-leak", message, _ASK_AS_OFTEN)
        self._counted, self._published = [], False

    def finish(self, reads_by_name: list[tuple[Store, Position]]) -> None:
        self.settle()
        self.settle_together()
        for store, at in reads_by_name:
            if store in self.marked_unseen:
                message = f"`{store.name}` is changed on hidden cards, and this tells which, wherever they lie"
                self.report.warning(at, "secret-leak", message, "read it only of cards that are taken from a zone")

    def _warn(self, leak: Leak) -> None:
        secrets = self._path.unknown_to(leak.secrets, leak.noticed_by)
        if told := {secret.words for secret in secrets if secret.origin not in _HARMLESS}:
            causes = {secret for secret in secrets if secret.words in told}
            if leak.at not in self._warned and not causes <= self._warned:
                message = f"{leak.what} hangs on {min(told)}, and so gives it away to those who can't see it"
                self.report.warning(leak.at, "secret-leak", message, leak.help)
            self._warned |= {leak.at, *causes}
