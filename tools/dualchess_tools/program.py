"""Finding and running the binary, and ending a tool the way the binary ends."""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

FAILED, WRONG_USAGE, INTERRUPTED = 1, 2, 130


class ToolError(Exception):
    """A failure that the user can act on, so it is shown without a traceback."""


class UsageError(ToolError):
    """The binary did not understand its flags."""


def find_engine(given: str | None = None) -> str:
    """The absolute path of `given`, or of `$DUALCHESS`, or of `dualchess` on the PATH."""
    name = given or os.environ.get("DUALCHESS") or "dualchess"
    found = shutil.which(name)
    if found is None:
        raise ToolError(f"cannot find the program '{name}': install it, or set DUALCHESS to its path")
    return str(Path(found).absolute())


def add_engine_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--binary", metavar="PATH", help="the dualchess binary (default: $DUALCHESS, or on the PATH)")


def positive(text: str) -> int:
    """An argument that is a whole number from 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1")
    return int(text)


def failure(command: list[str], status: int, stderr: str) -> ToolError:
    cause = stderr.strip().removeprefix("error: ") or f"exit status {status}"
    kind = UsageError if status == WRONG_USAGE else ToolError
    return kind(f"`{' '.join([Path(command[0]).name, *command[1:2]])}` failed: {cause}")


def run(command: list[str], stdin: str = "") -> str:
    """What a command prints on standard output."""
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode != 0:
        raise failure(command, done.returncode, done.stderr)
    return done.stdout


def last_json(output: str) -> dict[str, Any]:
    """The summary that ends a subcommand's `--json` output."""
    summary: dict[str, Any] = json.loads(output.splitlines()[-1])
    return summary


def exit_after(tool: Callable[[], None]) -> NoReturn:
    """Runs a tool and exits: with status 0 when done, or else with a message."""
    # A batch system's SIGTERM gets the same tidy end as Ctrl-C, also in a background job, which ignores that.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        tool()
        sys.stdout.flush()
    except BrokenPipeError:
        # Otherwise the interpreter complains once more, when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ToolError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(WRONG_USAGE if isinstance(error, UsageError) else FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    sys.exit(0)
