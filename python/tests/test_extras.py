import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import evaluate_bots, mcts
from pettingzoo.test import api_test, render_test, seed_test
from support import RULES

from ninefold import SQUARES, Engine
from ninefold.openspiel import Bot
from ninefold.pettingzoo import env

GAME = pyspiel.load_game("ultimate_tic_tac_toe")


def test_the_bot_has_a_legal_action_in_every_state():
    bot, choose = Bot(Engine(hash=1), nodes=10), random.Random(0).choice
    for _ in range(20):
        state = GAME.new_initial_state()
        while not state.is_terminal():
            action = bot.step(state)
            assert action in state.legal_actions()
            state.apply_action(choose([action, choose(state.legal_actions())]))
        assert bot.step(state) == pyspiel.INVALID_ACTION


def test_the_bot_beats_a_small_mcts_as_o_in_the_python_harness():
    generator = np.random.RandomState(0)
    rival = mcts.MCTSBot(
        GAME, 2, 5, mcts.RandomRolloutEvaluator(1, generator), random_state=generator
    )
    bots = [rival, Bot(Engine(hash=4), nodes=3000)]
    assert evaluate_bots.evaluate_bots(GAME.new_initial_state(), bots, generator) == [-1, 1]


def test_the_bot_refuses_another_game():
    with pytest.raises(ValueError, match="not tic_tac_toe"):
        Bot(Engine(hash=1)).step(pyspiel.load_game("tic_tac_toe").new_initial_state())


@pytest.mark.parametrize("rules", RULES)
def test_the_environment_passes_pettingzoos_tests(rules):
    api_test(env(rules), num_cycles=100)
    seed_test(lambda: env(rules))
    render_test(lambda render_mode: env(rules, render_mode))


def test_each_agent_sees_its_own_side_first():
    game = env()
    game.reset()
    game.step(SQUARES.index("b9"))
    x, o = game.observe("player_0"), game.observe("player_1")
    assert x["observation"][0, 1].tolist() == [1, 0, 0, 0, 0]
    assert o["observation"][0, 1].tolist() == [0, 1, 0, 0, 0]
    assert (x["action_mask"].sum(), o["action_mask"].sum()) == (0, 9)


def test_the_rewards_follow_the_outcome():
    game, choose, outcomes = env("classic"), random.Random(0).choice, set()
    for _ in range(30):
        game.reset()
        rewards = {}
        for agent in game.agent_iter():
            seen, rewards[agent], terminated, _, _ = game.last()
            game.step(None if terminated else choose(np.flatnonzero(seen["action_mask"])))
        outcomes.add(outcome := game.unwrapped.position.outcome())
        for_x = {"x": 1, "draw": 0, "o": -1}[outcome]
        assert rewards == {"player_0": for_x, "player_1": -for_x}
    assert len(outcomes) == 3


def test_an_illegal_move_loses():
    game = env()
    game.reset()
    game.step(40)
    game.step(40)
    assert game.rewards["player_1"] == -1
    assert all(game.terminations.values())
