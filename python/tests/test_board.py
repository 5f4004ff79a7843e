import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from cases import CATAPULT, ODD_VARIANT, REPOSITORY, SOWING, VARIANTS, WIDE, WON, random_game, reference_moves

import dualchess
from dualchess import BLACK, WHITE, Board, FenError, IllegalMoveError, Tower, Variant, VariantError


def test_moves_and_their_results_are_those_of_the_reference():
    cases = list(reference_moves())
    assert len(cases) > 20
    for board, expected in cases:
        found, before = {}, board.fen()
        for move in board.legal_moves:
            board.push(move)
            found[move.san()] = board.fen()
            assert board.pop() == move == board.parse_uci(move.uci())
        assert (found, board.fen()) == (expected, before)


def test_perft():
    assert [Board().perft(depth) for depth in range(4)] == [1, 41, 1681, 75645]
    assert Board(variant="tiny").perft(4) == 35163


def test_legal_moves_are_counted_indexed_and_listed_alike_across_batches():
    moves = Board(WIDE).legal_moves
    listed = list(moves)
    assert len(moves) == moves.count() == len(listed) == len(set(listed)) == 7375
    assert [moves[index] for index in (0, 4095, 4096, -1)] == [listed[index] for index in (0, 4095, 4096, -1)]
    for index in (7375, -7376):
        with pytest.raises(IndexError):
            moves[index]
    assert repr(moves).endswith("and 7363 more>")


def test_legal_moves_stay_those_of_their_position():
    board = Board()
    moves = board.legal_moves
    board.push("Rc3-c4")
    assert (board.ply(), board.root().ply(), Board("7a/8/8/8/8/8/8/A7 w 0 3").ply()) == (1, 0, 4)
    assert ["Rc3c4" in moves, "Rc3c4" in board.legal_moves, None in moves] == [True, False, False]
    assert moves
    assert not Board(WON).legal_moves


def test_a_move_tells_its_parts():
    board = Board(SOWING)
    move = board.parse_move("tc3d3xd4me4")
    assert (move.operation, move.origin, move.target, move.cells) == ("T", "c3", "e4", ["c3", "d3", "d4", "e4"])
    assert (str(move), move.uci()) == ("Tc3-d3xd4+e4", "Tc3d3xd4me4")
    assert [board.is_capture(move), board.is_capture("Rc3-c4")] == [True, False]
    assert board.variation_san([move, "Rh8h7"]) == "1. Tc3-d3xd4+e4 Rh8-h7"


def test_each_way_to_end():
    shuffle = "Rc3-c4 Rb6-b5 Rc4-c3 Rb5-b6 "
    repeated, quiet = Board(f"startpos moves {shuffle * 2}"), Board("7a/8/8/8/8/8/8/A7 w 100 80")
    assert [(board.outcome().termination, board.outcome().winner, board.result()) for board in (repeated, quiet)] == [
        ("repetition", None, "1/2-1/2"),
        ("quiet_limit", None, "1/2-1/2"),
    ]
    assert (Board(WON).outcome().winner, Board(WON).result(), Board().result()) == (WHITE, "1-0", "*")
    assert [repeated.is_repetition(count) for count in (2, 3, 4)] == [True, True, False]
    repeated.pop()
    assert not repeated.is_game_over()


def test_setting_up():
    board = Board("startpos moves Rc3-c4")
    board.set_tower_at("e5", Tower(12, BLACK))
    board.set_tower_at("a1", None)
    board.turn = WHITE
    assert board.fen() == "1a1a1a1a/a1a1a1a1/1a1a1a1a/4l3/2A5/A3A1A1/1A1A1A1A/2A1A1A1 w 1 1"
    assert (board.tower_at("e5"), board.tower_at("a1"), board.move_stack) == (Tower(12, BLACK), None, [])
    assert Board(CATAPULT).tower_map() == {
        "b1": Tower(2, WHITE),
        "c1": Tower(6, WHITE),
        "c7": Tower(4, BLACK),
        "d7": Tower(4, BLACK),
    }
    board.reset()
    assert board == Board()


def test_arrays_are_indexed_by_rank_and_file():
    board = Board("3c/4/1A2/B3 w", "tiny")
    assert board.mass().tolist() == [[2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, -3]]
    assert board.balance().tolist() == [[0, 2, 1, -1], [2, 1, 0, -1], [1, 0, -1, -1], [-1, -1, -1, 0]]
    oblong = random_game(1, ODD_VARIANT, 9)
    assert oblong.mass().shape == oblong.balance().shape == (7, 5)
    counters = {"halfmove_clock": oblong.halfmove_clock, "fullmove_number": oblong.fullmove_number}
    assert Board.from_mass(oblong.mass().astype(np.int64), oblong.turn, ODD_VARIANT, **counters) == oblong


