import logging
import signal
import threading
from xml.etree import ElementTree

import pytest
from cases import CATAPULT, REPOSITORY, SOWING, VARIANTS, WON, random_game

from dualchess import BLACK, WHITE, Board, Engine, EngineError, IllegalMoveError, Limit, advice, solve
from dualchess.engine import Cp, Mate, PovScore

TABLES = REPOSITORY / "tests/solve/sample"
DANGER = "aa5a/8/3b4/8/3E4/8/8/AA5A w 0 1"


def test_scores_are_ordered_and_turned():
    rising = [Mate(0), Mate(-1), Mate(-5), Cp(-30_000), Cp(7), Mate(5), Mate(1), -Mate(0)]
    assert sorted(rising[4:] + rising[:4]) == rising
    assert sorted(-score for score in rising) == [-score for score in reversed(rising)]
    numbers = [score.score(mate_score=99_000) for score in rising]
    assert numbers == [-99_000, -98_999, -98_995, -30_000, 7, 98_995, 98_999, 99_000]
    assert [str(score) for score in rising[:2] + rising[4:]] == ["#-0", "#-1", "+7", "#+5", "#+1", "#+0"]
    assert (PovScore(Mate(2), BLACK).white(), Mate(2).score(), Cp(2).mate()) == (Mate(-2), None, None)


def test_it_finds_the_catapult(engine):
    board = Board(CATAPULT)
    played = engine.play(board, Limit(depth=3))
    assert (played.info["score"], played.info["wdl"]) == (PovScore(Mate(1), WHITE), (1000, 0, 0))
    board.push(played.move)
    assert board.result() == "1-0"


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_beats_random_play_under_any_rules(engine, variant):
    board = Board(variant=variant)
    while not board.is_game_over():
        moves = board.legal_moves
        board.push(engine.play(board, Limit(nodes=2000)).move if board.turn else moves[7 % len(moves)])
    assert board.result() == "1-0"
    assert engine.evaluate(Board(variant=variant)).relative.score() is not None


def test_lines_are_distinct_legal_and_in_order(engine):
    board = Board()
    lines = engine.analyse(board, Limit(depth=4), multipv=3)
    assert [(line["multipv"], line["depth"]) for line in lines] == [(1, 4), (2, 4), (3, 4)]
    assert len({line["pv"][0] for line in lines}) == 3
    assert lines[0]["score"].relative >= lines[1]["score"].relative >= lines[2]["score"].relative
    assert board.variation_san(lines[2]["pv"]).startswith("1. R")
    assert lines[0].keys() == advice.InfoDict.__required_keys__


def test_each_limit_holds(engine):
    assert engine.analyse(Board(), Limit(nodes=500))["nodes"] < 1000
    assert engine.analyse(Board(SOWING), Limit(mate=3))["score"].relative == Mate(3)
    assert engine.play(Board(), Limit(time=0)).move in Board().legal_moves
    assert engine.play(Board(), Limit(white_clock=-1, black_clock=1e300, white_inc=0.01)).move in Board().legal_moves
    assert engine.play(Board(CATAPULT), Limit(depth=2), root_moves=["Rb1-a1"]).move.san() == "Rb1-a1"


def test_a_new_game_repeats_a_search_and_threads_work(engine):
    first = engine.analyse(Board(), Limit(depth=5))
    assert engine.analyse(Board(), Limit(depth=5))["nodes"] != first["nodes"]
    engine.new_game()
    assert engine.analyse(Board(), Limit(depth=5))["nodes"] == first["nodes"]
    assert Engine(threads=2).analyse(Board(), Limit(depth=5))["depth"] == 5


def test_a_finished_game_has_a_score_and_no_move(engine):
    played = engine.play(Board(WON), Limit(depth=1))
    assert (played.move, played.info["score"].white(), played.info["wdl"].loss) == (None, -Mate(0), 1000)
    analysis = engine.advise(Board(WON), Limit(depth=1))
    assert (analysis.move, analysis.plan, analysis.score.black()) == (None, None, Mate(0))
    assert analysis.outcome == Board(WON).outcome()
    with engine.analysis(Board(WON), Limit(depth=1)) as search:
        assert search.wait().move is None


