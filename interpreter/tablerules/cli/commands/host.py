"""`tablerules host`: play by link."""

from __future__ import annotations

import importlib.util
import ipaddress
import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from tablerules.cli import games as shared
from tablerules.cli.common import find_ruleset, load_for_command, note, ruleset_options, say, show_diagnostics
from tablerules.cli.learning import trained_option, value_for
from tablerules.engine.bot_names import HUMAN, needs_training
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.web.hosting import limits

if TYPE_CHECKING:
    from tablerules.engine.rules import Rules
    from tablerules.play.match import Match
    from tablerules.web.hosting.folder import SavedTable
    from tablerules.web.hosting.server import Lobby

_USUAL_PORT = 8643


@click.command("host", short_help="Let people play by link, each in a browser of their own.")
@ruleset_options
@shared.players_option
@click.option(
    "--bots",
    metavar="NAMES",
    callback=shared.bots_callback(humans=True),
    help="`human` or a bot for each seat, as in human,human,greedy.  [default: human]",
)
@click.option(
    "--tables",
    type=click.IntRange(0, limits.OPEN_TABLES),
    default=1,
    show_default=True,
    metavar="N",
    help="How many such games to have going. Unfinished ones go on, and count towards it.",
)
@click.option(
    "--listen",
    default=f"127.0.0.1:{_USUAL_PORT}",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in other computers on your network.",
)
@click.option("--url", metavar="ADDRESS", help="The address at which players reach this host, if it is behind a proxy.")
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where the games are kept.  [default: under tablerules/hosted in your data folder]",
)
@trained_option
def host(
    ruleset: str,
    variants: tuple[str, ...],
    settings: dict[str, str],
    players: int | None,
    bots: tuple[str, ...] | None,
    tables: int,
    listen: str,
    url: str | None,
    records: Path | None,
    trained: Path | None,
) -> None:
    """Print a secret link for each person's seat at a game of RULESET, and serve it until Ctrl-C.

    Every move is saved. Run the same command again, and the games go on at the same links.
    """
    if not all(importlib.util.find_spec(name) for name in ("filelock", "starlette", "uvicorn", "websockets")):
        from tablerules.source.extras import install_command

        note(f"error: hosting needs the `web` extra. Install it with:\n  {install_command('web')}")
        raise SystemExit(1)
    from platformdirs import user_data_path

    from tablerules.web.hosting.folder import HostFolder
    from tablerules.web.hosting.server import Lobby, serve

    if url is not None and not re.fullmatch(r"https?://\S+", url):
        raise click.BadParameter("an address starts with https:// and has no spaces", param_hint="--url")
    rules = load_for_command(ruleset, variants, settings)
    seats = shared.fill_seats(bots or (HUMAN,), shared.count_players(rules, players, bots), rules)
    if HUMAN not in seats:
        raise click.BadParameter("no seat has `human`; `tablerules play` lets you watch bots", param_hint="--bots")
    name = find_ruleset(ruleset).resolve().parent.name
    folder = records or user_data_path("tablerules", appauthor=False) / "hosted" / name
    with _listener(listen) as listener, _for_this_host_alone(folder):
        lobby = Lobby(HostFolder(folder), _tell_host)
        going = _go_on(lobby)
        going += _open_tables(lobby, rules, seats, tables, [match for _, match in going])
        _seat_learners([match for _, match in going], rules, trained)

        def ready() -> None:
            _show_links(going, (url or _own_address(listener)).rstrip("/"), rules)
            _advise(listener, url, folder)

        with suppress(KeyboardInterrupt):
            serve(lobby, listener, ready)
    note(f"Stopped. Every move is saved. To see what the games show: {shared.command_line('review', folder)}")


