"""Has a build for another system do each of the program's jobs, and compares the results with this machine's build."""

import argparse
import contextlib
import json
import os
import re
import signal
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .program import FAILED, ToolError, add_engine_argument, exit_after, find_engine, last_json, run
from .session import Session

# Paths are where systems differ most.
FOLDER = "мои игры"
PATIENCE_SECONDS = 120
ENDLESS = "100000"


@dataclass(frozen=True)
class Build:
    program: str
    is_reference: bool = False
    """The reference is never interrupted, so a resumed run is compared with a whole one."""
    child: str | None = None
    """What a match starts as an engine, if not the program itself."""
    null: str = os.devnull

    def run(self, *arguments: str) -> str:
        return run([self.program, *arguments])

    def json_lines(self, *arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(*arguments, "--json").splitlines()]

    def refusal(self, *arguments: str) -> str:
        try:
            self.run(*arguments)
        except ToolError as error:
            return str(error)
        raise ToolError(f"`{' '.join(arguments)}` was not refused")

    @contextlib.contextmanager
    def running(self, *arguments: str) -> Iterator[subprocess.Popen[str]]:
        """A process that is killed at the end, if it has not ended by then."""
        command = [self.program, *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as process:
            try:
                yield process
            finally:
                process.kill()


def require(is_so: object, failure: str) -> None:
    if not is_so:
        raise ToolError(failure)


def wait_until_it_grows(journal: Path, writer: subprocess.Popen[str]) -> None:
    """Waits for a few more games."""

    def size() -> int:
        return journal.stat().st_size if journal.exists() else 0

    wanted, deadline = size() + 1000, time.monotonic() + PATIENCE_SECONDS
    while size() < wanted:
        require(writer.poll() is None and time.monotonic() < deadline, f"no games are written to {journal}")
        time.sleep(0.01)


# Each job returns a summary, and all that must be the same on every system.
Result = tuple[str, object]


def bench(build: Build) -> Result:
    lines = build.json_lines("bench")
    return f"signature {lines[-1]['nodes']}", [(line["nodes"], line.get("bestmove")) for line in lines]


def protocol_game(build: Build) -> Result:
    moves: list[str] = []
    with Session(build.program) as engine:
        while json.loads(engine.query("status"))["result"] == "none":
            moves.append(engine.ask("go nodes 2000", "bestmove")[-1].split()[1])
            engine.tell(f"position startpos moves {' '.join(moves)}")
        engine.tell(f"position startpos moves {' '.join(moves[:12])}")
        analysis = engine.query("analysis")
        engine.tell("setoption name Threads value 2")
        engine.ask("go infinite", "info")
        require(engine.ask("stop", "bestmove")[-1].split()[1] in engine.query("moves").split(), "an illegal move")
    return f"{len(moves)} plies, an analysis, and a search on two threads", (moves, analysis)


def match(build: Build) -> Result:
    child = [f"cmd={build.child}"] if build.child else []
    engines = ["--engine", "name=deep", "nodes=1000", *child, "--engine", "name=shallow", "nodes=300", *child]
    command = ["match", *engines, "--concurrency", "2", "--json", "--out", FOLDER, "--games"]
    if not build.is_reference:
        with build.running(*command, ENDLESS) as interrupted:
            wait_until_it_grows(Path(FOLDER, "games.journal"), interrupted)
            interrupted.send_signal(signal.SIGINT)
            output, _ = interrupted.communicate(timeout=PATIENCE_SECONDS)
        has_summary = '"finished":false' in output
        require(has_summary and interrupted.returncode == FAILED, "Ctrl-C did not end the match with its result so far")
    summary = last_json(build.run(*command, "20"))
    require(not any(summary["faults"].values()), f"an engine has failed: {summary['faults']}")
    # Only the dates and the times may differ.
    games = re.sub(r'\[Date ".*"]|[\d.]+s}', "", Path(FOLDER, "games.pgn").read_text(encoding="utf-8")).split()
    return f"{summary['games']} games, resumed after Ctrl-C", (summary["pentanomial"], games)


def resumed_selfplay(build: Build) -> Result:
    command = ["selfplay", "--nodes", "1000", "--json", "--out", FOLDER, "--games"]
    data = Path(FOLDER, "games.dcg")
    for ending in [] if build.is_reference else [signal.SIGKILL, signal.SIGINT]:
        with build.running(*command, ENDLESS, "--threads", "1") as process:
            wait_until_it_grows(data, process)
            process.send_signal(signal.SIGSTOP)
            require("in use" in build.refusal(*command, "1"), "a second run was not told that the folder is in use")
            process.send_signal(ending)
            process.send_signal(signal.SIGCONT)
            process.wait(PATIENCE_SECONDS)
    summary = last_json(build.run(*command, "60"))
    files = data.read_bytes(), data.with_suffix(".pgn").read_bytes()
    return f"{summary['games']} games, resumed after a kill and after Ctrl-C", files


def tuning(build: Build) -> Result:
    variant = ["--variant", "files=5,ranks=6,home_ranks=2"]
    run = ["--nodes", "20", "--games", "30", "--generations", "2", "--threads", "2", "--out", FOLDER]
    *generations, _ = build.json_lines("tune", "engine", *variant, *run)
    build.run("analyse", "startpos", *variant, "--depth", "2", "--option", f"Profile={FOLDER}")
    # Each system rounds exp and log in its own way, so what is learnt may differ.
    return "two generations, and their profile loaded", [generation["subject"] for generation in generations]


def files(build: Build) -> Result:
    text = '[White "Алёхин"]\r\n\r\n1. Ra3-a4 Rb6-b5 *\r\n'
    Path("game.pgn").write_bytes(text.encode("utf-16"))
    review = ["review", "game.pgn", "--nodes", "500", "--html"]
    reviews = [build.run(*review, "report.html") for _ in range(2)] + [build.run(*review, build.null)]
    require("is an input" in build.refusal(*review, "./game.pgn"), "an input was not guarded")
    build.run("tablebase", "build", "--variant", "tiny", "--mass", "3", "--out", FOLDER)
    tables = {path.name: path.read_bytes() for path in Path(FOLDER).iterdir()}
    return "a review, its page replaced and discarded, and a tablebase", (
        reviews,
        Path("report.html").read_bytes(),
        tables,
    )


def board(build: Build) -> Result:
    with build.running("gui", "--no-open", "--port", "0", "--data", FOLDER) as server:
        assert server.stdout
        address = re.search(r"http://\S+", server.stdout.readline())
        if address is None:
            raise ToolError("the server has not given its address")
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        with urllib.request.build_opener(*handlers).open(address[0], timeout=PATIENCE_SECONDS) as response:
            return "its page is served", response.read()


JOBS: list[Callable[[Build], Result]] = [bench, protocol_game, match, resumed_selfplay, tuning, files, board]


def in_a_new_folder(job: Callable[[Build], Result], build: Build) -> Result:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return job(build)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", metavar="PROGRAM", help="a script that runs the other build")
    parser.add_argument("--child", metavar="PROGRAM", help="what its matches start, if it cannot start itself")
    parser.add_argument("--null", metavar="PATH", default=os.devnull, help="its device that discards output")
    add_engine_argument(parser)
    arguments = parser.parse_args()
    native = Build(find_engine(arguments.binary), is_reference=True)
    other = Build(
        find_engine(arguments.other), child=arguments.child and find_engine(arguments.child), null=arguments.null
    )

    # A background job ignores Ctrl-C, and would pass that on to the program.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    failures = 0
    for job in JOBS:
        try:
            (summary, found), (_, expected) = in_a_new_folder(job, other), in_a_new_folder(job, native)
            require(found == expected, f"this machine gives\n{expected!r:.2000}\nbut the other\n{found!r:.2000}")
            print(f"{job.__name__:<17} ok      {summary}", flush=True)
        except (ToolError, OSError, subprocess.TimeoutExpired) as error:
            print(f"{job.__name__:<17} FAILED  {error}", flush=True)
            failures += 1
    require(failures == 0, f"{failures} of {len(JOBS)} jobs have failed")


if __name__ == "__main__":
    exit_after(main)