def test_a_move_that_repeats_for_the_third_time_is_a_certain_draw(engine):
    board = Board("startpos moves Rc3-c4 Rb6-b5 Rc4-c3 Rb5-b6 Rc3-c4 Rb6-b5 Rc4-c3")
    assert engine.analyse(board, Limit(depth=2), root_moves=["Rb5-b6"])["wdl"] == (0, 1000, 0)


def test_every_option_takes_its_default_by_name(engine):
    options = engine.options
    assert (options["Hash"].min, options["Plan"].var[0], options["Clear Hash"].type) == (1, "auto", "button")
    before = engine.analyse(Board(), Limit(depth=4))["nodes"]
    engine.configure({name: option.default for name, option in options.items()})
    engine.new_game()
    assert engine.analyse(Board(), Limit(depth=4))["nodes"] == before


def test_options_are_set_all_or_none(engine):
    by_network = engine.evaluate(Board(SOWING))
    with pytest.raises(EngineError, match="did you mean Hash"):
        engine.configure(evaluation="coefficients", hahs=1)
    assert engine.evaluate(Board(SOWING)) == by_network
    engine.configure({"Evaluation": "coefficients"}, move_overhead=0)
    assert engine.evaluate(Board(SOWING)) != by_network


def test_warnings_go_to_logging(caplog):
    with caplog.at_level(logging.WARNING, "dualchess"):
        Engine(tablebase_path=TABLES).play(Board(), Limit(depth=1))
    assert "variant" in caplog.text


def test_the_whole_analysis_agrees_with_its_parts_and_its_types(engine):
    board = Board(DANGER)
    analysis = engine.advise(board, Limit(depth=6), multipv=2)
    assert (analysis.move.uci(), len(analysis.lines)) == (analysis.json["bestmove"], 2)
    assert analysis.score.relative.to_json() == analysis.json["score"]
    assert analysis.dangers[0]["move"] == "Bd6md4"
    assert (analysis.field == engine.field(board)).all()
    assert all((ours == asked).all() for ours, asked in zip(analysis.worth, engine.worth(board), strict=True))
    assert ((analysis.worth.towers != 0) == (board.mass() != 0)).all()
    assert ElementTree.fromstring(analysis._repr_svg_()).tag.endswith("svg")
    assert analysis.json.keys() - vars(analysis).keys() == {"fen", "variant", "bestmove", "depth", "nodes"}

    explained, compared = engine.explain(board, "Ra1-a2"), engine.compare(board, "Ra1-a2", "Bd4+d6")
    assert (explained["best"]["move"], compared["better"]) == (analysis.move.uci(), "Bd4md6")
    plans = (engine.advise(random_game(seed, plies=12), Limit(depth=3)).plan for seed in range(200))
    for value, kind in [
        (analysis.reasons[0], advice.Reason),
        (analysis.ratings[0], advice.Rating),
        (analysis.threats[0], advice.Threat),
        (analysis.dangers[0], advice.Danger),
        (analysis.plan, advice.Plan),
        (analysis.plan["global"], advice.GlobalPlan),
        (next(plan["local"] for plan in plans if plan and plan["local"]), advice.LocalPlan),
        (analysis.extrema, advice.Extrema),
        (analysis.extrema["peaks"][0], advice.Extremum),
        (explained, advice.Explanation),
        (compared, advice.Comparison),
        (compared["reasons"][0], advice.ComparedReason),
    ]:
        assert value.keys() >= kind.__required_keys__


def test_chances_are_those_of_the_engines_profile(tmp_path):
    (tmp_path / "coefficients.toml").write_text("version = 1\n")
    # With so wide a margin, no score wins.
    (tmp_path / "chances.toml").write_text("version = 1\nmargin = [12, 0, 0]\nspread = [5, 0, 0]\n")
    for engine, is_drawn in [(Engine(), False), (Engine(profile=tmp_path), True)]:
        analysis = engine.advise(Board(), Limit(depth=2), multipv=2)
        lines = [*analysis.lines, engine.play(Board(), Limit(depth=2)).info]
        lines.append(engine.analysis(Board(), Limit(depth=2)).wait().info)
        assert {chances.draw > 990 for chances in [analysis.chances, *(line["wdl"] for line in lines)]} == {is_drawn}
        assert [line["wdl"]._asdict() for line in analysis.lines] == [one["chances"] for one in analysis.json["lines"]]


