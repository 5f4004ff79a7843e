"""A conversation with one UCI engine process."""

import contextlib
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import psutil

from .program import ToolError

ERROR_PREFIX = "info string error:"
QUIT_SECONDS = 10


class RefusedError(ToolError, ValueError):
    """The engine could not carry out a line."""


class Session:
    """An engine that has answered `uci` and been given its options."""

    def __init__(self, program: str, options: Mapping[str, object] | None = None) -> None:
        self._program = program
        self._process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        try:
            lines = self.ask("uci", "uciok")
            self.name = next((line.removeprefix("id name ") for line in lines if line.startswith("id name ")), program)
            for name, value in (options or {}).items():
                self.tell(f"setoption name {name} value {value}")
        except BaseException:
            self.close()
            raise

    def send(self, line: str) -> None:
        """Writes a line and waits for nothing."""
        if "\n" in line or "\r" in line:
            raise RefusedError(f"a command cannot hold a line break: {line!r}")
        try:
            self._input.write(line + "\n")
            self._input.flush()
        except BrokenPipeError:
            raise self._ended() from None

    def read_until(self, word: str) -> list[str]:
        """The lines up to and including the first that starts with `word`. Raises if one reports an error."""
        lines: list[str] = []
        while not lines or lines[-1].partition(" ")[0] != word:
            line = self._output.readline()
            if not line:
                raise self._ended()
            lines.append(line.strip())
        for line in lines:
            if line.startswith(ERROR_PREFIX):
                raise RefusedError(line.removeprefix(ERROR_PREFIX).strip())
        return lines

    def ask(self, line: str, word: str) -> list[str]:
        """Sends a line whose answer ends with a line that starts with `word`."""
        self.send(line)
        return self.read_until(word)

    def tell(self, line: str) -> None:
        """Sends a line that has no answer, and waits until it has been carried out."""
        self.send(line)
        self.ask("isready", "readyok")

    def query(self, line: str) -> str:
        """Asks one of the questions about the position, and gives the answer without its first word."""
        return self.ask(line, line.split()[0])[-1].partition(" ")[2]

    def peak_memory(self) -> int:
        """The most bytes that have been resident; on systems that do not record it, those resident now."""
        if sys.platform == "linux":
            status = Path(f"/proc/{self._process.pid}/status").read_text()
            return int(status.partition("VmHWM:")[2].split()[0]) * 1024
        memory = psutil.Process(self._process.pid).memory_info()
        return int(getattr(memory, "peak_wset", memory.rss))

    def close(self) -> None:
        with contextlib.suppress(ToolError, ValueError):
            self.send("quit")
        with contextlib.suppress(BrokenPipeError):
            self._input.close()
        self._output.close()
        try:
            self._process.wait(QUIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _ended(self) -> ToolError:
        return ToolError(f"{self._program} ended unexpectedly")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
