"""Plays a UGI engine on uttt.org, one game at a time. The bot's token is read from UTTT_TOKEN.

Example: python3 bridge.py --seek 3+2 --rated --option Threads=4 -- ninefold
"""

import argparse
import asyncio
import json
import os
import re
import sys
import time
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

Json = dict[str, Any]

POOLS = ["1+0", "2+1", "3+0", "3+2", "5+3", "10+5"]
# The site closes a connection that sends over 20 messages in a second.
MESSAGE_GAP = 0.07
# Kept back from our clock, for the move's way to the site.
LAG_MS = 500
# A side's first move is not on the clock, but must come within 30 s.
FIRST_MOVE_MS = 2000
STARTUP_SECONDS = 30
QUIT_SECONDS = 3
# The site numbers the squares by board and then by cell, both in reading order.
SQUARES = [
    f"{'abcdefghi'[board % 3 * 3 + cell % 3]}{9 - board // 3 * 3 - cell // 3}"
    for board in range(9)
    for cell in range(9)
]
# Taken out of the environment, so that the engine does not inherit it.
TOKEN = os.environ.pop("UTTT_TOKEN", "").strip()


class Fatal(Exception):
    """Something that trying again would not mend."""


def log(text: str) -> None:
    text = text.replace(TOKEN, "(the token)") if TOKEN else text
    print("".join(letter if letter.isprintable() else "?" for letter in text), file=sys.stderr, flush=True)


class Engine:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.process, self.input, self.output = process, process.stdin, process.stdout

    def send(self, line: str) -> None:
        self.input.write(f"{line}\n".encode())

    async def read_until(self, word: str, seconds: float) -> list[list[str]]:
        """The words of each line, up to the one that starts with `word`."""
        lines = []
        try:
            async with asyncio.timeout(seconds):
                async for line in self.output:
                    lines.append(line.decode(errors="replace").split())
                    if lines[-1][:1] == [word]:
                        return lines
        except TimeoutError:
            raise Fatal(f"the engine did not say {word} in time") from None
        raise Fatal(f"the engine ended before it said {word}")

    async def greet(self, options: list[str]) -> None:
        self.send("ugi")
        greeting = await self.read_until("ugiok", STARTUP_SECONDS)
        # An engine without the option is taken to play the site's rules, as other UGI engines do.
        has_rules = any(" ".join(words[:3]).lower() == "option name rules" for words in greeting)
        for option in ["Rules=classic", *options] if has_rules else options:
            name, _, value = option.partition("=")
            self.send(f"setoption name {name} value {value}")
        self.send("isready")
        for words in await self.read_until("readyok", STARTUP_SECONDS):
            if words[:3] == ["info", "string", "error"]:
                raise Fatal(f"the engine refused an option: {' '.join(words[3:])}")

    async def quit(self) -> None:
        self.send("quit")
        self.input.close()
        try:
            await asyncio.wait_for(self.process.wait(), QUIT_SECONDS)
        except TimeoutError:
            self.process.kill()

    async def choose(self, game: Json, waited_ms: int) -> int:
        """The move for a state of the game that came so long ago."""
        moves, clocks = game["moves"], dict(game["clocks"])
        side = "xo"[len(moves) % 2]
        if len(moves) < 2:
            self.send("uginewgame")
            limits, seconds = f"movetime {FIRST_MOVE_MS}", STARTUP_SECONDS
        else:
            clocks[side] = max(1, clocks[side] - waited_ms - LAG_MS)
            increment = 1000 * int(game["timeControl"].partition("+")[2])
            limits = f"p1time {clocks['x']:.0f} p2time {clocks['o']:.0f} p1inc {increment} p2inc {increment}"
            seconds = clocks[side] / 1000 + STARTUP_SECONDS
        self.send(" ".join(["position startpos", *(["moves"] if moves else []), *(SQUARES[it] for it in moves)]))
        self.send(f"go {limits}")
        answer = "".join((await self.read_until("bestmove", seconds))[-1][1:2]).lower()
        if answer not in SQUARES:
            raise Fatal(f"the engine played {answer!r}, which is not a square")
        return SQUARES.index(answer)


