"""The bridge and the engine that NINEFOLD names, against a mock of the site on loopback."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from websockets.sync.server import serve

NINEFOLD = os.environ["NINEFOLD"]
TOKEN = "uttt_made_up"
# The start of a game that is legal under the site's rules.
GAME = "e5 f5 i5 g5 b4 d2 c4 i1 g3 a9 b7 e1 d1 a1 a2 a4 c2 i6 i8 h4 f2 g6 b9 f8 h6 f9 i9 i7 i3 h8"


def ninefold(arguments, text):
    return subprocess.run([NINEFOLD, *arguments.split()], input=text, text=True, capture_output=True, check=True).stdout


MOVES = json.loads(f"[{ninefold('convert --to indices', GAME)}]")


def run_bridge(site, *flags, token=TOKEN, engine=(NINEFOLD,)):
    """Runs the bridge against `site`, which handles each connection. Returns its status and its log."""
    failures = []

    def handle(connection):
        try:
            site(connection)
        except Exception as failure:
            failures.append(failure)
            connection.close(1008, "Signed out")

    with serve(handle, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        command = [sys.executable, Path(__file__).with_name("bridge.py"), "--url", url, *flags, "--", *engine]
        environment = {**os.environ, "UTTT_TOKEN": token, "no_proxy": "*"}
        ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert not failures
    assert TOKEN not in ended.stdout + ended.stderr
    return ended.returncode, ended.stderr


def send(connection, kind, **fields):
    connection.send(json.dumps({"type": kind, **fields}))


def receive(connection):
    return json.loads(connection.recv(timeout=60))


def send_state(connection, moves, termination=None):
    game = {"id": "Game0001", "timeControl": "1+2", "moves": moves, "clocks": {"x": 9000, "o": 600}}
    send(connection, "game", game={**game, "termination": termination, "outcome": termination and "o"}, you="o")


def start_game(connection):
    send(connection, "gameStarted", gameId="Game0001")
    assert [receive(connection), receive(connection)] == [
        {"type": "watch", "gameId": "Game0001"},
        {"type": "cancelSeek"},
    ]


def spy(folder):
    """The engine, with a copy of its input and of its environment."""
    return ("sh", "-c", 'env > "$1/env"; tee "$1/input" | "$0"', NINEFOLD, str(folder))


def test_it_answers_each_turn_once_with_a_legal_move_on_the_sites_clocks_and_rules(tmp_path):
    def site(connection):
        assert connection.request.headers["Authorization"] == f"Bearer {TOKEN}"
        assert receive(connection) == {"type": "seek", "timeControl": "3+2", "rated": True}
        start_game(connection)
        for plies in (1, 3, 17, 29):
            for moves in (MOVES[: plies - 1], MOVES[:plies], MOVES[:plies]):
                send_state(connection, moves)
            reply = receive(connection)
            assert (reply["type"], reply["gameId"]) == ("move", "Game0001")
            ninefold("convert --from indices --rules classic", str([*MOVES[:plies], reply["move"]]))
            send_state(connection, MOVES[:plies])
        send(connection, "challenge", challenge={"id": "Busy0001"})
        assert receive(connection) == {"type": "declineChallenge", "id": "Busy0001"}
        send(connection, "error", message=f"no such thing as {TOKEN}")
        send_state(connection, MOVES, "resign")

    status, log = run_bridge(site, "--seek", "3+2", "--rated", "--games", "1", engine=spy(tmp_path))
    assert status == 0 and "game Game0001 as o: resign, outcome o" in log
    sent = (tmp_path / "input").read_text().splitlines()
    assert "setoption name Rules value classic" in sent and "position startpos moves e5 f5 i5" in sent
    searches = [line.split() for line in sent if line.startswith("go p1time")]
    assert len(searches) == 3
    assert all(words[2] == "9000" and int(words[4]) <= 100 and words[8] == "2000" for words in searches)
    assert TOKEN not in (tmp_path / "env").read_text()


def test_it_comes_back_to_its_game_and_sends_a_lost_move_again():
    connections = []

    def site(connection):
        connections.append(connection)
        if len(connections) == 1:
            send(connection, "challenge", challenge={"id": "Free0001"})
            assert receive(connection) == {"type": "acceptChallenge", "id": "Free0001"}
            start_game(connection)
        else:
            assert receive(connection) == {"type": "watch", "gameId": "Game0001"}
        send_state(connection, MOVES[:3])
        assert receive(connection)["type"] == "move"
        if len(connections) == 2:
            send_state(connection, MOVES[:4], "timeout")

    assert run_bridge(site, "--games", "1")[0] == 0
    assert len(connections) == 2


def test_it_keeps_within_the_rate_limit():
    def site(connection):
        start_game(connection)
        start = time.monotonic()
        for _ in range(21):
            send(connection, "challenge", challenge={"id": "Many0001"})
        assert all(receive(connection)["type"] == "declineChallenge" for _ in range(21))
        assert time.monotonic() - start > 1
        send_state(connection, [], "abort")

    assert run_bridge(site, "--games", "1")[0] == 0


@pytest.mark.parametrize(
    ("flags", "token", "cause"),
    [
        ([], TOKEN, "refused UTTT_TOKEN"),
        ([], "", "set UTTT_TOKEN"),
        ([], f"{TOKEN}\nmore", "set UTTT_TOKEN"),
        (["--option", "Hash=0"], TOKEN, "refused an option"),
    ],
)
def test_what_cannot_work_ends_it_with_the_cause(flags, token, cause):
    status, log = run_bridge(lambda connection: connection.close(1008, "Invalid API token"), *flags, token=token)
    assert status != 0 and cause in log
