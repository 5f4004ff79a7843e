"""What a tree search pays to copy and to follow a state. It needs: pip install pettingzoo"""

import argparse
import copy
import itertools
import random
import time
from collections.abc import Callable
from typing import Any

from spread import spread

from dualchess import State
from dualchess.pettingzoo import DualChessEnv

PLIES = 20


def middle_games(variant: str, count: int) -> list[DualChessEnv]:
    """Environments that are some random moves into a game."""
    choices, games = random.Random(0), list[DualChessEnv]()
    while len(games) < count:
        game = DualChessEnv(variant)
        while len(game.board.move_stack) < PLIES and not game.board.is_game_over():
            game.step(choices.choice(game.snapshot().legal_actions()))
        games += [] if game.board.is_game_over() else [game]
    return games


def rate(work: Callable[[Any], object], subjects: list[Any], seconds: float) -> float:
    """The calls in a second of processor time."""
    calls, start = 0, time.process_time()
    while not calls or time.process_time() - start < seconds:
        for subject in subjects:
            work(subject)
        calls += len(subjects)
    return calls / (time.process_time() - start)


def first_move(state: State) -> None:
    """Copies a state and plays a whole move in the copy, which then pays for memory of its own."""
    twin = state.copy()
    while twin.push(twin.legal_actions()[0]) is None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="standard")
    parser.add_argument("--seconds", type=float, default=0.2, help="for each task in each round (default: 0.2)")
    parser.add_argument("--rounds", type=int, default=5, help="the tasks take turns so often (default: 5)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")

    games = middle_games(arguments.variant, 100)
    states = [game.snapshot() for game in games]
    tasks: dict[str, tuple[Callable[[Any], object], list[Any]]] = {
        "state.copy()": (State.copy, states),
        "deepcopy(state)": (copy.deepcopy, states),
        "deepcopy(env)": (copy.deepcopy, games),
        "a copy, and a whole move in it": (first_move, states),
        "state.observation()": (State.observation, states),
    }
    rates: dict[str, list[float]] = {name: [] for name in tasks}
    for _, name in itertools.product(range(arguments.rounds), tasks):
        rates[name].append(rate(*tasks[name], arguments.seconds))
    print(f"The median and the range of {arguments.rounds} rounds, by processor time, {PLIES} plies into a game")
    for name in tasks:
        print(f"{name}: {spread(rates[name])} a second")


if __name__ == "__main__":
    main()