def test_a_book_is_listed_played_from_and_asked_for_a_level_move():
    engine = Engine(own_book=True, book_file=REPOSITORY / "tests/analysis/samples/small-1.book")
    board = Board(variant="small")
    moves = engine.book(board)
    assert moves[0].keys() >= advice.BookMove.__required_keys__
    assert engine.advise(board, Limit(depth=1)).book == moves
    best, level = (engine.play(board, Limit(depth=9, balance=balance)).info for balance in (False, True))
    assert (best["nodes"], level["nodes"]) == (1, 1)
    assert abs(level["score"].relative.score()) < abs(best["score"].relative.score())


def test_ratings_cover_the_legal_moves(engine):
    board = random_game(1, plies=10)
    ratings = engine.ratings(board)
    assert {rating["move"] for rating in ratings} == {move.uci() for move in board.legal_moves}
    assert sum(rating["probability"] for rating in ratings) == pytest.approx(1, abs=0.01)
    assert engine.ratings(board, 2) == ratings[:2]


def test_a_background_search_reports_until_it_is_stopped(engine):
    with engine.analysis(Board(), multipv=2) as search:
        for info in search:
            if info["depth"] == 4:
                search.stop()
    assert [line["multipv"] for line in search.multipv] == [1, 2]
    assert search.wait().move == search.multipv[0]["pv"][0]


def test_the_next_search_stops_the_one_in_the_background(engine):
    search = engine.analysis(Board())
    assert engine.play(Board(CATAPULT), Limit(depth=2)).info["score"].is_mate()
    assert search.wait().move in Board().legal_moves


@pytest.mark.parametrize(
    "endless",
    [
        lambda engine: engine.play(Board(), Limit(time=1000)),
        lambda engine: engine.advise(Board(), Limit(time=1000)),
        lambda engine: engine.analysis(Board()).wait(),
        lambda _: solve(Board(), time=1000, memory=16),
        lambda _: Board().perft(12),
    ],
    ids=["play", "advise", "analysis", "solve", "perft"],
)
def test_long_work_lets_threads_run_and_obeys_ctrl_c(engine, endless):
    # The timer is a Python thread, so it fires only if the work has let go of the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(engine)
    assert engine.play(Board(CATAPULT), Limit(depth=2)).info["score"].is_mate()


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda engine: engine.play(Board(), Limit()), EngineError, "never end"),
        (lambda engine: engine.play(Board(), Limit(black_clock=1)), EngineError, "never end"),
        (lambda engine: engine.play(Board(), 0.1), TypeError, "expected a Limit"),
        (lambda engine: engine.play(Board(), Limit(depth=0)), EngineError, "depth is 0"),
        (lambda engine: engine.play(Board(), Limit(time=float("nan"))), EngineError, "time is NaN"),
        (lambda engine: engine.play(Board(), Limit(depth=1), root_moves=[]), EngineError, "no move"),
        (lambda engine: engine.play(Board(), Limit(depth=1), root_moves=["Ra1-a8"]), IllegalMoveError, "reserve"),
        (lambda engine: engine.analyse(Board(), Limit(depth=1), multipv=0), EngineError, "from 1 to 1000"),
        (lambda engine: engine.configure(level=11), EngineError, "from 1 to 10"),
        (lambda engine: engine.configure(eval_file="missing.net"), EngineError, "missing.net"),
        (lambda _: solve(Board(), moves=1000), EngineError, "moves is 1000"),
        (lambda _: solve(Board(), tablebase=TABLES), EngineError, "the tables are for variant"),
    ],
)
def test_bad_input_raises_the_engines_message(engine, call, kind, message):
    with pytest.raises(kind, match=message):
        call(engine)


def test_a_proof_has_an_answer_to_every_defence():
    solution = solve(Board(SOWING), moves=3, strategy_moves=10_000)
    assert (solution.result, solution.moves, solution.shortest, len(solution.line)) == ("win", 3, True, 5)

    def wins(node):
        board = node.board()
        if board.is_game_over():
            return board.result() == "1-0"
        needed = 1 if board.turn == WHITE else len(board.legal_moves)
        return len({child.move for child in node.variations}) == needed and all(map(wins, node.variations))

    assert wins(solution.strategy)


def test_what_is_not_proved_is_unknown():
    solution = solve(Board(), nodes=1000)
    assert (solution.result, solution.moves, solution.line, solution.strategy) == ("unknown", None, [], None)
