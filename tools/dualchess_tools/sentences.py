"""Checks what sentences claim by a longer search. Claims about the board alone are checked by the engine's tests."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .judge import BLUNDER, WON, Judge, advised_move, after, share

# A threat must be worth at least a unit.
THREAT = 100
MOVE = re.compile(r"\b[RGBTSN][a-h][1-8][-+x=a-h0-9]*")
# These kinds only restate the move, or its score.
EMPTY = {"plain", "grows", "gains_space", "cedes_space"}
DEFENCES = {"stops_win", "escapes", "removes_attacker", "blocks", "starves", "outgrows", "guards"}


@dataclass(frozen=True)
class Sentence:
    position: str
    move: str | None
    """The move that it is about; `None` for a danger or a plan."""
    kind: str
    text: str
    line: list[str]


def said_of(position: str, ask: Callable[[str], Any]) -> list[Sentence]:
    """What is said of the best move and of the best-rated other one, the dangers and the plan."""
    plan = ask("plan")
    said = [Sentence(position, None, "danger", danger["sentence"], []) for danger in ask("dangers")]
    said.append(Sentence(position, None, "plan", plan["global"]["sentence"], plan["global"]["line"][:2]))
    moves = dict.fromkeys([advised_move(plan), *(rating["move"] for rating in ask("ratings 2"))])
    for move in list(moves)[:2]:
        reasons = ask(f"explain {move}")["reasons"]
        said += [Sentence(position, move, it["kind"], it["sentence"], it["line"]) for it in reasons]
    return said


def is_threat(judge: Judge, position: str, text: str, names_it: bool = True) -> bool:
    """Whether the side to move would lose by a pass, and by the move that the text names."""
    named = MOVE.findall(text)[0] if names_it else None
    threat = judge.search(judge.passed(position), named).score
    return threat == WON or threat + judge.search(position).score >= THREAT


def is_true(sentence: Sentence, judge: Judge) -> bool:
    position, move, kind, text, line = vars(sentence).values()
    if kind == "danger":
        return is_threat(judge, position, text)
    if kind in ("threatens", "double_hit"):
        return is_threat(judge, after(position, move), text, kind == "threatens")
    if kind == "ignores" and "with the threat of" in text:
        return is_threat(judge, after(position, MOVE.findall(text)[0]), text.partition("with the threat of")[2])
    if kind == "allows_threat":
        is_sound = judge.loss(after(position, move), line[1]) < BLUNDER
        return is_sound and is_threat(judge, after(position, *line), text.partition("with the threat of")[2])
    if kind in DEFENCES:
        return is_threat(judge, position, text, False) and judge.loss(position, move) < BLUNDER
    if kind in ("forces_win", "allows_win"):
        return judge.search(position, move).score == (WON if kind == "forces_win" else -WON)
    # What is said of a line must not rest on a blunder, by whichever side it speaks against.
    plies = range(2 if kind in ("allows_take", "hangs", "allows_double_hit", "loses_mass") else 1, len(line), 2)
    return all(judge.loss(after(position, *line[:ply]), line[ply]) < BLUNDER for ply in plies)


def report(sentences: list[Sentence], judge: Judge) -> None:
    labels = []
    for sentence in sentences:
        labels.append("false" if not is_true(sentence, judge) else "empty" if sentence.kind in EMPTY else "true")
        print(f"{labels[-1]:5}  {sentence.position}  {sentence.move or sentence.kind}: {sentence.text}", flush=True)
    for label in ("false", "empty"):
        print(f"{label}: {share([it == label for it in labels])}")
