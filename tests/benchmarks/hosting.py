"""Plays 50 hosted games at once to their ends, kills the host in mid-play, and checks that no move is lost.

Every seat clicks as soon as it is asked. Its page lists its own moves, so each move that a page was ever shown must be
in the record, at the same place. A click that was sent but never shown may go down with the host, and is asked again.
"""

import asyncio
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tablerules.engine.records.files import RecordFile
from tests.web.hosting.hosts import CHOOSE, hosting

TABLES = 50
GAME, SEATS = "euchre", 4
KILLED_AFTER = 500  # Moves, at all tables together.
MOST_SECONDS = 600


class Load:
    def __init__(self):
        self.shown = {}  # By table, seat and place among that seat's moves: the move's label.
        self.waits = []  # From each click to the page's next news.

    async def play(self, table, seat, link):
        chance = random.Random(table * SEATS + seat)
        while True:
            try:
                async with connect(f"ws{link.removeprefix('http')}socket", proxy=None, open_timeout=None) as socket:
                    await self._converse(socket, table, seat, chance)
            except (OSError, WebSocketException):
                await asyncio.sleep(0.5)

    async def _converse(self, socket, table, seat, chance):
        page, clicked, answered = {}, None, ""
        async for message in socket:
            page |= json.loads(message)
            assert "refused" not in page, page["refused"]
            if clicked is not None:
                self.waits.append(time.perf_counter() - clicked)
                clicked = None
            for place, label in page["moves"]:
                assert self.shown.setdefault((table, seat, place), label) == label
            if page["ticket"] not in ("", answered):
                act = chance.choice(CHOOSE.findall(page["felt"] + page["seats"] + page["decision"]))
                answered, clicked = page["ticket"], time.perf_counter()
                await socket.send(json.dumps({"act": act, "ticket": answered}))


async def run(host, load, records):
    links = host.links
    seats = [
        asyncio.create_task(load.play(table, seat, link))
        for table, each in enumerate(links, 1)
        for seat, link in enumerate(each, 1)
    ]

    async def until(is_reached):
        while not is_reached():
            await asyncio.sleep(0.2)
            for seat in seats:
                if seat.done():
                    seat.result()

    async with asyncio.timeout(MOST_SECONDS):
        await until(lambda: len(load.shown) >= KILLED_AFTER)
        assert "Traceback" not in host.kill()
        await asyncio.to_thread(host.start)
        await until(lambda: all(b'{"end": ' in record.read_bytes() for record in records))


def main():
    load = Load()
    with tempfile.TemporaryDirectory() as folder:
        records = [Path(folder, f"table-{table}.jsonl") for table in range(1, TABLES + 1)]
        with hosting(GAME, folder, "--players", SEATS, "--tables", TABLES) as host:
            asyncio.run(run(host, load, records))
        saved = {}
        for table, record in enumerate(records, 1):
            moves = RecordFile.read(record).record.moves
            for seat in range(1, SEATS + 1):
                own = [move.label for move in moves if move.seat == seat]
                saved |= {(table, seat, place): label for place, label in enumerate(own)}
    lost = sum(saved.get(key) != label for key, label in load.shown.items())
    print(f"{TABLES} tables of {GAME}, {TABLES * SEATS} pages, one kill: {len(load.shown):,} moves shown, {lost} lost")
    print(f"With every seat clicking at once, the median wait for an answer was {statistics.median(load.waits):.2f} s")
    raise SystemExit(bool(lost))


if __name__ == "__main__":
    main()
