import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from cases import CATAPULT, VARIANTS, WON
from gymnasium.utils.env_checker import check_env

from dualchess import BLACK, WHITE, Board, Engine, FenError, IllegalMoveError, Limit, MoveBuilder, observation
from dualchess.gymnasium import env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", VARIANTS)
def test_gymnasiums_own_checks(variant):
    check_env(env(variant=variant, opponent=2))


def play(game, seed, choose=None):
    """The rewards of one game, by random actions unless `choose` gives the moves."""
    choices, rewards = np.random.default_rng(seed), []
    planes, info = game.reset(seed=seed)
    while True:
        assert game.board.turn == game.color
        assert (info["action_mask"] == game.action_masks()).all()
        if choose is None:
            actions = [choices.choice(np.flatnonzero(game.action_masks()))]
        else:
            assert (planes == observation(game.board)).all()
            actions = MoveBuilder.encode(game.board, choose(game.board))
        for action in actions:
            planes, reward, terminated, truncated, info = game.step(action)
            assert (planes in game.observation_space, truncated, info["illegal_action"]) == (True, False, False)
            rewards.append(reward)
        if terminated:
            assert (game.board.is_game_over(), game.action_masks().any(), any(rewards[:-1])) == (True, False, False)
            return rewards


def test_the_stronger_side_is_rewarded_with_either_colour():
    engine = Engine()
    for color in (WHITE, BLACK):
        assert play(env("small", 6, color=color), 1)[-1] == -1
        game = env("small", 0, color=color)
        assert play(game, 1, lambda board: engine.play(board, Limit(nodes=2000)).move)[-1] == 1
        assert game.board.outcome().winner == color


@pytest.mark.parametrize("opponent", [0, 1, 10])
def test_the_seed_decides_the_game(opponent):
    game, games = env("tiny", opponent, random_plies=2), []
    for seed in (0, 1, 2, 3, 0):
        play(game, seed)
        games.append((game.color, *game.board.move_stack))
    assert (games[0], len(set(games)), {color for color, *_ in games}) == (games[-1], 4, {WHITE, BLACK})


def test_a_level_varies_its_play_from_game_to_game():
    game = env("small", 1, color=BLACK)
    game.reset(seed=1)
    assert len({game.reset()[0].tobytes() for _ in range(10)}) > 1


def test_a_function_is_an_opponent_and_a_draw_gives_nothing():
    def shuffle(board):
        return next(move for move in ("Rc3-c4", "Rc4-c3", "Rb6-b5", "Rb5-b6") if board.is_legal(move))

    game = env(opponent=shuffle)
    assert (any(play(game, 0, shuffle)), game.board.outcome().termination) == (False, "repetition")


def test_an_action_outside_the_mask_loses():
    game = env()
    for action in (1, -1, 10**6):
        game.reset(seed=1)
        _, reward, terminated, _, info = game.step(action)
        assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
        with pytest.raises(gymnasium.error.ResetNeeded):
            game.step(action)


def test_bad_input():
    for name, value in [("opponent", 11), ("opponent", "3"), ("color", "black"), ("random_plies", -1)]:
        with pytest.raises(ValueError, match=name):
            env(**{name: value})
    with pytest.raises(FenError, match="over before it begins"):
        env().reset(options={"fen": WON})
    with pytest.raises(FenError, match="before the agent's first turn"):
        env(opponent=lambda _: "Gb1xc1xc7+d7", color=BLACK, fen=CATAPULT).reset()
    with pytest.raises(IllegalMoveError):
        env(opponent=lambda _: "Ra1-a8", color=BLACK).reset()


def test_a_copy_plays_on_by_itself():
    game = env(color=WHITE)
    game.reset(seed=1)
    first, last = MoveBuilder.encode(Board(), "Rc3-c4")
    game.step(first)
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        twin.step(last)
        assert (len(twin.board.move_stack), game.snapshot().actions) == (2, [first])
    game.step(last)
    assert game.board == twin.board


def test_it_is_made_by_name_in_other_processes():
    games = gymnasium.make_vec("dualchess.gymnasium:DualChess-v0", 2, "async", variant="tiny")
    try:
        _, info = games.reset(seed=1)
        for _ in range(30):
            *_, info = games.step(info["action_mask"].argmax(axis=1))
            assert not info["illegal_action"].any()
    finally:
        games.close()


def test_gymnasium_is_imported_only_when_it_is_used_and_needs_no_pettingzoo():
    code = "assert 'gymnasium' not in sys.modules; dualchess.gymnasium.env(); assert 'pettingzoo' not in sys.modules"
    subprocess.run([sys.executable, "-c", f"import sys, dualchess; {code}"], check=True)
