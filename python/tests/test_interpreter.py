"""Threads, signals, forks and memory. Each case has an interpreter of its own, in case it hangs."""

import subprocess
import sys
import textwrap

import pytest

PRELUDE = """
import os, signal, sys, threading, time
from ninefold import Engine, Position, solve

signal.signal(signal.SIGINT, signal.default_int_handler)
FOR_EVER = 10**15

def in_thread(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread

def search_in_thread(engine):
    start = time.process_time()
    thread = in_thread(lambda: engine.search(Position(), nodes=FOR_EVER))
    while time.process_time() < start + 0.1:
        time.sleep(0.02)
    return thread

def is_interrupted(work):
    try:
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        work()
    except KeyboardInterrupt:
        return True
"""

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on memory")


def run(script):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert result.returncode == 0, result.stderr
    assert "Traceback" not in result.stderr


@needs_unix
def test_ctrl_c_ends_a_search_and_leaves_the_engine_fit():
    run("""
        for options in {}, {"threads": 2}, {"search": "minimax"}:
            engine = Engine(hash=4, **options)
            assert is_interrupted(lambda: engine.search(Position(), movetime=FOR_EVER))
            assert engine.search(Position(), nodes=100).best
    """)


@needs_unix
def test_ctrl_c_ends_the_solver_and_its_threads():
    run("""
        # The timer that sends the signal is a Python thread, so the GIL must be free too.
        assert is_interrupted(lambda: solve(Position(), hash=4, threads=2))
        while True:
            before = time.process_time()
            time.sleep(0.2)
            if time.process_time() < before + 0.01:
                break
    """)


@needs_unix
def test_ctrl_c_ends_a_batch_and_a_wait_for_the_engine():
    run("""
        import itertools
        engine = Engine(hash=4)
        assert is_interrupted(lambda: engine.evaluate(itertools.repeat(Position())))
        search_in_thread(engine)
        assert is_interrupted(lambda: engine.search(Position(), nodes=1))
    """)


def test_python_runs_during_a_search_and_can_stop_it():
    run("""
        engine, position, found = Engine(hash=4), Position(), []
        thread = in_thread(lambda: found.append(engine.search(position, nodes=FOR_EVER)))
        while thread.is_alive():
            thread.join(0.1)
            engine.stop()
        assert found[0].best
        assert engine.search(position, nodes=20_000).nodes == 20_000
    """)


def test_threads_take_turns_at_one_engine():
    run("""
        from concurrent.futures import ThreadPoolExecutor
        engine = Engine(hash=4)
        def work(nodes):
            engine.new_game()
            engine.evaluate([Position()] * 50)
            return engine.search(Position(), nodes=nodes).nodes
        limits = [100, 11_000] * 8
        assert list(ThreadPoolExecutor(4).map(work, limits)) == limits
    """)


@needs_unix
def test_a_signal_handler_can_stop_a_search_but_not_start_one():
    run("""
        engine = Engine(hash=4)
        def handle(*_):
            try:
                engine.new_game()
            except RuntimeError:
                engine.stop()
        signal.signal(signal.SIGALRM, handle)
        signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
        assert engine.search(Position(), nodes=FOR_EVER).best
        signal.setitimer(signal.ITIMER_REAL, 0)
    """)


@needs_unix
def test_engines_work_in_a_child_forked_in_mid_search():
    run("""
        busy, idle, unused = (Engine(hash=4, threads=2) for _ in range(3))
        search_in_thread(busy)
        if os.fork() == 0:
            signal.alarm(150)
            del unused
            for engine in busy, idle:
                assert engine.search(Position(), nodes=20_000).nodes >= 20_000
            sys.exit()
        assert os.wait()[1] == 0
    """)


def test_the_interpreter_exits_in_mid_search():
    run("""
        search_in_thread(Engine(hash=4, threads=2))
        engine = Engine(hash=4)
        in_thread(lambda: [engine.search(Position(), nodes=100) for _ in range(FOR_EVER)])
        time.sleep(0.1)
    """)


@needs_linux
def test_what_does_not_fit_in_memory_is_an_exception():
    run("""
        import pytest, resource
        from ninefold._native import Games
        with pytest.raises(MemoryError, match="part of the games"):
            Games.check_room(2**60)
        resource.setrlimit(resource.RLIMIT_AS, (32 << 30, 32 << 30))
        with pytest.raises(MemoryError, match="65536 MiB"):
            Engine(hash=65536)
        assert Engine(hash=1).search(Position(), nodes=10).best
    """)
