"""`tune engine` on a cluster. The binary runs the whole loop here, and asks for its games on standard output."""

import asyncio
import json
from pathlib import Path

from ..program import failure
from .flags import Flags, profile_files
from .pool import Pool
from .unit import Unit

REQUEST = b'{"id":'
LONGEST_LINE = 1 << 24


async def tune_engine(binary: str, flags: Flags, pool: Pool) -> None:
    # One unit more than threads keeps them busy while a result is on its way.
    relay = [] if "--relay" in flags else ["--relay", str(await pool.first_threads() + 1)]
    command = [binary, "tune", "engine", *flags.words, *relay]
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, limit=LONGEST_LINE)
    answers, lines = process.stdin, process.stdout
    assert answers is not None
    assert lines is not None

    async def answer(request: bytes) -> None:
        answers.write(await pool.run(_unit(request)))

    try:
        async with asyncio.TaskGroup() as group:
            async for line in lines:
                if line.startswith(REQUEST):
                    group.create_task(answer(line))
                else:
                    print(line.decode(), end="", flush=True)
        status = await process.wait()
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if status != 0:
        raise failure(command, status, "")


def _unit(line: bytes) -> Unit:
    """A request with its profiles, renamed to where a worker will put them."""
    request = json.loads(line)
    files: dict[str, bytes] = {}
    sent: dict[str, str] = {}
    for side in request["unit"]["sides"]:
        folder = sent.setdefault(side["profile"], f"profile{len(sent)}")
        files |= profile_files(Path(side["profile"]), folder)
        side["profile"] = folder
    return Unit(["tune", "engine-unit"], files, stdin=json.dumps(request))
