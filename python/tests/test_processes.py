"""Forks, pickles and copies."""

import copy
import multiprocessing
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from cases import CATAPULT, SOWING

from dualchess import Board, Engine, EngineError, Limit, solve
from dualchess.pgn import Game, read_games

COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
PATIENCE_SECONDS = 60

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning")


def in_a_forked_child(work):
    """What `work` returns there. It fails if the child hangs."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(work()))
    child.start()
    theirs.close()
    try:
        assert ours.poll(PATIENCE_SECONDS), "the child hangs"
        return ours.recv()
    finally:
        child.kill()
        child.join()


def depth_reached(engine):
    return engine.analyse(Board(), Limit(depth=5))["depth"]


@forks
@pytest.mark.parametrize("threads", [1, 2])
def test_an_engine_that_has_searched_works_in_a_child_and_a_grandchild(threads):
    engine = Engine(threads=threads)
    depth_reached(engine)
    assert in_a_forked_child(lambda: [depth_reached(engine), in_a_forked_child(lambda: depth_reached(engine))]) == [
        5,
        5,
    ]
    assert depth_reached(engine) == 5


@forks
def test_a_running_search_stays_with_the_parent():
    engine = Engine(threads=2)
    search = engine.analysis(Board())

    def work():
        for wait in (search.wait, search.next, lambda: search.info):
            with pytest.raises(EngineError, match="after the fork"):
                wait()
        return depth_reached(engine), solve(Board(SOWING), moves=3, threads=2, memory=16).result

    assert in_a_forked_child(work) == (5, "win")
    depth = search.info["depth"]
    assert any(info["depth"] > depth for info in search)
    search.stop()
    assert search.wait().move in Board().legal_moves


@forks
def test_a_fork_may_come_while_the_first_search_builds_its_tables():
    code = """
import os, signal, sys, time
from dualchess import Board, Engine, Limit
for variant in "standard", "full", "small", "tiny":
    engine, board = Engine(threads=2), Board(variant=variant)
    search = engine.analysis(board)
    for _ in range(4):
        if os.fork() == 0:
            signal.alarm(30)
            engine.play(board, Limit(depth=3))
            os._exit(0)
        time.sleep(0.0005)
    search.stop()
sys.exit(any(os.wait()[1] for _ in range(16)))
"""
    subprocess.run([sys.executable, "-W", "ignore", "-c", code], check=True)


def test_an_engine_is_sent_to_a_fresh_process():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        played = pool.apply(Engine(level=2, seed=7).play, (Board(), Limit(depth=9)))
    assert played.move == Engine(level=2, seed=7).play(Board(), Limit(depth=9)).move
    assert played.info["nodes"] < 1000


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_an_engine_has_its_options_and_is_its_own(duplicate):
    def nodes(engine):
        return engine.analyse(Board(), Limit(nodes=3000))["nodes"]

    engine = Engine({"Level": 10})
    engine.configure(level=1)
    with pytest.raises(EngineError):
        engine.configure(level=10, hash=0)
    twin = duplicate(engine)
    assert nodes(twin) == nodes(engine) < 1000
    twin.configure(level=10)
    assert nodes(duplicate(engine)) < 1000 < nodes(twin)


@pytest.mark.parametrize("duplicate", COPIES)
def test_the_engines_answers_are_copied(duplicate, engine):
    board = Board(f"{SOWING} moves Rc3-c2")
    played = engine.play(board, Limit(depth=3))
    assert duplicate(played) == played
    assert duplicate(played).info["wdl"].white() == played.info["wdl"].white()
    assert duplicate(engine.advise(board, Limit(depth=2))).move in duplicate(board.legal_moves)


def branching_game():
    game = Game(Board(CATAPULT))
    game.add_line(["Rb1-a1", "Rc7-c8"])
    node = game.add_line(["Rb1-b2", "Rd7-d8"], starting_comment="or", comment="here")
    return game, node


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_a_node_is_in_a_copy_of_its_game(duplicate):
    game, node = branching_game()
    text, twin = str(game), duplicate(node)
    assert (str(twin.game()), twin.comment) == (text, "here")
    twin.add_variation("Rb2-b3")
    twin.game().headers["White"] = "twin"
    assert "Rb2-b3" in str(twin.game())
    assert str(game) == text


@pytest.mark.parametrize("duplicate", COPIES[1:])
def test_nodes_that_are_copied_together_stay_together(duplicate):
    game, node = branching_game()
    game.headers["Result"] = "not yet known"
    game.favourite, node.parent.onward = node, node
    node, parent, game = duplicate([node, node.parent, game])
    assert game[1] is parent is node.parent
    assert game.favourite is parent.onward is node


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_removed_variation_and_the_end_of_a_long_game_are_copied(duplicate):
    game, node = branching_game()
    game.remove_variation("Rb1-b2")
    twin = duplicate(node)
    assert (twin.board(), twin.parent.next(), len(twin.game().variations)) == (node.board(), twin, 1)
    end = duplicate(Game().add_line(["Rc3-c4", "Rb6-b5", "Rc4-c3", "Rb5-b6"] * 1000))
    assert (end.ply(), end.game().end()) == (4000, end)


def test_the_pickles_of_the_first_release_open():
    samples = Path(__file__).parent / "samples"
    game, board, move = pickle.loads((samples / "0.1.0.pickle").read_bytes())
    assert str(game) == str(next(read_games(samples / "0.1.0.pgn")))
    assert (board.move_stack, board.variant) == (game.mainline_moves(), game.board().variant)
    assert move == board.peek()
