"""The yardstick: Stockfish's own `bench` command."""

import re
import shutil
import subprocess

from ..program import ToolError, run

# Debian installs it outside root's PATH.
DEBIAN_PATH = "/usr/games/stockfish"


class Stockfish:
    def __init__(self, given: str | None) -> None:
        found = shutil.which(given) if given else shutil.which(DEBIAN_PATH) or shutil.which("stockfish")
        if found is None:
            raise ToolError(f"cannot find '{given or 'stockfish'}': install Stockfish, or give --stockfish PATH")
        self.path = found

    def build(self) -> str:
        """Its version and the instruction sets it was compiled for, which its speed depends on."""
        text = run([self.path, "compiler"])
        settings = re.search(r"Compilation settings[^:]*:\s*(.*)", text)
        return f"{text.partition(' by ')[0].strip()} ({settings[1].strip() if settings else 'unknown build'})"

    def bench(self, *arguments: object) -> float:
        """Nodes a second. The arguments are hash, threads, limit, positions and the kind of limit."""
        command = [self.path, "bench", *map(str, arguments)]
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
        speed = re.search(r"Nodes/second\s*:\s*(\d+)", done.stderr)
        if speed is None:
            raise ToolError(f"`{' '.join(command)}` reported no speed")
        return float(speed[1])
