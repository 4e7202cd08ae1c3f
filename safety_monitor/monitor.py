"""The safety monitor node: the only publisher on `hardware/*`."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, cast

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component, every
from kcare_core.comms.safety_reasons import CALLED_OUT
from kcare_core.comms.signals import Flag, JointState, Places, Velocity
from kcare_core.config.setup import Setup
from kcare_core.home.movables import to_boxes
from kcare_core.tasks import until
from safety_monitor.contacts import Contacts
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.geometry.sweep import Sweeper
from safety_monitor.kernel.form import MAX_LEAD_S
from safety_monitor.kernel.leases import AUTONOMY, TELEOP
from safety_monitor.kernel.outputs import MAX_REASON_LENGTH, Outputs
from safety_monitor.kernel.stops import STARTING, Stops, stop_file
from safety_monitor.monotonic_bus import MonotonicBus
from safety_monitor.motions.backing import BackOff
from safety_monitor.motions.follow import TrajectoryFollower
from safety_monitor.motions.player import Player
from safety_monitor.motions.reflexes import Reflexes
from safety_monitor.mux.mux import Mux, Source
from safety_monitor.report import Reporter
from safety_monitor.senses.senses import Senses
from safety_monitor.senses.switches import StopInputs
from safety_monitor.shadow import NullOutputs, ShadowMux

logger = logging.getLogger(__name__)

TICK_HZ = 50
WATCHDOG_PERIOD_S = 0.2
"""How often the monitor looks for other publishers, and for the manager."""
IN_USE_S = 1.0
"""How long a resource counts as in use after its lease, so its sensors are read at full rate."""
FAULT_CLEARS_S = 1.5
EARLY_S, MAX_WAITING = 0.3, 30
"""A joint command stamped less than EARLY_S ahead waits for its time. Up to MAX_WAITING may wait.
"""
CLOCK_LAG_S = 0.02
"""Outputs wait while the clock may be this far behind, as it tells whether they are late."""
VITAL = (ports.RUN_SKILL.node, ports.RUN_TASK.node, ports.JUDGE.node)


class Monitor(Component):
    """Connects the sensors, the mux, the stops and the drivers' outputs to the bus."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        bus = cast(Bus, MonotonicBus(bus, setup.settings.use_sim_time))
        self._bus, self._safety, robot, static_map = (
            bus,
            setup.robot.safety,
            setup.robot,
            StaticMap(setup),
        )
        sweeper = Sweeper(setup, static_map)
        self.senses = senses = Senses(setup, static_map, sweeper.shape)
        self._stops = Stops(stop_file(bus.scope, setup.settings.simulated) if bus.scope else None)
        self._shadow = (mode := setup.settings.mode) == "shadow"
        parts = (robot, static_map, sweeper, senses, self._stops, bus.now())
        self.mux = mux = ShadowMux(bus, *parts) if self._shadow else Mux(*parts)
        self._outputs = NullOutputs() if self._shadow else Outputs(bus, setup)
        self._reporter, player = Reporter(bus, mux, senses, mode), Player(bus, mux, self._flush)
        self._reflexes = Reflexes(bus, robot, mux, senses, player)
        self._backing = BackOff(bus, robot.base.radius, mux, senses, self._reflexes)
        self._contacts = Contacts(setup, mux, senses, self._backing, self._latch)
        self._readings, self._ticked = asyncio.Event(), asyncio.Event()
        self._resetting = asyncio.Lock()
        self._used: dict[Any, float] = {}
        self._commands: deque[m.JointCommand] = deque(maxlen=MAX_WAITING)
        self._missing: list[str] = []
        self._manager_silent_s, self._complaint = -math.inf, ""
        bus.subscribe(ports.JOINT_STATES, self._read_joints)
        self._sense(ports.ODOMETRY, senses.read_odometry)
        self._sense(ports.POSE, senses.read_pose)
        self._sense(ports.SCAN, senses.read_scan)
        for name, camera in robot.cameras:
            self._sense(ports.coarse_depth_topic(camera), partial(senses.read_depth, name))
            bus.subscribe(ports.info_topic(camera, "sensor"), partial(senses.read_info, name))
        bus.subscribe(ports.PEOPLE, self._read_people)
        bus.subscribe(ports.CORDS, senses.read_cords)
        inputs = self._safety.stop_inputs | self._safety.driver_faults
        self._switches = StopInputs(inputs, bus.published)
        for name, topic in self._safety.stop_inputs.items():
            bus.subscribe(
                ports.flag_topic(topic), partial(self._flag, topic, f"the {name} was pressed")
            )
        for name, topic in self._safety.driver_faults.items():
            bus.subscribe(
                ports.flag_topic(topic), partial(self._flag, topic, f"the {name} reported a fault")
            )
        bus.subscribe(ports.GRAPH_STATE, self._hear_manager)
        bus.subscribe(ports.CMD_VEL, partial(self._drive, "cmd_vel"))
        bus.subscribe(ports.CMD_VEL_TELEOP, partial(self._drive, "cmd_vel_teleop"))
        bus.subscribe(ports.JOINT_COMMAND, self._move)
        bus.serve(ports.STOP, partial(self._stop, "safety/stop was called", False))
        bus.serve(ports.SPOKEN_STOP, partial(self._stop, CALLED_OUT, True))
        if not self._shadow:
            bus.serve(ports.ASSIST, self._assist)
            bus.serve(ports.BACK_OFF, self._backing.back_off)
            bus.serve(ports.LET_GO, self._reflexes.let_go)
        bus.serve(ports.RESET, self._reset)
        if mode == "cautious" and isinstance(self._outputs, Outputs):
            bus.serve(ports.FALL_SILENT, self._outputs.fall_silent)
        bus.serve(ports.CONFIRM_FURNITURE, self._confirm_furniture)
        bus.serve(ports.HOLD, self._asked_to_hold)
        bus.serve(ports.ACQUIRE, self._acquire)
        bus.serve(ports.RELEASE, self._release)
        bus.serve(ports.OPEN_GRIPPER, self._reflexes.open_gripper)
        bus.serve_action(
            ports.FOLLOW, TrajectoryFollower(bus, robot, mux, senses, sweeper, player).follow
        )

    async def run(self) -> None:
        try:
            await asyncio.gather(
                every(1 / TICK_HZ, self._tick),
                every(WATCHDOG_PERIOD_S, self._watchdog),
                self._in_slices(self._readings, self.senses.work),
                self._in_slices(self._ticked, lambda: self.mux.recheck(self._bus.now())),
                *([] if self._shadow else [self._reflexes.retreat(), self._reflexes.glance()]),
                self._contacts.ease_off(),
                self._outputs.send_grips(self._latch),
            )
        finally:
            self._stops.hold = STARTING
            self._halt()

    def _tick(self) -> None:
        now = self._bus.now()
        self._outputs.drive(sent := self.mux.tick(now))
        self._flush()
        if not self._shadow:
            self._contacts.watch(sent)
        self._pass_commands()
        self._used |= dict.fromkeys(self.mux.leases.held, now)
        self.senses.in_use = {name for name, at in self._used.items() if now - at < IN_USE_S}
        self._reporter.report(now)
        if self.senses.in_use:
            self._ticked.set()

    def _flush(self) -> None:
        if self._bus.clock_lag_s() < CLOCK_LAG_S:
            self.mux.send_outputs(self._outputs.send, self._bus.now)
        elif self.mux.outbox:
            asyncio.get_running_loop().call_soon(self._flush)

    def _halt(self) -> None:
        """Apply the stop state: brake if stopped, save it and report it.

        Call it after any change.
        """
        now, self.senses.assisting = self._bus.now(), self._stops.assisting
        if self._stops.failure:
            self._outputs.drive(self.mux.base.rest(now))
        self.mux.halt(now)
        self._flush()
        self._stops.save()
        self._reporter.report(now)

    def _sense(self, topic: ports.Topic[Any], read: Callable[[Any, float], None]) -> None:
        def take(reading: Any) -> None:
            read(reading, self._bus.now())
            if self.senses.busy:
                self._readings.set()

        self._bus.subscribe(topic, take)

    async def _in_slices(self, due: asyncio.Event, work: Callable[[], Iterator[None]]) -> None:
        """Run `work` each time that `due` is set, and let other tasks run between its slices.

        A stop or a command then waits for one slice at most.
        """
        while await due.wait():
            due.clear()
            slices = work()
            while self._slice(slices):
                await asyncio.sleep(0)

    def _slice(self, slices: Iterator[None]) -> bool:
        more = next(slices, False) is None
        self._flush()
        return more

    def _read_joints(self, state: JointState) -> None:
        sent = self.mux.gates["gripper"].commanded(state.stamp)
        self.senses.grip_command = float(sent[0][0]) if sent else self.senses.grip_command
        self.senses.read_joints(state, self._bus.now())
        if self.senses.busy:
            self._readings.set()

    def _read_people(self, people: Places) -> None:
        try:
            self.senses.read_people(people, self._bus.now())
        except ValueError as error:
            if self._complaint != (complaint := f"dropped a message on people: {error}"):
                self._complaint = complaint
                logger.error("%s", complaint)

    def _flag(self, topic: str, cause: str, flag: Flag) -> None:
        self._report_cause(topic, cause * flag.raised)
        self._switches.hear(topic, flag.raised, self._bus.now())

    def _report_cause(self, source: str, cause: str) -> None:
        count = self._stops.count
        self._stops.report(source, cause, mild=source in self._safety.bumpers)
        if self._stops.count != count:
            self._halt()

    def _hear_manager(self, graph: m.GraphState) -> None:
        self._manager_silent_s = 0.0
        self._missing = [n.node for n in graph.nodes if n.node in VITAL and n.state != "active"]

    def _watchdog(self) -> None:
        for name, cause in self._outputs.bypasses().items():
            self._report_cause(name, cause)
        self.senses.stop_input_fault = self._switches.problem(self._bus.now())
        # Counted in calls, so that a stall of this process is not the manager's.
        self._manager_silent_s += WATCHDOG_PERIOD_S
        if self._manager_silent_s > ports.SILENCE_S:
            self._manager_silent_s = -math.inf
            self._hold(m.Hold(f"the manager node was silent for {ports.SILENCE_S:g} s"))

    def _drive(self, source: Source, velocity: Velocity) -> None:
        self._outputs.drive(self.mux.drive(source, velocity, self._bus.now()))

    def _move(self, command: m.JointCommand) -> None:
        self._commands.append(command)
        self._pass_commands()

    def _pass_commands(self) -> None:
        """Give the queued joint commands to the mux, except those that are a little early.

        On simulated time a command can overtake the /clock message of its stamp, so it waits.
        """
        commands, now = self._commands, self._bus.now()
        while commands and not MAX_LEAD_S < commands[0].segment.stamp - now < EARLY_S:
            self.mux.move(commands.popleft(), now)
            self._flush()

    def _latch(self, reason: str, mild: bool = False) -> None:
        self._stops.latch(reason, mild)
        self._halt()

    def _stop(self, reason: str, mild: bool, _: m.Empty) -> m.Outcome:
        self._latch(reason, mild)
        return m.Outcome(message="stopped")

    def _assist(self, _: m.Empty) -> m.Outcome:
        self._stops.assist()
        self._halt()
        return m.Outcome(message="it may move slowly")

    def _confirm_furniture(self, said: m.Confirmation) -> m.Outcome:
        if len(said.box) != 6 or not all(map(math.isfinite, said.box)):
            raise Failure(Code.BAD_INPUT, "a box is its x, y, yaw, depth, width and height")
        take = self.senses.confirm_furniture if said.confirmed else self.senses.propose_furniture
        take(*to_boxes(said.box))
        return m.Outcome()

    async def _asked_to_hold(self, hold: m.Hold) -> m.Outcome:
        """Set or release the manager's hold.

        Any node can call this, so a release must agree with what the manager publishes.
        """
        if not (hold.reason or await until(lambda: not self._missing, ports.HEARTBEAT_S)):
            raise Failure(Code.NODE_LOST, f"the {self._missing[0]} node is not active")
        return self._hold(hold)

    def _hold(self, hold: m.Hold) -> m.Outcome:
        self._stops.hold_for(hold.reason[:MAX_REASON_LENGTH])
        self._halt()
        return m.Outcome()

    async def _reset(self, _: m.Empty) -> m.Outcome:
        stops, count = self._stops, self._stops.count
        async with self._resetting:
            if not (stops.failure or stops.assisting):
                return m.Outcome(message="the robot was not stopped")
            faults = set(self._safety.driver_faults.values())
            if stops.latched and not set(stops.causes) - faults:
                await self._recover()
                await until(lambda: not stops.causes, FAULT_CLEARS_S)
            if stops.count != count:
                raise Failure(Code.ESTOP, "the robot was stopped again during the reset")
            stops.reset()
            self._halt()
        if stops.failure:
            return m.Outcome(code=Code.NODE_LOST, message=f"the robot still waits: {stops.hold}")
        return m.Outcome(message="released")

    async def _recover(self) -> None:
        """Recover the drivers, and command the joints to where they are before and after.

        A driver that comes back must not return to where it was before a hand moved it.
        """
        await self._settle()
        await self._outputs.recover()
        await self._settle()

    async def _settle(self) -> None:
        gates, since = self.mux.gates, self._bus.now()

        def measured_at_rest() -> bool:
            stamp = self.senses.body.joint_health.stamp
            return stamp > since and not any(gate.moving(stamp) for gate in gates.values())

        if not await until(measured_at_rest, FAULT_CLEARS_S):
            raise Failure(Code.HW_FAULT, "the robot stays stopped: joint_states is silent")
        for resource in ("arm", "head"):
            gates[resource].settle(self._bus.now())
        self._flush()

    def _acquire(self, request: m.LeaseRequest) -> m.LeaseGrant:
        if not AUTONOMY <= request.priority < TELEOP:
            raise Failure(Code.BAD_INPUT, f"a priority is from {AUTONOMY} to {TELEOP - 1}")
        return m.LeaseGrant(token=self.mux.acquire(request, self._bus.now()))

    def _release(self, request: m.LeaseRelease) -> m.Outcome:
        self.mux.release(request.token)
        return m.Outcome()
