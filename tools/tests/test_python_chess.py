import logging

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

from dualchess_tools.python_chess import Board, Move, Referee

CATAPULT = "8/2dd4/8/8/8/8/8/1BF5 w 0 1"


@pytest.fixture(autouse=True)
def no_complaints(caplog):
    """python-chess only logs a line that it cannot understand."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []


@pytest.fixture
def referee():
    with Referee() as referee:
        yield referee


@pytest.fixture
def engine(referee):
    with referee.open_engine() as engine:
        yield engine


@pytest.mark.parametrize(
    ("variant", "limit"),
    [
        ("standard", Limit(nodes=2000)),
        ("small", Limit(white_clock=0.3, black_clock=0.3, remaining_moves=40)),
        ("files=5,ranks=4,home_ranks=1,max_mass=8", Limit(time=0.005)),
    ],
)
def test_a_whole_game(variant, limit):
    with Referee(variant) as referee, referee.open_engine() as engine:
        board = Board(referee)
        while not board.is_game_over():
            move = engine.play(board, limit).move
            assert move in board.legal_moves
            board.push(move)
        assert len(board.move_stack) > 2
        assert board.result() in ("1-0", "0-1", "1/2-1/2")


def test_pondering_on_the_right_move_and_on_a_wrong_one(referee, engine, caplog):
    caplog.set_level(logging.DEBUG, "chess.engine")
    board = Board(referee)
    for expected in (True, False, True):
        played = engine.play(board, Limit(depth=4), ponder=True)
        board.push(played.move)
        board.push(next(move for move in board.legal_moves if (move == played.ponder) == expected))
    assert engine.play(board, Limit(depth=4), ponder=True).move in board.legal_moves
    assert (caplog.text.count("<< ponderhit"), caplog.text.count("<< stop")) == (2, 1)


def test_analysis_has_scores_and_whole_lines(referee, engine):
    board = Board(referee)
    infos = engine.analyse(board, Limit(depth=4), multipv=3)
    assert len({info["pv"][0] for info in infos}) == 3
    for info in infos:
        assert info["depth"] == 4
        assert info["score"].white().score() is not None
        assert len(info["pv"]) > 1


def test_a_win_is_a_mate_score(referee, engine):
    board = Board(referee, CATAPULT)
    info = engine.analyse(board, Limit(depth=3))
    assert info["score"].white() == Mate(1)
    board.push(info["pv"][0])
    assert board.result() == "1-0"
    assert engine.play(board, Limit(depth=3)).move is None


def test_infinite_analysis_keeps_to_its_root_moves(referee, engine):
    roots = [Move("Ra3a4"), Move("Rg1h1")]
    with engine.analysis(Board(referee), root_moves=roots) as analysis:
        next(info for info in analysis if info.get("depth", 0) >= 3)
    assert analysis.wait().move in roots


def test_moves_are_read_in_any_spelling_and_can_be_taken_back(referee):
    board = Board(referee, CATAPULT)
    move = board.parse_uci("gb1xc1xc7+d7")
    assert (move.uci(), board.san(move)) == ("Gb1xc1xc7md7", "Gb1xc1xc7+d7")
    board.push(move)
    assert (board.fen(), board.turn) == ("8/3F4/8/8/8/8/8/8 b 0 1", chess.BLACK)
    assert (board.root().fen(), board.copy(stack=False).move_stack) == (CATAPULT, [])
    assert (board.pop(), board.fen(), board.result()) == (move, CATAPULT, "*")


def test_repetition_is_seen(referee):
    board = Board(referee)
    for move in ["Ra3a4", "Rb6b5", "Ra4a3", "Rb5b6"] * 2:
        assert not board.is_game_over()
        board.push_uci(move)
    assert (board.result(), board.status()["reason"]) == ("1/2-1/2", "repetition")


def test_bad_input_raises_and_the_referee_lives_on(referee):
    with pytest.raises(ValueError, match="rank"):
        Board(referee, "8/8/8 w")
    with pytest.raises(ValueError, match="line break"):
        Board(referee, "startpos\nquit")
    with pytest.raises(chess.IllegalMoveError, match="reserve"):
        Board(referee).push_uci("Ra3a5")
    with pytest.raises(ValueError, match="home_ranks"):
        Referee("ranks=5")
    assert Move("Ra3a4") in Board(referee).legal_moves


def test_chess_moves_still_match():
    assert chess.engine.UCI_REGEX.match("e7e8q")
    assert not chess.engine.UCI_REGEX.match("nodes")
