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

GAMES = ("lost-in-time", "time-collectors", "timelancers", "anachrony")

PLACEBOS = {
    "time-collectors": """\
format: 1
changes:
  - insert: {choose: lucky_number, from: 1..5}
    before: place_riches
    in: phases.game_round.phases.travel
""",
    # The choice is kept and scored, so bots must think about it, and a learner can come to believe in it.
    "lost-in-time": """\
format: 1
each_player:
  charm: {type: int}
scoring:
  categories: {charm: 0 * me.charm}
changes:
  - insert:
      - {choose: picked_charm, from: 1..3}
      - set me.charm = picked_charm
    after: travel
    in: phases.game_round.phases.play
""",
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

    def verdicts(self, base, variant, seed, may_be_withheld=False):
        """Those that are clear, without the quick look, which changes none of them."""
        plan = self._plan(seed, max(base.players[0], variant.players[0]))
        study = Study(sides_of([("base", base, plan), ("variant", variant, plan)]), finds_changes=False)
        self.venue.play(study, "", replace(Cohort.several(study.sides), may_give_up=True))
        if study.is_withheld(1):
            assert may_be_withheld
            print(f"  withheld after {study.games} games, of which {study.sides[1].unfinished:.0%} were unfinished")
        return {one.measure.name: one for one in study.differences() if one.is_clear}

    def false_claims(self, base, variant, runs):
        claims = 0
        for seed in self._seeds(runs):
            clear = self.verdicts(base, variant, seed).keys() - OF_THE_DECISION_ITSELF
            claims += bool(clear)
            print(f"  {base.name}, seed {seed}: {', '.join(sorted(clear)) or 'no claim'}", flush=True)
        return claims

    def placebo(self):
        """A decision that does nothing draws a claim in at most 1 run of 10."""
        variants = {game: self._written(text, f"{game}.yaml") for game, text in PLACEBOS.items() if game in self.only}
        claims = [self.false_claims(load_rules(game), load_rules(game, [path]), 40) for game, path in variants.items()]
        return all(count <= len(self._seeds(40)) / 10 for count in claims)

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
                    one, other = (self.verdicts(base, variant, seed, may_be_withheld=True) for seed in (1, 2))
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

    def factories(self):
        """An audit of Anachrony names three planted buildings."""
        named = self._named(load_rules("anachrony", [self._written(PLANTED_FACTORIES, "planted.yaml")]), 1)
        for one in named:
            print(f"  {one.target.name}, {one.target.use}: {one.verdict}, {one.low:+.3f} to {one.high:+.3f}")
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
    names = ("fair", "equal", "shorter", "placebo", "seeds", "factories")
    parser = argparse.ArgumentParser(prog="python -m tests.verdict_calibration")
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"of {', '.join(names)}; by default all")
    parser.add_argument("--runs", type=int, help="in place of each check's own number")
    parser.add_argument("--games", type=int, help="in place of each command's default")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", action="append", choices=GAMES, help="for shorter, placebo and seeds")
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
