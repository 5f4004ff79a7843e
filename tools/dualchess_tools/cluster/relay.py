"""Runs the binary with `--relay`, and carries its units to a pool and their answers back.

So the run's folder, its resumption, the statistics and the tuners are the binary's own, as on one machine.
"""

import asyncio
import contextlib
import json
from collections.abc import Callable

from .pool import Pool

# An attachment may be a whole engine.
LONGEST_LINE = 1 << 31

OpenPool = Callable[[Callable[[bytes], None]], contextlib.AbstractAsyncContextManager[Pool]]


async def drive(command: list[str], open_pool: OpenPool) -> int:
    """Returns the binary's exit status."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, limit=LONGEST_LINE)
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        await _carry(process.stdout, process.stdin.write, open_pool)
        return await process.wait()
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def _carry(lines: asyncio.StreamReader, answer: Callable[[bytes], None], open_pool: OpenPool) -> None:
    attachments: dict[str, bytes] = {}
    pool: Pool | None = None
    async with contextlib.AsyncExitStack() as stack:
        async for line in lines:
            if line.startswith(b'{"attachment":'):
                attachments[json.loads(line)["attachment"]] = line
            elif line.startswith(b'{"unit":'):
                # No cluster is started for wrong flags, or for a run that is finished.
                pool = pool or await stack.enter_async_context(open_pool(answer))
                unit = json.loads(line)
                pool.add(unit["unit"], [*(attachments[name] for name in unit["needs"]), line])
            elif line.startswith(b'{"cancel_below":'):
                if pool:
                    pool.cancel_below(json.loads(line)["cancel_below"])
            else:
                print(line.decode(), end="", flush=True)
