"""The calls that users of python-chess make."""

import io
import time

import pytest
from cases import CATAPULT, SOWING, WON, random_game

import dualchess
from dualchess import BLACK, WHITE, Board, Engine, EngineError, FenError, IllegalMoveError, Limit, PgnError, Tower, pgn
from dualchess.engine import INFO_SCORE, AnalysisComplete, Cp, Mate, MateGiven, PovScore

BLACK_WINS = "1bf5/8/8/8/8/8/2DD4/8 b"
TREE = "1. Ra3-a4! {first} ({or} 1. Rc3-c4 Rb6-b5) (1. Re3-e4) 1... Rb6-b5 {[%clk 0:09:58.5] quick [%eval -0.35,12]} *"


def parsed(text):
    return pgn.read_game(io.StringIO(text))


@pytest.mark.parametrize(("stack", "kept"), [(True, 6), (False, 0), (0, 0), (1, 1), (4, 4), (6, 6), (99, 6)])
def test_a_copy_keeps_so_many_moves(stack, kept):
    board = random_game(1, plies=6)
    twin = board.copy(stack=stack)
    assert (twin, twin.move_stack) == (board, board.move_stack[6 - kept :])


def test_a_claim_changes_nothing():
    drawn = Board("7a/8/8/8/8/8/8/A7 w 100 80")
    for board, result in [(Board(), "*"), (Board(WON), "1-0"), (drawn, "1/2-1/2")]:
        assert (board.result(claim_draw=True), board.outcome(claim_draw=True)) == (result, board.outcome())
        assert (board.is_game_over(claim_draw=True), board.can_claim_draw()) == (result != "*", board == drawn)


def test_the_parts_of_a_position_are_read_and_set():
    board = Board("startpos moves Rc3-c4")
    board.clear_stack()
    assert (board.move_stack, board.color_at("c4"), board.color_at("c3"), board.tower_count()) == ([], WHITE, None, 24)
    board.set_board_fen(Board(CATAPULT).board_fen())
    board.halfmove_clock, board.fullmove_number = 7, 30
    assert board.remove_tower_at("d7") == Tower(4, BLACK)
    assert (board.fen(), board.epd()) == ("8/2d5/8/8/8/8/8/1BF5 b 7 30", "8/2d5/8/8/8/8/8/1BF5 b")
    board.set_tower_map({"a1": Tower(1, WHITE), "h8": Tower(2, BLACK)})
    assert board.fen() == "7b/8/8/8/8/8/8/A7 b 7 30"
    with pytest.raises(FenError):
        board.set_board_fen(dualchess.STARTING_FEN)


def test_a_move_is_found_and_spelled():
    board = Board(CATAPULT)
    move = board.find_move("b1", "a1")
    assert (board.uci(move), board.lan(move), board.is_zeroing(move)) == ("Rb1a1", "Rb1-a1", False)
    for target, message in [("h8", "no legal move"), ("c1", "both .* and .* lead")]:
        with pytest.raises(IllegalMoveError, match=message):
            board.find_move("b1", target)
    assert (board.san_and_push("rb1a1"), board.peek()) == ("Rb1-a1", move)


def test_attackers_are_the_towers_that_can_take():
    for board in (random_game(seed, "small", 14) for seed in range(10)):
        for cell in (cell for cell, tower in board.tower_map().items() if tower.color != board.turn):
            takers = {move.origin for move in board.legal_moves if cell in move.cells[1:]}
            assert set(board.attackers(board.turn, cell)) == takers
            assert board.is_attacked_by(board.turn, cell) == bool(takers)
            assert all(cell in board.attacks(origin) for origin in takers)


def test_a_line_has_its_speed_and_each_sides_chances(engine):
    info = engine.analyse(Board(BLACK_WINS), Limit(depth=3), info=INFO_SCORE)
    assert info["nps"] == pytest.approx(info["nodes"] / info["time"], rel=0.1)
    assert (info["wdl"].relative, info["wdl"].black(), info["wdl"].white()) == (
        (1000, 0, 0),
        (1000, 0, 0),
        (0, 0, 1000),
    )
    white = info["wdl"].pov(WHITE)
    assert (white.losses, white.losing_chance(), white.expectation(), white.white()) == (1000, 1, 0, white)
    assert engine.advise(Board(BLACK_WINS), Limit(depth=3)).chances.white() == white
    assert (abs(Cp(-5)), abs(Mate(-2)), abs(Mate(0))) == (Cp(5), Mate(2), MateGiven)


def test_another_game_forgets_earlier_searches(engine):
    first, again, other = (engine.play(Board(), Limit(depth=5), game=game).info["nodes"] for game in "aab")
    assert first == other != again


def test_options_hold_for_one_search():
    engine, limit = Engine(level=9), Limit(nodes=3000)
    assert engine.play(Board(), limit, options={"Level": 1}).info["nodes"] < 1000
    assert engine.analysis(Board(), limit, options={"UCI_LimitStrength": True}).wait().info["nodes"] < 1000
    with pytest.raises(EngineError, match="did you mean"):
        engine.play(Board(), limit, options={"Level": 1, "Levle": 1})
    assert engine.play(Board(), limit).info["nodes"] > 2000
    limit.nodes = 400_000
    assert engine.play(Board(), limit).info["nodes"] < 300_000
    assert (engine.options["move_overhead"].name, engine.id["name"].split()[0]) == ("Move Overhead", "dualchess")


