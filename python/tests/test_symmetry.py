import random

import numpy as np
import pytest
from cases import ODD_VARIANT, SAMPLES, VARIANTS, random_game, reference_moves

import dualchess
from dualchess import Board, State, Symmetry, Variant, observation


def boards():
    played = [random_game(seed, variant, plies) for variant in VARIANTS for seed, plies in enumerate((7, 20, 10_000))]
    return played + [board for board, _ in reference_moves()]


def test_each_symmetry_does_what_its_name_says():
    board = Board("3a/4/4/1B2 w", "tiny")
    cells = {s.name: next(c for c, t in board.transform(s).tower_map().items() if t.color) for s in Symmetry}
    assert cells == {
        "IDENTITY": "b1",
        "FLIP_HORIZONTAL": "c1",
        "FLIP_VERTICAL": "b4",
        "ROTATE_180": "c4",
        "FLIP_DIAGONAL": "a2",
        "ROTATE_90": "a3",
        "ROTATE_270": "d2",
        "FLIP_ANTI_DIAGONAL": "d3",
    }
    assert (board.swap_colours().fen(), board.mirror().fen()) == ("3A/4/4/1b2 b 0 1", "1b2/4/4/3A b 0 1")
    board.apply_mirror()
    board.apply_transform(dualchess.flip_vertical)
    assert board.fen() == "3A/4/4/1b2 b 0 1"


def test_an_oblong_board_has_four():
    assert (Variant().symmetries, Variant(ODD_VARIANT).symmetries) == (list(Symmetry), list(Symmetry)[:4])
    board = Board(variant=ODD_VARIANT)
    for refused in (
        lambda: board.transform(Symmetry.ROTATE_90),
        lambda: board.legal_moves[0].transform(-1),
        lambda: Symmetry.ROTATE_90.planes(board.mass()),
        lambda: Symmetry.ROTATE_90.actions(ODD_VARIANT),
        lambda: Symmetry.IDENTITY.policy(np.zeros(1000), ODD_VARIANT),
    ):
        with pytest.raises(dualchess.Error):
            refused()


def after(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


def test_the_image_of_a_game_has_the_images_of_its_moves():
    for board in boards():
        moves = list(board.legal_moves)
        for symmetry in board.variant.symmetries:
            image = board.transform(symmetry)
            assert (image.mass() == symmetry.planes(board.mass())).all()
            assert (image.outcome(), image.transform(symmetry.inverse).move_stack) == (
                board.outcome(),
                board.move_stack,
            )
            assert {move.transform(symmetry) for move in moves} == set(image.legal_moves)
            for move in moves[::11]:
                assert after(image, move.transform(symmetry)) == after(board, move).transform(symmetry)


def test_the_swap_of_colours_changes_no_move_and_nothing_that_the_mover_sees():
    for board in boards():
        image = board.swap_colours()
        assert (image.mass() == -board.mass()).all()
        assert (image.turn, image.swap_colours()) == (not board.turn, board)
        assert image.result() == {"1-0": "0-1", "0-1": "1-0"}.get(board.result(), board.result())
        assert set(image.legal_moves) == {move.swap_colours() for move in board.legal_moves} == set(board.legal_moves)
        assert (observation(image) == observation(board)).all()


@pytest.mark.parametrize("variant", VARIANTS)
def test_actions_masks_and_planes_have_their_images_throughout_a_game(variant):
    for symmetry in Variant(variant).symmetries:
        choices, actions, board = random.Random(symmetry), symmetry.actions(variant), Board(variant=variant)
        state, image = State(board), State(board.transform(symmetry))
        while not state.is_game_over():
            assert (image.mask() == symmetry.policy(state.mask(), variant)).all()
            assert (image.observation() == symmetry.planes(state.observation())).all()
            action = choices.choice(state.legal_actions())
            move = state.push(action)
            assert image.push(actions[action]) == (move and move.transform(symmetry))
        assert image.outcome() == state.outcome()


def test_samples_are_multiplied():
    samples = dualchess.data.load(SAMPLES / "games-1.dcg")
    for symmetry in samples.variant.symmetries:
        images = samples.transform(symmetry).swap_colours()
        for row in range(0, len(samples), 5):
            assert images.board(row) == samples.board(row).transform(symmetry).swap_colours()
            assert images.move(row) == samples.move(row).transform(symmetry)
