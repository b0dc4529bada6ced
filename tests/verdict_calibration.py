"""Checks the verdicts of learners, and `audit` and `tune`: `python -m tests.verdict_calibration [CHECK...]`.

The whole takes many hours of CPU time. docs/comparing.md and docs/auditing.md have the figures.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from tablerules.engine.loading import load_rules
from tablerules.engine.rules import program_of
from tablerules.lab.runs.workers import RunPlan
from tablerules.lab.studies.audit import Audit
from tablerules.lab.studies.cohort import Cohort
from tablerules.lab.studies.knobs import Knobs
from tablerules.lab.studies.study import Study, sides_of
from tablerules.lab.studies.tune import Tuning
from tablerules.lab.studies.venue import Venue
from tablerules.source.locate import variant_paths
from tests.planted_games import LOPSIDED, market

GAMES = ("cider-row", "lost-in-time", "time-collectors", "timelancers", "anachrony")

KNOWN = Path(__file__).parent / "benchmarks" / "known_games"


def placebo_after(step, within):
    """A piece is moved to no purpose. Bots can't pass that over as idle, so the two sides play different games."""
    return f"""\
format: 1
enums: {{Hook: [left_hook, middle_hook, right_hook]}}
components:
  Lantern: {{items: [{{name: Old lantern}}]}}
table:
  hooks: {{holds: Lantern, per: Hook, seen_by: everyone}}
changes:
  - insert:
      - {{choose: hook, from: Hook}}
      - move Lantern to hooks[hook]
    after: {step}
    in: {within}
"""


PLACEBOS = {
    "cider-row": (KNOWN / "cider-row-hat.yaml").read_text("utf-8"),
    "lost-in-time": placebo_after("travel", "phases.game_round.phases.play"),
}
OF_THE_DECISION_ITSELF = ("decisions", "choices")  # A placebo truly changes these.

PLANTED_FACTORIES = """\
format: 1
changes:
  - {set: components.Building.items.'Factory 204'.action, to: gain 1 gold + 6 vp}
  - {set: components.Building.items.'Factory 206'.action, to: []}
  - {set: components.Building.items.'Factory 206'.points, to: 0}
  - set: components.Building.items.'Factory 201'.action
    to: gain 5 titanium + 3 gold + 3 uranium + 2 neutronium + 9 water + 3 energy
"""


