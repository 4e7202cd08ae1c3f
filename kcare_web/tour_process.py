"""A tour as a process of its own, so that its heavy work never keeps the server from a stop."""

import asyncio
import json
import os
import signal
import sys
from collections.abc import Callable
from functools import partial

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Outcome
from kcare_core.processes import die_with


class TourProcess:
    """Runs `kcare site explore` against this robot, one at a time."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self.is_running = False

    async def run(self, namespace: str, led: bool, tell: Callable[[str], None]) -> Outcome:
        """Make a tour, and pass on its progress. Raises Failure if one is running."""
        if self.is_running:
            raise Failure(Code.BUSY, "a tour is under way")
        self.is_running = True
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "kcare", "site", "explore", "--json", *["--led"] * led),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                env=os.environ | {"KCARE_NAMESPACE": namespace},
                preexec_fn=partial(die_with, os.getpid()),
            )
            assert process.stdout
            assert process.stderr
            printed = asyncio.ensure_future(process.stdout.read())
            async for line in process.stderr:
                if "Ctrl-C" not in (text := line.decode(errors="replace").strip()):
                    tell(text)
            await process.wait()
            if not (result := await printed):
                raise Failure(
                    Code.CANCELLED if process.returncode == -signal.SIGINT else Code.INTERNAL,
                    "the tour has ended early",
                )
            report = json.loads(result)
            if report["code"]:
                raise Failure(Code(report["code"]), report["message"])
            return Outcome(message=f"Mapped {report['area_m2']:.0f} m² of floor.")
        finally:
            self.end()
            self._process, self.is_running = None, False

    def end(self) -> None:
        """End the tour as Ctrl-C would, which keeps its map."""
        if self._process and self._process.returncode is None:
            self._process.send_signal(signal.SIGINT)
