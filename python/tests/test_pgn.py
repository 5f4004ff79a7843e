import gc
import gzip
import io
import pickle
import weakref

import pytest
from cases import CATAPULT, SAMPLES, VARIANTS, WON, random_game

from dualchess import Board, Error, IllegalMoveError, PgnError
from dualchess.engine import Cp
from dualchess.pgn import Game, Note, read_game, read_games, read_headers, scan_headers, skip_game

MOVES = (
    "{A start} 1. Ra3-a4 {book} 1... Rb6-b5 {-0.12/9 0.250s} 2. Ra4-a5?! $15 {too far} "
    "({Better} 2. Rc3-b3 Rb5-b4 (2... Rh6-h5) 3. -- Rb4-a4) (2. Rc3-c4) (2. -- Rb5-a5) *"
)
NAMED = '[White "Алёхин Александр"]\n[Black "Ботвинник Михаил"]\n\n1. Ra3-a4 {Хороший первый ход} *\n'


def parsed(text):
    return read_game(io.StringIO(text))


def movetext(game):
    return " ".join(str(game).split("\n\n")[1].split())


def test_a_tree_is_read_and_written_whole():
    game = parsed(MOVES)
    _, second, third = game.mainline()
    assert (game.comment, second.note) == ("A start", Note(Cp(-12), 9, 0.25))
    assert (third.nags, third.comment, third.is_end()) == ({6, 15}, "too far", True)
    assert [node.san() for node in second.variations] == ["Ra4-a5", "Rc3-b3", "Rc3-c4"]
    assert second.variations[1].starting_comments == ["Better"]
    assert second.variations[1].end().board().move_stack[-1].san() == "Rb5-b4"
    assert movetext(game) == MOVES


def test_a_tree_is_built_and_reordered():
    game = Game(Board(CATAPULT))
    game.headers["White"] = 'a "quote"\n[Black "x"]'
    game.add_line(["Rb1-a1", "Rc7-c8"]).comment = "slow }"
    game.add_main_variation("Gb1xc1xc7+d7", nags=[3]).note = Note(depth=2)
    again = parsed(str(game))
    assert movetext(again) == "1. Gb1xc1xc7+d7!! {?/2} (1. Rb1-a1 Rc7-c8 {slow )}) *"
    assert (again.board(), again.headers["Black"]) == (Board(CATAPULT), "?")
    with pytest.raises(IllegalMoveError):
        game.add_line(["Rb1-b2", "Rb2-b3"])
    assert len(game.variations) == 2


def test_a_promoted_variation_stays_readable():
    game = parsed(MOVES)
    fork = game.next().next()
    fork.promote_to_main(fork.variations[1])
    assert [move.san() for move in parsed(str(game)).mainline_moves()][2:] == ["Rc3-b3", "Rb5-b4"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_played_game_comes_back(variant):
    board = random_game(3, variant)
    game = parsed(str(Game.from_board(board)))
    assert (game.end().board(), game.mainline_moves()) == (board, board.move_stack)
    assert game.headers["Result"] == board.result()


def test_a_long_game_is_written_and_pickled():
    game = Game()
    game.add_line(["Rc3-c4", "Rb6-b5", "Rc4-c3", "Rb5-b6"] * 2000)
    assert len(pickle.loads(pickle.dumps(game)).mainline_moves()) == 8000


def test_every_tag_move_and_note_of_a_self_play_file_is_kept():
    def words(text):
        return sorted(word for word in text.split() if not word.endswith("..."))

    path = SAMPLES / "games-1.pgn"
    assert words("\n".join(map(str, read_games(path)))) == words(path.read_text())


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("utf-8", None), ("utf-8-sig", None), ("utf-16", None)]
    + [(name, name) for name in ("cp1251", "koi8_r", "utf-8-sig", "utf-16", "utf_16_be", "mac_cyrillic", "iso8859_5")],
)
def test_paths_and_open_files_in_usual_encodings(tmp_path, encoding, named):
    path, packed = tmp_path / "games.pgn", tmp_path / "games.pgn.gz"
    path.write_bytes((NAMED * 2).replace("\n", "\r\n").encode(encoding))
    packed.write_bytes(gzip.compress(path.read_bytes()))
    with path.open(encoding=encoding) as text, gzip.open(packed) as binary:
        for source, name in [(path, named), (str(path), named), (text, None), (binary, named)]:
            assert [game.headers["Black"] for game in read_games(source, encoding=name)] == ["Ботвинник Михаил"] * 2
    assert [tags["White"] for tags in scan_headers(path, encoding=named)] == ["Алёхин Александр"] * 2


