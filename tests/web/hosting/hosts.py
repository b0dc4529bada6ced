"""A game for three whose every card has a name that can be searched for, and ways to host it."""

import re
import subprocess
import sys
from contextlib import contextmanager

MARKUP = "<img src=x onerror=window.hacked=1></script>"
NAMES = ["Aardwolf", "Binturong", "Caracal", "Dugong", "Echidna", "Fossa", "Gerenuk", "Hyrax", "Ibex", "Jerboa"]

# Each player is dealt three cards and buries them face down, one a turn. No card is ever shown to another player.
GAME = f"""\
format: 1
name: "Burrows {MARKUP}"
players: {{min: 2, max: 3}}
stand_in: "{MARKUP}"
settings: {{risky: {{default: false}}}}
components:
  Card:
    fields: {{rank: int}}
    starts_in: deck
    items: [{", ".join(f"{{name: {name}, rank: {rank}}}" for rank, name in enumerate(NAMES, 1))}]
table: {{deck: {{holds: Card, seen_by: nobody}}}}
each_player:
  hand: {{holds: Card, seen_by: owner}}
  burrow: {{holds: Card, seen_by: owner}}
setup: [shuffle deck]
phases:
  deal: {{each_player: draw 3 from deck to me.hand}}
  play:
    until: all(empty(p.hand) for p in players)
    turns: players
    look_ahead: false
    do:
      - {{choose: card, from: me.hand}}
      - move card to me.burrow
      - if: risky
        then: {{say: "{{10 / (count(me.burrow) - 1)}}"}}
scoring: {{categories: {{first_buried: "sum(card.rank for card in take(1, me.burrow))"}}}}
"""

CHOOSE = re.compile(r'data-act="(choose [^"]+)"')


def write_game(folder, text=GAME):
    folder.mkdir(exist_ok=True)
    (folder / "game.yaml").write_text(text, "utf-8")
    return folder


def hands(rules, record):
    """The names of the cards that each seat was dealt."""
    game = rules.start(record.start.players, record.start.seed)
    return {seat: game.view(seat)["seats"][str(seat)]["hand"]["cards"] for seat in range(1, record.start.players + 1)}


class Host:
    """`tablerules host` in a process of its own, on this machine. `links` has a list of addresses for each table."""

    def __init__(self, game, records, *options):
        self._command = [sys.executable, "-m", "tablerules", "host", game, "--records", records, *map(str, options)]
        self.port = 0
        self.start()

    def start(self):
        command = [*self._command, "--listen", f"127.0.0.1:{self.port}"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.said = ""
        while "Press Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.said
            self.said += line
        tables = re.split(r"^Table \d+: ", self.said, flags=re.M)[1:]
        self.links = [re.findall(r"http://\S+", table) for table in tables]
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.said)[1])

    def kill(self):
        """As `kill -9` does. Gives what the host had still to say."""
        self.process.kill()
        return self.process.communicate()[0]


@contextmanager
def hosting(game, records, *options):
    host = Host(game, records, *options)
    try:
        yield host
    finally:
        assert "Traceback" not in host.kill()
