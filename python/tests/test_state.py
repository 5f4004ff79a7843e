import copy
import pickle
import random

import numpy as np
import pytest
from cases import CATAPULT, SOWING, VARIANTS

from dualchess import BLACK, WHITE, Board, IllegalMoveError, MoveBuilder, State, observation

SHUFFLE = "Rc3-c4 Rb6-b5 Rc4-c3 Rb5-b6 "


def plain_planes(board, actions, color):
    """The planes, step by step as the manual lists them."""
    rules, (ranks, files) = board.variant.parameters, board.mass().shape
    own = board.mass() * (1 if color else -1)
    planes = [own == sign * mass for sign in (1, -1) for mass in range(1, rules["max_mass"] + 1)]
    so_far = np.zeros((10, ranks * files))
    for action in actions:
        so_far.flat[action] = 1
    for action in actions[-1:]:
        so_far[9, action % (ranks * files)] = 1
    constants = color == board.turn, board.is_repetition(2), board.halfmove_clock / rules["quiet_limit"]
    planes += [*so_far.reshape(10, ranks, files), *(np.full((ranks, files), value) for value in constants)]
    return np.stack(planes, axis=-1).astype(np.float32)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_state_follows_a_board_and_a_builder(variant):
    choices, board = random.Random(1), Board(variant=variant)
    state, builder = State(board), MoveBuilder(board)
    while not board.is_game_over():
        assert (state.board(), state.turn, state.outcome(), state.reward(WHITE)) == (board, board.turn, None, 0)
        assert state.legal_actions() == np.flatnonzero(builder.mask()).tolist()
        for color in (WHITE, BLACK):
            assert np.allclose(state.observation(color), plain_planes(board, builder.actions, color))
        action = choices.choice(state.legal_actions())
        move = builder.push(action)
        assert state.push(action) == move
        if move is not None:
            board.push(move)
            builder = MoveBuilder(board)
            assert np.allclose(observation(board), plain_planes(board, [], board.turn))
    assert (state.outcome(), state.board().move_stack) == (board.outcome(), board.move_stack)


def test_children_reach_exactly_the_legal_moves():
    def played(state):
        if state.turn == BLACK:
            return {state.board().peek()}
        return set().union(*(played(state.child(action)) for action in state.legal_actions()))

    assert played(State(Board(SOWING))) == set(Board(SOWING).legal_moves)


@pytest.mark.parametrize("duplicate", [State.copy, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_goes_its_own_way(duplicate):
    state = State(Board(CATAPULT))
    *first, last = MoveBuilder.encode(state.board(), "Gb1xc1xc7+d7")
    for action in first:
        state.push(action)
    twin = duplicate(state)
    assert twin == state
    twin.push(last)
    assert (twin.reward(WHITE), twin.reward(BLACK), duplicate(twin).is_game_over()) == (1, -1, True)
    assert (state.actions, state.is_game_over(), repr(state)) == (first, False, f"<State {CATAPULT}, after Gb1xc1xc7>")


def test_a_draw_leaves_no_action_and_the_planes_stay_within_their_bounds():
    assert observation(Board(f"startpos moves {SHUFFLE}"))[..., -2].all()
    assert observation(Board("7a/8/8/8/8/8/8/A7 w 250 200")).max() == 1
    state = State(Board(f"startpos moves {SHUFFLE * 2}"))
    assert (state.legal_actions(), state.mask().any(), state.reward(WHITE)) == ([], False, 0)
    with pytest.raises(IllegalMoveError, match="Draw by repetition"):
        state.push(18)
