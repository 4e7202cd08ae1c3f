"""The lifecycle node around any component."""

import asyncio
import os
from contextlib import suppress
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.lifecycle import LifecycleNode, TransitionCallbackReturn

from kcare.wiring.graph import SIMULATOR, NodeSpec, with_backend
from kcare.wiring.parameters import declare_settings, read_settings
from kcare_core import processes
from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.comms.bus import Component
from kcare_core.comms.client import REST_TIMEOUT_S
from kcare_core.comms.messages import Heartbeat
from kcare_core.config.setup import Settings, Setup
from kcare_core.ros.bus import RosBus
from kcare_core.ros.clocks import FollowingClock, LeadingClock, WallClock
from kcare_core.ros.loop import RCLError, RosLoop
from kcare_core.ros.remapping import Remapping
from kcare_core.tasks import race, until

SUCCESS, FAILURE = TransitionCallbackReturn.SUCCESS, TransitionCallbackReturn.FAILURE
DISCOVERY_S = 15.0
"""When many nodes start at once, DDS can take over 5 s to show them one another's services."""
TURN_S = 10.0
"""How long a node that is to end waits for the manager to deactivate it."""
EXIT_DELAY_S = 0.05
"""Time for the results of cancelled goals to leave before the process ends."""
NO_CLOCK = "use_sim_time is set, and nothing has come on /clock"


class ComponentNode(LifecycleNode):
    """A ROS lifecycle node that builds a component when configured, and runs it when active.

    A bug in the component ends the process.
    """

    def __init__(self, spec: NodeSpec) -> None:
        """Declare the parameters, and import the component. Raises ConfigError."""
        super().__init__(spec.name, enable_rosout=False)
        declare_settings(self, lambda: self._configured is None)
        settings = read_settings(self)
        with_backend(spec, settings).load()
        self._spec = spec
        self.loop = RosLoop(self, _clock(self, settings))
        self._phase, self._detail, self._born = "unconfigured", "", processes.born(os.getpid())
        self._heartbeats = RosBus(self, self.loop).publisher(ports.heartbeat(spec.name))
        self._configured: tuple[RosBus, Component] | None = None
        self._work: set[asyncio.Task[None]] = set()
        self._crashed: asyncio.Future[None] = self.loop.create_future()
        self._ending = asyncio.Event()
        self._survive_invalid_transitions()

    async def serve(self) -> None:
        """Send heartbeats until cancelled or ended, then bring running goals to rest."""
        # On the wall clock, or a slow simulation would pass for frozen nodes.
        self.create_timer(
            ports.HEARTBEAT_S, self._beat, clock=Clock(clock_type=ClockType.STEADY_TIME)
        )
        self._beat()
        with suppress(asyncio.CancelledError):
            await race(self._crashed, self._turn_to_end())
        self.on_deactivate(None)
        await self._rest()
        await asyncio.sleep(EXIT_DELAY_S)

    def end_in_turn(self) -> None:
        """End this node once the manager has deactivated it, or after TURN_S.

        `ros2 launch` signals every node at once, and the monitor must outlast the others.
        """
        self._ending.set()

    async def _turn_to_end(self) -> None:
        await self._ending.wait()
        await until(lambda: self._phase not in ("active", "deactivating"), TURN_S)

    def on_configure(self, state: Any) -> TransitionCallbackReturn:
        bus = None
        try:
            if not self.loop.clock.now():
                raise ConfigError(NO_CLOCK)
            setup = Setup(read_settings(self))
            bus = RosBus(self, self.loop, Remapping.of(setup), DISCOVERY_S)
            bus.active = False
            self._configured = bus, with_backend(self._spec, setup.settings).load()(bus, setup)
        except ConfigError as error:
            self.get_logger().error(str(error))
            if bus:
                bus.close()
            self._enter("failed", str(error))
            return FAILURE
        except Exception as error:  # rclpy would swallow it.
            self._crashed.set_exception(error)
            return FAILURE
        return self._enter("inactive")

    def on_activate(self, state: Any) -> TransitionCallbackReturn:
        assert self._configured
        bus, component = self._configured
        bus.active = True
        self._only(component.run())
        return self._enter("active")

    def on_deactivate(self, state: Any) -> TransitionCallbackReturn:
        async def settle() -> None:
            await self._rest()
            self._enter("inactive")

        if self._configured:
            self._configured[0].deactivate()
        self._only(settle())
        return self._enter("deactivating")

    def on_cleanup(self, state: Any) -> TransitionCallbackReturn:
        assert self._configured
        if self._configured[0].busy:
            return FAILURE
        self._only(asyncio.sleep(0))
        self._configured[0].close()
        self._configured = None
        return self._enter("unconfigured")

    def on_shutdown(self, state: Any) -> TransitionCallbackReturn:
        if self._configured:
            self._configured[0].deactivate()
        self._only(asyncio.sleep(0))
        return self._enter("finalized")

    async def _rest(self) -> None:
        await until(lambda: not (self._configured and self._configured[0].busy), REST_TIMEOUT_S)

    def _only(self, work: Any) -> None:
        """Run `work` in place of what the last state ran."""

        def ended(task: "asyncio.Task[None]") -> None:
            self._work.discard(task)
            if not (task.cancelled() or self._crashed.done()) and (error := task.exception()):
                self._crashed.set_exception(error)

        for earlier in self._work:
            earlier.cancel()
        task = self.loop.create_task(work)
        self._work.add(task)
        task.add_done_callback(ended)

    def _enter(self, phase: str, detail: str = "") -> TransitionCallbackReturn:
        self._phase, self._detail = phase, detail
        self._beat()
        return SUCCESS

    def _beat(self) -> None:
        state = (self._phase, self._detail) if self.loop.clock.now() else ("starting", NO_CLOCK)
        self._heartbeats.publish(Heartbeat(self.get_name(), *state, os.getpid(), self._born))

    def _survive_invalid_transitions(self) -> None:
        """Answer a request for a transition that does not apply, where rclpy would only raise."""
        service = next(s for s in self.services if s.srv_name.endswith("/change_state"))
        change = service.callback

        def guarded(request: Any, response: Any) -> Any:
            try:
                return change(request, response)
            except RCLError:
                return response

        service.callback = guarded


def _clock(node: LifecycleNode, settings: Settings) -> WallClock:
    if not settings.use_sim_time:
        return WallClock(node)
    if node.get_name() != SIMULATOR.name:
        return FollowingClock(node)
    processes.set_niceness(
        processes.LOW_PRIORITY
    )  # So time also waits for a node that lacks a core.
    # It never passes its launcher's age, so a simulator that is restarted does not turn time back.
    start = processes.age_s(int(os.environ.get(processes.LAUNCHER_PID, 0)))
    return LeadingClock(node, settings.sim_speed, start)
