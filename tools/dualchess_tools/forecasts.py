"""Whether the engine's plans come true when it plays itself. Goals are recognised here, not by the engine."""

import json
import re
from dataclasses import dataclass
from typing import Any

from .judge import BLUNDER, Judge, advised_move, after, share
from .session import Session

LONGEST_GAME = 160
# A goal may come so many moves late.
GRACE = 2
# The step is judged at every so-manieth position, since that takes three long searches.
JUDGED_EVERY = 9
RING_MASS = 3
# A plan is refuted if its announced step is no longer legal, or loses this much.
REFUTED = 200

Cell = tuple[int, int]


@dataclass(frozen=True)
class Turn:
    position: str
    plan: dict[str, Any]
    is_open: bool
    """Whether the search sees no forced result."""
    move: str
    achieved: set[str]
    legal: list[str]


def masses(fen: str, is_white: bool) -> dict[Cell, int]:
    """One side's towers."""
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), fen.split()[0]).split("/")
    return {
        (file, rank): ord(letter.lower()) - ord("a") + 1
        for rank, row in enumerate(rows)
        for file, letter in enumerate(row)
        if letter.isalpha() and letter.isupper() == is_white
    }


def beside(cells: set[Cell]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))}


def centres(towers: dict[Cell, int]) -> set[Cell]:
    even = {cell for cell, mass in towers.items() if mass >= 4 and mass % 2 == 0}
    return even & beside(even)


def is_shot(move: dict[str, Any]) -> bool:
    """Whether a described move eats an own tower and takes an enemy's."""
    taken = {tower["cell"] for tower in move["taken"]}
    return bool(taken) and any(step["action"] == "eat" and step["cell"] not in taken for step in move["route"])


def achieved(fen: str, move: dict[str, Any], max_range: int) -> set[str]:
    """The goals that a described move achieves."""
    earlier, now = (masses(text, fen.split()[1] == "w") for text in (fen, move["fen"]))
    walls = {cell for cell, mass in now.items() if mass == RING_MASS and earlier.get(cell) != RING_MASS}
    goals = {
        "tower": max(earlier.values()) < max_range <= max(now.values()),
        "centre": bool(centres(now)) and not centres(earlier),
        "birth": move["letter"] == "N",
        "ring": bool(walls & beside(centres(now))),
        "sowing": move["letter"] == "T",
        "shot": is_shot(move),
    }
    return {goal for goal, holds in goals.items() if holds}


def play(engine: Session, opening: str, nodes: int) -> list[Turn]:
    """One game, with the plan that is announced after each search."""
    engine.tell("ucinewgame")
    position, turns, max_range = opening, list[Turn](), json.loads(engine.query("rules"))["max_range"]
    while len(turns) < LONGEST_GAME:
        engine.tell(f"position {position}")
        if engine.ask("query gameover", "response")[-1].endswith("true"):
            break
        lines = engine.ask(f"go nodes {nodes}", "bestmove")
        move, plan = lines[-1].split()[1], json.loads(engine.query("plan"))
        goals = achieved(engine.query("fen"), json.loads(engine.query(f"describe {move}")), max_range)
        turns.append(Turn(position, plan, " score cp " in lines[-2], move, goals, engine.query("moves").split()))
        position = after(position, move)
    return turns


def is_refuted(step: str, turn: Turn, judge: Judge) -> bool:
    return step not in turn.legal or judge.loss(turn.position, step) >= REFUTED


def report(games: list[list[Turn]], judge: Judge) -> None:
    has_goal, reached, followed, blunders, kept, goal_stands = (list[bool]() for _ in range(6))
    for turns in games:
        for ply, turn in ((ply, turn) for ply, turn in enumerate(turns) if turn.is_open):
            plan, own = turn.plan["global"], turns[ply::2]
            has_goal.append(plan["goal"] is not None)
            if len(has_goal) % JUDGED_EVERY == 0:
                blunders.append(judge.loss(turn.position, advised_move(turn.plan) or turn.move) >= BLUNDER)
            if 2 <= plan["moves_left"] <= 9:
                reached.append(any(plan["goal"] in it.achieved for it in own[: plan["moves_left"] + GRACE]))
            if plan["moves_left"] >= 2 and len(own) > 1:
                followed.append(own[1].move == plan["steps"][1])
                kept.append(own[1].plan["global"]["goal"] == plan["goal"])
                if kept[-1] or not is_refuted(plan["steps"][1], own[1], judge):
                    goal_stands.append(kept[-1])
    print(f"undecided positions that have a plan with a goal: {share(has_goal)}")
    print(f"the goal is reached in time, where 2 to 9 moves are announced: {share(reached)}")
    print(f"the second step is what the engine then plays: {share(followed)}")
    print(f"the plan's move loses 3 or more: {share(blunders)}")
    print(f"a goal that is not yet reached is kept for the next move: {share(kept)}")
    print(f"the same, unless its next step has been refuted: {share(goal_stands)}")