class Bridge:
    def __init__(self, flags: argparse.Namespace, engine: Engine) -> None:
        self.flags, self.engine = flags, engine
        self.outbox: asyncio.Queue[Json] = asyncio.Queue()
        self.game_id: str | None = None
        self.games_ended = 0
        # The state in which it is our turn, and when it came.
        self.turn: tuple[Json, float] | None = None
        self.has_turn = asyncio.Event()
        # The game and the ply of the last move that was sent. A state may come again unchanged.
        self.answered: tuple[str, int] | None = None

    def send(self, kind: str, **fields: object) -> None:
        self.outbox.put_nowait({"type": kind, **fields})

    def seek(self) -> None:
        if self.flags.seek:
            self.send("seek", timeControl=self.flags.seek, rated=self.flags.rated)

    def receive(self, message: Json) -> None:
        match message["type"]:
            case "challenge":
                self.send("declineChallenge" if self.game_id else "acceptChallenge", id=message["challenge"]["id"])
            case "gameStarted" if self.game_id:
                self.send("abort", gameId=message["gameId"])
            case "gameStarted":
                self.game_id = message["gameId"]
                self.send("watch", gameId=self.game_id)
                self.send("cancelSeek")
            case "game" if message["game"]["id"] == self.game_id:
                self.follow(message["game"], message["you"])
            case "error" if message["message"] == "Illegal move":
                raise Fatal("the site refused the engine's move as illegal")
            case "error":
                log(f"the site says: {message['message']}")

    def follow(self, game: Json, side: str) -> None:
        if game["termination"]:
            log(f"game {game['id']} as {side}: {game['termination']}, outcome {game['outcome']}")
            self.engine.send("stop")
            self.game_id, self.turn, self.games_ended = None, None, self.games_ended + 1
            self.seek()
        elif side == "xo"[len(game["moves"]) % 2]:
            self.turn = (game, time.monotonic())
            self.has_turn.set()

    async def think(self) -> None:
        """Goes on through a lost connection, as the clock does."""
        while await self.has_turn.wait():
            self.has_turn.clear()
            if not self.turn:
                continue
            game, received = self.turn
            ply = (game["id"], len(game["moves"]))
            if ply != self.answered:
                move = await self.engine.choose(game, round(1000 * (time.monotonic() - received)))
                if game["id"] == self.game_id:
                    self.answered = ply
                    self.send("move", gameId=game["id"], move=move)

    async def transmit(self, site: ClientConnection) -> None:
        while True:
            await site.send(json.dumps(await self.outbox.get()))
            await asyncio.sleep(MESSAGE_GAP)

    async def converse(self, site: ClientConnection) -> None:
        """Returns when enough games have been played, or the connection is closed."""
        # What was sent on the last connection may be lost. The game's state will tell.
        self.outbox, self.turn, self.answered = asyncio.Queue(), None, None
        if self.game_id:
            self.send("watch", gameId=self.game_id)
        else:
            self.seek()
        transmitter = asyncio.create_task(self.transmit(site))
        try:
            while self.games_ended != self.flags.games:
                self.receive(json.loads(await site.recv()))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.reason in ("Invalid API token", "Signed out"):
                raise Fatal(f"the site refused UTTT_TOKEN: {closed.rcvd.reason}") from None
        finally:
            transmitter.cancel()
            await asyncio.gather(transmitter, return_exceptions=True)

    async def stay_connected(self) -> None:
        # After a failure to connect, the library tries again by itself at growing intervals.
        async for site in connect(self.flags.url, additional_headers={"Authorization": f"Bearer {TOKEN}"}):
            log("connected")
            await self.converse(site)
            if self.games_ended == self.flags.games:
                await site.close()
                return
            log("the connection is lost")
            await asyncio.sleep(1)


async def play(flags: argparse.Namespace) -> None:
    pipe = asyncio.subprocess.PIPE
    engine = Engine(await asyncio.create_subprocess_exec(*flags.command, stdin=pipe, stdout=pipe))
    try:
        await engine.greet(flags.option)
        bridge = Bridge(flags, engine)
        tasks = [asyncio.create_task(bridge.think()), asyncio.create_task(bridge.stay_connected())]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        await engine.quit()


def read_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", nargs="+", help="the engine and its arguments")
    parser.add_argument("--seek", choices=POOLS, help="look for games against bots; otherwise only accept challenges")
    parser.add_argument("--rated", action="store_true", help="seek rated games")
    parser.add_argument("--games", type=int, metavar="N", help="end after this many games")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="set an engine option")
    parser.add_argument("--url", default="wss://uttt.org/ws", help="default: %(default)s")
    flags = parser.parse_args()
    address = urlsplit(flags.url)
    if address.scheme != "wss" and address.hostname not in ("localhost", "127.0.0.1", "::1"):
        parser.error("the token would travel unencrypted: --url must start with wss://")
    if not re.fullmatch("[!-~]+", TOKEN):
        parser.error("set UTTT_TOKEN to the bot's API token")
    if not all(re.fullmatch("[^=\r\n]+=[^\r\n]*", option) for option in flags.option):
        parser.error("--option takes NAME=VALUE, on one line")
    return flags


if __name__ == "__main__":
    try:
        asyncio.run(play(read_flags()))
    except (Fatal, OSError, WebSocketException) as error:
        log(f"error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