def test_an_encoding_is_never_guessed(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(NAMED.encode("cp1251") + NAMED.encode())
    with path.open(encoding="utf-8", errors="surrogateescape") as text:
        for source in (path, text):
            errors = []
            assert [game.headers["White"] for game in read_games(source, on_error=errors.append)] == [
                "Алёхин Александр"
            ]
            assert ["line 1" in str(error) and "encoding=" in str(error) for error in errors] == [True]
        with pytest.raises(TypeError, match="open as text"):
            next(read_games(io.StringIO(NAMED), encoding="cp1251"))
    with pytest.raises(Error, match="not a known encoding"):
        next(read_games(path, encoding="klingon"))


def test_tags_alone_are_those_of_the_whole_games():
    path = SAMPLES / "games-1.pgn"
    assert list(scan_headers(path)) == [game.headers for game in read_games(path)]
    handle = io.StringIO(f'[FEN "{CATAPULT}"]\n1. Ra1-a8 0-1\n\n[FEN "8"]\n*\n\n{NAMED}')
    first = read_headers(handle)
    assert (first["Result"], first["FEN"]) == ("0-1", CATAPULT)
    assert (skip_game(handle), read_headers(handle)["White"]) == (True, "Алёхин Александр")
    assert (skip_game(handle), read_headers(handle)) == (False, None)


@pytest.mark.parametrize("mode", ["r", "rb"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_tell_gives_an_offset_to_come_back_to(tmp_path, mode, ending):
    bodies = ["1. Ra3-a4 *\n\n", "1. Rc3-c4 {żadnego\nkońca}\n\n", "\n", "1. Re3-e4\n", "1. Rg3-g4 * {after}\n"] * 300
    text = "".join(f'[Event "é{number}"]\n[Site "x"]\n\n{body}' for number, body in enumerate(bodies))
    path = tmp_path / "games.pgn"
    path.write_bytes(text.replace("\n", ending).encode())
    games, offsets = list(map(str, read_games(path))), []
    assert len(games) == len(bodies)
    with path.open(mode, encoding=None if "b" in mode else "utf-8") as handle:
        for number in range(len(bodies)):
            offsets.append(handle.tell())
            assert read_headers(handle)["Event"] == f"é{number}"
        for offset, game in list(zip(offsets, games, strict=True))[::-7]:
            handle.seek(offset)
            assert str(read_game(handle)) == game


def test_a_bad_game_names_its_line_and_spoils_no_other():
    text, errors = "1. Ra3-a4 *\n\n1. Ra3-a8 *\n\n1. Rc3-c4 *\n", []
    games = read_games(io.StringIO(text), on_error=errors.append)
    assert [game.next().san() for game in games] == ["Ra3-a4", "Rc3-c4"]
    assert ["line 3" in str(error) for error in errors] == [True]
    with pytest.raises(PgnError, match="line 3"):
        list(read_games(io.StringIO(text)))


def test_an_open_file_is_read_on_and_again_after_a_seek_and_is_not_kept():
    handle = io.StringIO("1. Ra3-a4 *\n\n1. Rc3-c4 *\n")
    assert [read_game(handle).next().san() for _ in range(2)] == ["Ra3-a4", "Rc3-c4"]
    assert read_game(handle) is None
    handle.seek(0)
    assert read_game(handle).next().san() == "Ra3-a4"
    alive = weakref.ref(handle)
    del handle
    gc.collect()
    assert alive() is None


def test_a_files_own_error_comes_through():
    with pytest.raises(UnicodeDecodeError):
        read_game(io.TextIOWrapper(io.BytesIO(NAMED.encode("cp1251")), "utf-8"))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("Result", "won", "is not 1-0"), ("Result", "0-1", "end otherwise")],
)
def test_what_could_not_be_read_is_not_written(name, value, message):
    game = Game.from_board(Board(WON))
    game.headers[name] = value
    with pytest.raises(PgnError, match=message):
        str(game)
