"""A command's session with a robot: connecting, recording or viewing it, and handling Ctrl-C."""

import asyncio
import contextlib
import signal
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING

from kcare.cli.keyboard import Keyboard
from kcare.cli.output import Output, Report
from kcare.cli.settings import SCENE, given_settings, setup_of
from kcare.wiring.real import require_simulation
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus

if TYPE_CHECKING:  # These load ROS or MuJoCo.
    from kcare_core.ros.bus import RosBus
    from kcare_sim.display.video import Recording
    from kcare_sim.display.viewer import Viewer

Work = Callable[[Bus, bool], Awaitable[Report]]
"""What a command does, given the bus and whether the robot is simulated. Ctrl-C cancels it."""


class RobotSession:
    """One command's use of the running robot, or of a simulator that it starts."""

    def __init__(self, arguments: Namespace, output: Output, shared: bool = False) -> None:
        """Set up from the command's options. Raises ConfigError.

        `shared` means that other programs will use its simulator.
        """
        self._shared = shared
        self._given, self.output = given_settings(arguments), output
        self.setup, self._lockstep = setup_of(arguments), arguments.lockstep
        self._sim = arguments.sim
        self.fronts: list[str] = []
        """The client nodes to start along with a simulator."""
        self._recording: Recording | None = None
        self._viewer: Viewer | None = None
        if arguments.record:
            from kcare_sim.display import video

            self._recording = video.Recording(arguments.record)
        if arguments.view:
            from kcare_sim.display import viewer

            self._viewer = viewer.Viewer(paced=self._lockstep)

    @cached_property
    def keyboard(self) -> Keyboard:
        return Keyboard()

    def require_simulation(self) -> None:
        """Raise ConfigError if the files are invalid, or a simulator may not be started."""
        self.setup.check()
        require_simulation(self.setup, self._sim)

    def caption(self, text: str) -> None:
        """Set the caption of the video, if one is being recorded."""
        if self._recording:
            self._recording.caption(text)

    def run(
        self, work: Work, title: str, before_start: Callable[[], object] = lambda: None
    ) -> Report:
        """Do `work` on the running robot, or on a simulator if `before_start` does not raise."""
        try:
            report = (self._in_lockstep if self._lockstep else self._on_graph)(work, before_start)
        except asyncio.CancelledError:
            raise Failure(Code.CANCELLED, "Cancelled.") from None
        finally:
            if self._viewer:
                self._viewer.close()
        self._save(title)
        return report

    def _in_lockstep(self, work: Work, before_start: Callable[[], object]) -> Report:
        from kcare.wiring.lockstep import Lockstep, run_lockstep

        async def main(graph: Lockstep) -> Report:
            cancel_on_signals()
            return await self._watched(work, graph.bus, simulated=True)

        self.require_simulation()
        before_start()
        return run_lockstep(self.setup, main)

    def _on_graph(self, work: Work, before_start: Callable[[], object]) -> Report:
        from kcare.wiring.connection import check_same, prefer_sim_time, reach_robot, run_on_graph

        unmet = [name for name in self._given if name not in SCENE]

        def start() -> None:
            before_start()
            unmet.clear()

        async def main(bus: "RosBus") -> Report:
            cancel_on_signals()
            setup, tell = (
                self.setup if self._shared else prefer_sim_time(self.setup),
                self.output.tell,
            )
            async with reach_robot(bus, setup, self._sim, tell, start, self.fronts) as graph:
                if unmet:
                    option = f"--{unmet[0].removeprefix('use_').replace('_', '-')}"
                    raise ConfigError(f"{option}: a robot is running; give it to `kcare up`")
                check_same(graph, setup, setup.settings.model_fields_set & set(SCENE))
                return await self._watched(work, bus, graph.simulated)

        return run_on_graph(main)

    async def _watched(self, work: Work, bus: Bus, simulated: bool) -> Report:
        if (self._recording or self._viewer) and not simulated:
            raise ConfigError("--record and --view show the simulator, and this robot is real")
        if self._recording:
            bus.subscribe(ports.SNAPSHOT, self._recording.add)
        if self._viewer:
            bus.subscribe(ports.SNAPSHOT, self._viewer.show)
        return await work(bus, simulated)

    def _save(self, title: str) -> None:
        from kcare.cli.progress import progress_bar

        if recording := self._recording:
            # The work is done, and its result must still be printed.
            try:
                with contextlib.suppress(KeyboardInterrupt), progress_bar("Drawing") as advance:
                    saved = recording.save(title, advance)
                    self.output.tell(f"Saved {recording.path}." if saved else "Nothing to record.")
            except ConfigError as error:
                self.output.tell(str(error))


def cancel_on_signals() -> None:
    """Cancel the current task on SIGINT, SIGTERM or SIGHUP."""
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a closed terminal is no reason to end.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