def _listener(address: str) -> socket.socket:
    """A busy port is an error, since on another one the players' links would not work."""
    try:
        parts = urlsplit(f"//127.0.0.1:{address}" if address.isdecimal() else f"//{address}")
        name, port = parts.hostname or "127.0.0.1", _USUAL_PORT if parts.port is None else parts.port
        if parts.path or parts.username:
            raise ValueError(address)
    except ValueError:
        raise click.BadParameter("write it as 0.0.0.0, 127.0.0.1:8000 or [::]:8000", param_hint="--listen") from None
    try:
        return socket.create_server((name, port), family=socket.AF_INET6 if ":" in name else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise click.BadParameter(f"can't listen on port {port} of {name}: {reason}", param_hint="--listen") from None


@contextmanager
def _for_this_host_alone(folder: Path) -> Iterator[None]:
    """Other accounts on the computer can't read the seeds and links that are saved, and no second host writes there."""
    from filelock import FileLock, Timeout

    mask = os.umask(0o077)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", blocking=False):
            yield
    except Timeout:
        raise click.BadParameter(f"another host is using {folder}", param_hint="--records") from None
    finally:
        os.umask(mask)


def _tell_host(table: int, news: str | Diagnostic) -> None:
    if isinstance(news, str):
        note(f"Table {table}: {news}.")
    else:
        note(f"Table {table}:")
        show_diagnostics([news])


def _go_on(lobby: Lobby) -> list[tuple[SavedTable, Match]]:
    """Takes up the folder's unfinished games. One that is damaged is left as it is, and the others go on."""
    from tablerules.engine.records.files import RecordFile

    going = []
    for number in lobby.folder.table_numbers():
        try:
            saved = lobby.folder.table(number)
            lobby.add(saved, None)
            file = RecordFile.read(saved.record)
            if file.record.end is None:
                match = lobby.folder.resume(file)
                match.flush()
                lobby.add(saved, match)
                if not match.game.over:
                    going.append((saved, match))
        except RulesetError as error:
            _tell_host(number, error.diagnostics[0])
        except OSError as error:
            _tell_host(number, f"{error.filename}: {error.strerror}")
    return going


def _open_tables(
    lobby: Lobby, rules: Rules, seats: tuple[str, ...], wanted: int, going: list[Match]
) -> list[tuple[SavedTable, Match]]:
    missing = wanted - sum(match.rules.digest == rules.digest and match.seats == seats for match in going)
    if missing <= 0:
        return []
    if len(going) + missing > limits.OPEN_TABLES:
        message = f"a folder holds {limits.OPEN_TABLES} unfinished games, and {len(going)} are going; use another"
        raise click.BadParameter(message, param_hint="--tables")
    kept = lobby.folder.keep(rules)
    opened = [lobby.folder.open_table(kept, seats) for _ in range(missing)]
    for saved, match in opened:
        lobby.add(saved, match)
    return opened


def _seat_learners(matches: list[Match], rules: Rules, trained: Path | None) -> None:
    """`--trained` is for today's rules. A game by earlier ones keeps a learner of its own."""
    values: dict[object, bytes] = {}
    for match in matches:
        key = match.rules.digest, match.seats
        if key not in values:
            is_todays = match.rules.digest == rules.digest and needs_training(match.seats, match.rules)
            values[key] = value_for(match.rules, match.seats, trained if is_todays else None)
        match.value = values[key]


def _own_address(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_unspecified:
        return f"http://{socket.gethostname()}:{port}"
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _show_links(going: list[tuple[SavedTable, Match]], base: str, rules: Rules) -> None:
    for saved, match in going:
        facts = [shared.title(match.rules)]
        if match.rules.digest != rules.digest:
            facts.append("by the rules that it began with")
        if match.record.moves:
            facts.append(f"going on from move {len(match.record.moves)}")
        say(f"Table {saved.number}: {', '.join(facts)}", bold=True)
        for seat, player in enumerate(match.seats, 1):
            is_linked = player == HUMAN and seat in saved.tokens
            say(f"  Seat {seat}: {base}/play/{saved.tokens[seat]}/" if is_linked else f"  Seat {seat}: {player}")


def _advise(listener: socket.socket, url: str | None, folder: Path) -> None:
    note("Send each person their own link only: whoever has a link has that seat.")
    if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        note("Other computers can connect without encryption. Beyond a network that you trust, use HTTPS.")
    elif url is None:
        note("These links work on this computer alone. --listen 0.0.0.0 lets in others on your network.")
    note(f"The games are saved in {folder}. Press Ctrl-C to stop.")
