import copy
import subprocess
import sys

import numpy as np
import pytest
from cases import CATAPULT, ODD_VARIANT, SOWING, VARIANTS, WON, random_game, reference_moves
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state as check_state

from dualchess import Board, FenError, IllegalMoveError, MoveBuilder
from dualchess.pettingzoo import env, raw_env


# After the last move no action is left.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("variant", VARIANTS)
def test_pettingzoos_own_tests(variant):
    for make in (env, raw_env):
        api_test(make(variant=variant))
        seed_test(lambda make=make: make(variant=variant))
    # It ignores the masks, which only the wrapped environment allows.
    check_state(env(variant=variant), num_cycles=50)
    render_test(lambda **how: env(variant=variant, **how))


def reachable(builder):
    """The move at the end of every path that the masks allow."""
    allowed = np.flatnonzero(builder.mask())
    assert len(allowed) > 0, f"{builder} is a dead end"
    for action in allowed:
        branch = builder.copy()
        move = branch.push(action)
        assert move is None or not branch.mask().any()
        yield from reachable(branch) if move is None else [move]


def test_the_masks_reach_exactly_the_legal_moves_and_each_encoding_reaches_its_own():
    boards = [board for board, _ in reference_moves()]
    boards += [random_game(seed, ODD_VARIANT, plies) for seed in range(5) for plies in (8, 16, 24)]
    operations = set()
    for board in filter(lambda board: board.legal_moves, boards):
        assert set(reachable(MoveBuilder(board))) == set(board.legal_moves)
        for move in board.legal_moves:
            builder = MoveBuilder(board)
            *unfinished, last = map(builder.push, MoveBuilder.encode(board, move))
            assert (any(unfinished), last) == (False, move)
            operations.add(move.operation)
    assert operations == set("RGBTSN")


def test_the_environment_reaches_exactly_the_legal_moves():
    def played(game):
        if game.board.move_stack:
            return {game.board.peek()}
        moves = set()
        for action in np.flatnonzero(game.last()[0]["action_mask"]):
            branch = copy.deepcopy(game)
            branch.step(action)
            moves |= played(branch)
        return moves

    assert played(raw_env(fen=SOWING)) == set(Board(SOWING).legal_moves)


def test_actions_are_numbered_as_the_manual_says():
    assert MoveBuilder.action_count() == 9 * 64 + 4 + 1
    assert MoveBuilder.encode(Board(CATAPULT), "Gb1xc1xc7") == [64 + 1, 8 * 64 + 2, 8 * 64 + 50, 580]
    assert MoveBuilder.encode(Board("7a/8/8/8/8/8/8/DF6 w"), "Na2=3") == [5 * 64 + 8, 9 * 64 + 2]


def test_an_agent_keeps_the_turn_sees_its_move_so_far_and_is_rewarded():
    game = env()
    game.reset(options={"fen": CATAPULT})
    *first, last = MoveBuilder.encode(Board(CATAPULT), "Gb1xc1xc7+d7")
    for action in first:
        game.step(action)
    own, other = game.last()[0], game.observe("player_1")
    assert game.agent_selection == "player_0"
    towers = [[0, 1, 1], [0, 2, 5], [6, 2, 18], [6, 3, 18]]
    so_far = [[0, 1, 31], [0, 2, 38], [6, 2, 38], [6, 2, 39]]
    assert np.argwhere(own["observation"][..., :40]).tolist() == sorted(towers + so_far)
    assert (other["observation"][..., :15] == own["observation"][..., 15:30]).all()
    assert (own["observation"][0, 0, 40], other["observation"][0, 0, 40], other["action_mask"].any()) == (1, 0, False)
    assert (game.state() == own["observation"]).all()
    assert (game.unwrapped.snapshot().observation() == own["observation"]).all()
    twin = copy.deepcopy(game.unwrapped)
    for one in (game, twin):
        one.step(last)
        assert (one.rewards, all(one.terminations.values())) == ({"player_0": 1, "player_1": -1}, True)


def test_bad_input():
    with pytest.raises(IllegalMoveError, match="action 1 is not allowed"):
        raw_env().step(1)
    with pytest.raises(FenError, match="over before it begins"):
        env(fen=WON)
    game = env()
    game.reset()
    game.step(1)
    assert game.rewards == {"player_0": -1, "player_1": 0}


def test_pettingzoo_is_imported_only_when_it_is_used():
    code = "import sys, dualchess; assert 'pettingzoo' not in sys.modules; dualchess.pettingzoo.env(variant='tiny')"
    subprocess.run([sys.executable, "-c", code], check=True)