def test_pondering_searches_the_expected_position(engine):
    board = Board()
    played = engine.play(board, Limit(depth=4), ponder=True)
    board.push(played.move)
    board.push(played.ponder)
    assert engine._pondering.next()["lines"][0][2][0] in board.legal_moves
    assert engine.play(board, Limit(depth=4)).move in board.legal_moves
    assert not played.resigned


def test_the_latest_line_is_there_without_iterating_and_none_is_lost(engine):
    with engine.analysis(Board(), multipv=2) as search:
        while search.info["depth"] < 4:
            time.sleep(0.01)
        assert (search.empty(), search.would_block()) == (False, False)
        for first in search:  # noqa: B007
            break
        assert [(info["depth"], info["multipv"]) for info in (first, search.get(), next(search))] == [
            (1, 1),
            (1, 2),
            (2, 1),
        ]
    assert list(search)[-2:] == search.multipv
    assert (search.next(), search.empty(), search.would_block()) == (None, True, False)
    with pytest.raises(AnalysisComplete):
        search.get()


def test_tags_ignore_case():
    game = parsed('[white "a"]\n[eco "x"]\n[result "1-0"]\n\n1. Ra3-a4 1-0')
    assert (game.headers["White"], game.headers["ECO"], "WHITE" in game.headers, 5 in game.headers) == ("a", "x", 1, 0)
    game.headers["White"] = "b"
    game.headers.update({"ECO": "y", "RESULT": "0-1"})
    assert dict(parsed(str(game)).headers) == {**pgn.Headers(), "White": "b", "Result": "0-1", "eco": "y"}
    del game.headers["white"]
    game.headers = {**game.headers, "black": "c", "BLACK": "d"}
    assert '[White "?"]\n[Black "d"]' in str(game)


def test_the_start_is_among_the_tags():
    start = Board("3c/4/1A2/B3 b 0 9", "tiny")
    game = parsed(str(pgn.Game(start)))
    assert [game.headers[name] for name in ("FEN", "SetUp", "Variant")] == [start.fen(), "1", "tiny"]
    assert (game.headers.board(), pgn.Game(game.headers).board(), game.ply(), game.turn()) == (start, start, 17, BLACK)
    game.headers = {"White": "a"}
    assert game.board() == start
    game.setup(Board())
    assert game.headers.keys() == {"White"}
    game.headers["fen"] = CATAPULT
    game.add_variation("Gb1xc1xc7+d7")
    assert parsed(str(game)).end().board() == Board(WON)
    game.setup(SOWING)
    with pytest.raises(IllegalMoveError):
        str(game)


def test_variations_are_found_and_reordered():
    game = parsed(TREE)
    main, second, third = game.variations
    assert (game.parent, game.move, game.errors, second.end().root()) == (None, None, [], game)
    assert [game[1], game.variation("Rc3c4"), game[second.move], game[second]] == [second] * 4
    assert ["Re3-e4" in game, 3 in game, game.has_variation("Rg3-g4"), "nonsense" in game] == [True] + [False] * 3
    assert [node.is_mainline() for node in (main.end(), second.end())] == [True, False]
    assert [node.starts_variation() for node in (game, main, second, second.end())] == [False, False, True, False]
    game.promote(third)
    game.promote(0)
    game.demote("Ra3-a4")
    assert game.variations == [third, main, second]
    game.remove_variation(third.move)
    assert (str(game.mainline_moves()), second.starting_comment) == ("1. Ra3-a4 Rb6-b5", "or")
    assert [node.uci() for node in reversed(game.mainline())] == ["Rb6b5", "Ra3a4"]


def test_commands_in_comments():
    node = parsed(TREE).end()
    assert (node.clock(), node.emt(), node.eval().white(), node.eval_depth()) == (598.5, None, Cp(-35), 12)
    node.set_clock(3600)
    node.set_emt(59.9996)
    node.set_eval(PovScore(Mate(3), BLACK))
    node.set_arrows([("a1", "b2"), pgn.Arrow("c3", "c3", "red")])
    again = parsed(str(node.game())).end()
    assert again.comment == "quick [%clk 1:00:00] [%emt 0:01:00] [%eval #-3] [%csl Rc3] [%cal Ga1b2]"
    assert (again.eval().black(), again.arrows()) == (Mate(3), [("c3", "c3", "red"), ("a1", "b2", "green")])
    for remove in (again.set_clock, again.set_emt, again.set_eval):
        remove(None)
    again.set_arrows([])
    assert again.comment == "quick"
    with pytest.raises(PgnError, match="two cells"):
        again.set_arrows([("a1", "b2] [%clk")])


def test_exporters_leave_parts_out_and_wrap():
    game, handle = parsed(TREE), io.StringIO()
    bare = pgn.StringExporter(headers=False, comments=False, variations=False)
    assert game.accept(bare) == "1. Ra3-a4 Rb6-b5 *"
    assert game.accept(pgn.StringExporter(columns=None, headers=False)) == TREE
    for columns in range(1, 90):
        game.accept(pgn.FileExporter(handle, columns=columns))
    assert "[%eval -0.35,12]}" in game.accept(pgn.StringExporter(columns=1)).splitlines()[-2]
    handle.seek(0)
    assert [str(again) for again in pgn.read_games(handle)] == [str(game)] * 89