@pytest.mark.parametrize("variant", VARIANTS)
def test_copies_and_pickles_keep_the_game(variant):
    board = random_game(2, variant)
    for duplicate in (Board.copy, copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))):
        twin = duplicate(board)
        assert (twin, twin.move_stack, twin.outcome()) == (board, board.move_stack, board.outcome())
        twin.pop()
        assert twin != board
    values = [board.peek(), board.variant, board.outcome(), Tower(3, BLACK)]
    assert pickle.loads(pickle.dumps(values)) == values
    assert eval(repr(board)) == board


def test_a_variant_is_a_name_pairs_or_a_file(tmp_path):
    path = tmp_path / "six.toml"
    path.write_text("files = 6\nranks = 6\nhome_ranks = 2\n")
    assert Variant(path) == Variant("files=6,ranks=6,home_ranks=2") == Variant("small") != Variant()
    assert (Variant(path).parameters["home_ranks"], Variant(path).cells[5:7]) == (2, ["f1", "a2"])


def test_the_picture_is_svg_and_its_caption_stays_text():
    board = Board(CATAPULT)
    assert "White to move" in ElementTree.fromstring(board._repr_svg_()).itertext()
    drawn = board.svg(["Gb1xc1xc7+d7"], caption="<script>&")
    assert "<script>&" in ElementTree.fromstring(drawn).itertext()
    assert drawn != board.svg(caption="<script>&")


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: Board("8/8 w"), FenError, "2 ranks"),
        (lambda: Board("startpos moves Rc3-c5"), IllegalMoveError, "move 1 of the list"),
        (lambda: Board(SOWING).push("Rc3-h4"), IllegalMoveError, "needs reserve 6, has 4"),
        (lambda: Board().push(Board(CATAPULT).parse_move("Gb1xc1")), IllegalMoveError, "Gb1xc1"),
        (lambda: Board().push(5), TypeError, "Move or a str"),
        (lambda: Board().svg("Rc3-c4"), TypeError, "a list of moves"),
        (lambda: Board().pop(), IndexError, "no move"),
        (lambda: Board().perft(-1), dualchess.Error, "depth is -1"),
        (lambda: Board(variant="tiny").tower_at("e1"), dualchess.Error, "'e1' is not a cell"),
        (lambda: Board().set_tower_at("a1", Tower(16, WHITE)), FenError, "16"),
        (lambda: Board().set_tower_at("a1", Tower(0, WHITE)), FenError, "mass"),
        (lambda: Board.from_mass([[1]]), FenError, "8 ranks of 8"),
        (lambda: Board.from_mass([[-128] * 8] * 8), FenError, "128"),
        (lambda: Board.from_mass([[0] * 8] * 8), FenError, "no tower"),
        (lambda: Variant("ranks=5"), VariantError, "home_ranks is 3"),
    ],
)
def test_bad_input_raises_the_engines_message(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_damaged_texts_are_read_or_refused_but_never_panic():
    choices, refused = random.Random(1), 0
    for _ in range(3000):
        text = list(f"{SOWING} moves Tc3-d3xd4+e4 Rh8h7")
        for _ in range(choices.randint(1, 3)):
            text[choices.randrange(len(text))] = choices.choice([*"aO019/ +-xm=éN\0", "", "9" * 30])
        try:
            board = Board("".join(text))
        except dualchess.Error:
            refused += 1
        else:
            assert Board(board.fen()) == board
    assert 1000 < refused < 3000


def test_moves_of_other_boards_are_played_only_where_they_are_legal():
    boards = [random_game(seed, variant, 12) for seed in range(4) for variant in VARIANTS]
    moves = [move for board in boards for move in board.legal_moves]
    for board in boards:
        legal = set(board.legal_moves)
        assert [move for move in moves if board.is_legal(move) != (move in legal)] == []


def test_the_package_is_an_installed_one_of_the_programs_version():
    assert not dualchess.__file__.startswith(str(REPOSITORY / "python/dualchess"))
    assert f'\nversion = "{dualchess.__version__}"\n' in (REPOSITORY / "Cargo.toml").read_text()
