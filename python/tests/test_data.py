import numpy as np
import pytest
from cases import SAMPLES, random_game

from dualchess import DataError, data
from dualchess.engine import Cp, Mate
from dualchess.pgn import Game, read_games


def test_self_play_data_is_what_its_pgn_says():
    samples, row = data.load(SAMPLES / "games-1.dcg"), 0
    for number, game in enumerate(read_games(SAMPLES / "games-1.pgn")):
        white_result = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[game.headers["Result"]]
        for node in game.mainline():
            if node.note is None:
                continue
            board = node.parent.board()
            score = Mate(samples.mate[row]) if np.isnan(samples.score[row]) else Cp(samples.score[row])
            assert (samples.board(row), samples.game[row], score) == (board, number, node.note.score)
            assert samples.result[row] == (white_result if board.turn else 1 - white_result)
            assert samples.move(row) == node.move or "random" in node.comment
            row += 1
    assert len(samples) == row > 20
    assert samples.mass.shape == (row, samples.variant.ranks, samples.variant.files)


def test_variants_are_not_mixed(tmp_path):
    boards = {variant: random_game(1, variant) for variant in ("tiny", "small")}
    for variant, board in boards.items():
        (tmp_path / f"{variant}.pgn").write_text(str(Game.from_board(board)))
    with pytest.raises(DataError, match="choose one with variant="):
        data.load(tmp_path)
    samples = data.load(tmp_path, variant="tiny")
    assert [samples.move(row) for row in range(len(samples))] == boards["tiny"].move_stack
    assert np.isnan(samples.score).all()
    assert data.load(tmp_path, variant="full").mass.shape == (0, 8, 8)


def test_a_missing_or_damaged_file_is_named(tmp_path):
    damaged = bytearray((SAMPLES / "games-1.dcg").read_bytes())
    damaged[40] ^= 1
    (tmp_path / "damaged.dcg").write_bytes(damaged)
    for name in ("damaged.dcg", "missing.dcg"):
        with pytest.raises(DataError, match=name):
            data.load(tmp_path / name)


def test_pgn_in_a_named_encoding(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes((SAMPLES / "games-1.pgn").read_text().replace('[Site "', '[Site "Łódź').encode("cp1250"))
    assert len(data.load(path, encoding="cp1250")) == len(data.load(SAMPLES / "games-1.pgn"))
    with pytest.raises(DataError, match="encoding='windows-1252'"):
        data.load(path)