class Checks:
    """Each check prints what it finds, and gives whether that is as it should be."""

    def __init__(self, folder, games=None, runs=None, jobs=None, only=GAMES, bot="learned"):
        self.folder, self.games, self.runs, self.only, self.bot = folder, games, runs, only, bot
        self.venue = Venue(jobs=jobs)

    def _written(self, text, name="game.yaml"):
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name

    def _plan(self, seed, players=2, games=1000):
        return RunPlan((self.bot,) * players, seed, self.games or games)

    def _seeds(self, runs):
        return range(1, (self.runs or runs) + 1)

    def compared(self, base, variant, seed):
        """As `compare` plays it, but without the quick look, which changes no verdict."""
        plan = self._plan(seed, max(base.players[0], variant.players[0]))
        study = Study(sides_of([("base", base, plan), ("variant", variant, plan)]))
        self.venue.play(study, "", replace(Cohort.several(study.sides, sizes_run=not self.games), may_give_up=True))
        if study.is_withheld(1):
            print(f"  withheld after {study.games} games: {study.withholding(1)}")
        return study

    def verdicts(self, base, variant, seed):
        """Those that are clear."""
        return {one.measure.name: one for one in self.compared(base, variant, seed).differences() if one.is_clear}

    def false_claims(self, base, variant, runs):
        """A run that is withheld counts as one, since it would be easy to make no claim that way."""
        claims, differed = 0, False
        for seed in self._seeds(runs):
            study = self.compared(base, variant, seed)
            found = {one.measure.name: one for one in study.differences()}
            differed |= not found["score"].identical
            clear = sorted(name for name, one in found.items() if one.is_clear and name not in OF_THE_DECISION_ITSELF)
            claims += bool(clear) or study.is_withheld(1)
            print(f"  {base.name}, seed {seed}, {study.games} games: {', '.join(clear) or 'no claim'}", flush=True)
        assert differed, "both sides played the same games, so this placebo can't fail"
        return claims

    def placebo(self):
        """Moving a piece to no purpose draws a claim in at most 3 runs of 20."""
        variants = {game: self._written(text, f"{game}.yaml") for game, text in PLACEBOS.items() if game in self.only}
        claims = [self.false_claims(load_rules(game), load_rules(game, [path]), 20) for game, path in variants.items()]
        return all(count <= 0.15 * len(self._seeds(20)) for count in claims)

    def _finds(self, base, variant, name, verdict):
        found = self.verdicts(base, variant, 1).get(name)
        words = (
            f"{found.base:.2f} to {found.variant:.2f} ({found.low:+.2f} to {found.high:+.2f})" if found else "unclear"
        )
        print(f"  {base.name}, {name}: {words}", flush=True)
        return found is not None and found.verdict == verdict

    def known(self):
        """Where theory gives the change, the verdict is that change."""
        cases = (("heaps", {"third": 6}, "seat_1_wins"), ("duel", {"rock_pays": 3}, "rocks_in_20"))
        found = [
            self._finds(load_rules(KNOWN / game), load_rules(KNOWN / game, [], settings), name, "lower")
            for game, settings, name in cases
        ]
        return all(found)

    def market(self):
        """Learners find the deck-builder's broken Market, though they never bought the plain one."""
        game = KNOWN / "deck-builder"
        return self._finds(load_rules(game), load_rules(game, ["rich-market"]), "card_market_buy_taken", "higher")

    def narrow(self):
        """The change in seat 1's wins is given to within 4 points, and five seeds' ranges have a value in common."""
        fine = True
        for game, variant in (("lost-in-time", "pendulum"), ("time-collectors", "curator")):
            if game in self.only:
                studies = (self.compared(load_rules(game), load_rules(game, [variant]), s) for s in self._seeds(5))
                found = [next(one for one in s.differences() if one.measure.name == "seat_1_wins") for s in studies]
                print(f"  {game}: {', '.join(f'{one.low:+.3f} to {one.high:+.3f}' for one in found)}", flush=True)
                fine &= all(one.high - one.low <= 0.08 for one in found)
                fine &= max(one.low for one in found) <= min(one.high for one in found)
        return fine

    def advanced(self):
        """Timelancers' advanced game gets the learners' verdict."""
        study = self.compared(load_rules("timelancers"), load_rules("timelancers", ["advanced"]), 1)
        print(f"  {study.sides[1].unfinished:.1%} of its games did not finish")
        return not study.is_withheld(1)

    def shorter(self):
        """House rules that plainly shorten a game are found to."""
        fine = True
        for game, variants, settings in (
            ("lost-in-time", ["pendulum"], {}),
            ("time-collectors", [], {"riches_goal": 9}),
        ):
            if game in self.only:
                rounds = self.verdicts(load_rules(game), load_rules(game, variants, settings), 1).get("rounds")
                fine &= rounds is not None and rounds.verdict == "lower"
                found = f"{rounds.difference:+.2f} ({rounds.low:+.2f} to {rounds.high:+.2f})" if rounds else "unclear"
                print(f"  {game}, {variants or settings}: rounds {found}", flush=True)
        return fine

    def seeds(self):
        """Two runs of a shipped house rule never give opposite clear verdicts."""
        fine = True
        for game in self.only:
            base = load_rules(game)
            for path in variant_paths(program_of(base).path):
                variant = load_rules(game, [path])
                if set(base.players) & set(variant.players):
                    one, other = (self.verdicts(base, variant, seed) for seed in (1, 2))
                    opposite = [name for name in one.keys() & other if one[name].verdict != other[name].verdict]
                    fine &= not opposite
                    print(f"  {game}, {path.stem}: {len(one)} and {len(other)} clear, opposite {opposite}", flush=True)
        return fine

    def _named(self, rules, seed):
        audit = Audit(rules, self._plan(seed))
        audit.play(self.venue)
        return [one for one in audit.worths if one.verdict != "unclear"]

    def equal(self):
        """An audit names something in at most 1 run of 10, where all cards are equal."""
        rules = load_rules(self._written(market()))
        claims = sum(bool(self._named(rules, seed)) for seed in self._seeds(20))
        print(f"  {claims} of {len(self._seeds(20))} audits name a card", flush=True)
        return claims <= len(self._seeds(20)) / 10

    def witch(self):
        """An audit of the deck-builder calls Witch strong, and neither Copper nor Curse."""
        strong = {
            one.target.name for one in self._named(load_rules(KNOWN / "deck-builder"), 1) if one.verdict == "strong"
        }
        print(f"  strong: {', '.join(sorted(strong))}")
        return "Witch" in strong and not strong & {"Copper", "Curse"}

    def factories(self):
        """An audit of Anachrony names three planted buildings."""
        named = self._named(load_rules("anachrony", [self._written(PLANTED_FACTORIES, "planted.yaml")]), 1)
        for one in named:
            print(f"  {one.target.name}, {one.target.use}: {one.verdict}, {one.effect.value:+.3f}")
        wanted = {("Factory 204", "strong"), ("Factory 201", "strong"), ("Factory 206", "weak")}
        return wanted <= {(one.target.name, one.verdict) for one in named if one.is_main}

    def fair(self):
        """`tune` finds the head start that makes a lopsided game fair."""
        knobs, found = Knobs(load_rules(self._written(LOPSIDED)), ["head_start=0..30", "flavour=0..5"]), 0
        for seed in self._seeds(20):
            tuning = Tuning(knobs, ["seat_1_wins=0.5"], self._plan(seed, games=250))
            tuning.run(self.venue)
            found += tuning.met and tuning.best == (3, 2)
        print(f"  {found} of {len(self._seeds(20))} searches find it, change nothing else, and confirm it", flush=True)
        return found >= 0.9 * len(self._seeds(20))


def main():
    names = ("fair", "equal", "known", "market", "witch", "placebo", "shorter", "narrow", "advanced", "factories")
    names += ("seeds",)
    parser = argparse.ArgumentParser(prog="python -m tests.verdict_calibration")
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"of {', '.join(names)}; by default all")
    parser.add_argument("--runs", type=int, help="in place of each check's own number")
    parser.add_argument("--games", type=int, help="in place of each command's default")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", action="append", choices=GAMES, help="for placebo, shorter, narrow and seeds")
    given, fine = parser.parse_args(), True
    if unknown := set(given.checks) - set(names):
        parser.error(f"there is no check {unknown.pop()!r}")
    with tempfile.TemporaryDirectory() as folder:
        checks = Checks(Path(folder), given.games, given.runs, given.jobs, given.only or GAMES)
        for name in given.checks or names:
            print(getattr(checks, name).__doc__, flush=True)
            passed = getattr(checks, name)()
            print("  yes" if passed else "  NO", flush=True)
            fine &= passed
    return 0 if fine else 1


if __name__ == "__main__":
    sys.exit(main())
