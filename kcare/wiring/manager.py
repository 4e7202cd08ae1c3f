"""The manager node. It watches heartbeats and drives transitions, and starts no process."""

import asyncio
import contextlib
import math
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kcare.wiring.client_nodes import MOST_EXCUSED, ClientWatchdog
from kcare.wiring.graph import nodes_of
from kcare_core import processes
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component, every
from kcare_core.comms.client import REST_TIMEOUT_S
from kcare_core.comms.signals import Flag
from kcare_core.config.setup import Setup
from kcare_core.tasks import until

START_TIMEOUT_S = 30.0
"""How long a node may be silent while it loads and configures."""
DEACTIVATE_TIMEOUT_S = HOLD_TIMEOUT_S = 1.0
WAKING_S = 2.0
"""How long the graph waits for a new monitor to hear its sensors. A dead one is only a warning."""
REPORT_TICKS = 2
UNTESTED = "nobody has acknowledged a test of the alerts; run `kcare alerts --test`"
_NEXT = {"unconfigured": "configure", "inactive": "activate"}
_LEVELS = {"active": "ok", "failed": "error", "lost": "error"}


@dataclass
class _Watch:
    """What the manager knows of one node."""

    beat: m.Heartbeat
    without: str
    silent_s: float = 0.0
    """How long the node has been silent.

    It is counted in the manager's ticks, so that a stall of the manager makes no node lost.
    """
    queued_s: float = math.inf
    """How long its process had waited for a core by the last tick of this silence."""
    was_active: bool = False
    """Whether this process has been active. From then on, its state is the user's to change."""
    asked: str = ""
    local: bool = False
    """Whether its process is on this machine, where its death shows at once."""

    @property
    def status(self) -> m.Heartbeat:
        beat = self.beat
        starting_up = not self.was_active and beat.state not in ("failed", "lost")
        beat = replace(beat, state="starting") if starting_up else beat
        if beat.state != "active" and self.without:
            return replace(beat, detail="; ".join(filter(None, (beat.detail, self.without))))
        return beat


class Manager(Component):
    """The node that activates the others in order, and holds the robot if a vital one is down."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._bus, self._settings = bus, setup.settings
        nodes = nodes_of(setup)
        self._watches = {n.name: _Watch(m.Heartbeat(n.name, "starting"), n.without) for n in nodes}
        self._released = 1
        """How many nodes, in order, may be activated."""
        self._states = bus.publisher(ports.GRAPH_STATE)
        self._diagnostics = bus.publisher(ports.DIAGNOSTICS)
        self._calls: set[asyncio.Task[None]] = set()
        self._closing, self._reported, self._ticks = False, tuple[m.Heartbeat, ...](), 0
        self._held: str | None = None
        """The reason for a hold that the monitor last reported."""
        self._holding, self._introduced = False, False
        self._waking, self._first_told = True, math.inf
        for name, watch in self._watches.items():
            bus.subscribe(ports.heartbeat(name), partial(self._hear, watch))
        bus.subscribe(ports.SAFETY_STATE, self._hear_monitor)
        self._fronts, self._reported_clients = ClientWatchdog(bus), tuple[m.Heartbeat, ...]()
        self._untested = not self._settings.simulated
        self._attended = self._untested and _attended(setup)
        bus.subscribe(ports.ALERTS, self._hear_alerts)
        self._reloaded = bus.publisher(ports.RELOADED)
        bus.serve(ports.RELOAD, self._reload)

    async def run(self) -> None:
        await every(ports.HEARTBEAT_S, self._tick)

    async def shut_down(self) -> None:
        """Deactivate the nodes from the agent down, each once it has brought the robot to rest."""
        self._closing = True
        for name, watch in reversed(self._watches.items()):
            if watch.beat.state == "active":
                with contextlib.suppress(Failure):
                    await self._deactivate(name, watch)

    async def _reload(self, _: m.Empty) -> m.Outcome:
        """Have the monitor and the nodes after it read their files again.

        They are cleaned up and then activated again in order. The drivers' nodes keep running.
        """
        if self._closing or not self._all_active():
            raise Failure(Code.BUSY, "not every node is active; `kcare status` says which")
        try:
            (setup := Setup(self._settings)).check()
        except ConfigError as error:
            raise Failure(Code.BAD_INPUT, str(error)) from None
        self._attended = _attended(setup)
        names, self._closing = list(self._watches), True
        first = names.index(ports.HOLD.node)
        try:
            for name in reversed(names[first:]):
                await self._clean_up(name, self._watches[name])
        finally:
            self._held, self._waking, self._first_told = None, True, math.inf
            self._closing, self._released = False, first + 1
            self._advance()
            self._report()
        if not await until(self._all_active, START_TIMEOUT_S * 2):
            raise Failure(Code.NODE_LOST, "not every node came back; `kcare status` says which")
        self._fronts.expect_restarts()
        self._reloaded.publish(Flag(True))
        return m.Outcome(message="the robot has read its files again")

    def _all_active(self) -> bool:
        return {node.state for node in self._reported} == {"active"}

    async def _clean_up(self, name: str, watch: _Watch) -> None:
        change = partial(self._bus.call, ports.change_state(name))
        (await change(m.Transition("deactivate"))).check()
        await until(lambda: watch.beat.state == "inactive", REST_TIMEOUT_S)
        try:
            (await change(m.Transition("cleanup"))).check()
            await until(lambda: watch.beat.state == "unconfigured", REST_TIMEOUT_S)
        finally:
            watch.was_active, watch.asked = False, ""

    async def _deactivate(self, name: str, watch: _Watch) -> None:
        await self._bus.call(
            ports.change_state(name), m.Transition("deactivate"), DEACTIVATE_TIMEOUT_S
        )
        await until(lambda: watch.beat.state not in ("active", "deactivating"), REST_TIMEOUT_S)

    def _hear(self, watch: _Watch, beat: m.Heartbeat) -> None:
        if (beat.pid, beat.born) != (watch.beat.pid, watch.beat.born):
            watch.was_active, watch.asked = False, ""
            watch.local = processes.runs(beat.pid, beat.born)
            if beat.node == ports.HOLD.node and watch.beat.pid:
                self._held, self._waking, self._first_told = None, True, math.inf
        watch.beat, watch.silent_s = beat, 0.0
        watch.was_active |= beat.state == "active"
        self._advance()
        self._report()

    def _hear_monitor(self, state: m.SafetyState) -> None:
        self._held, self._first_told = state.hold, min(self._first_told, state.stamp)
        self._waking &= bool(state.warnings) and state.stamp - self._first_told < WAKING_S
        self._report()

    def _hear_alerts(self, alerts: m.Alerts) -> None:
        """Note a passed test of the alerts.

        It counts until the next start, so that a lost file stops nothing.
        """
        self._untested &= not alerts.tested
        self._report()

    def _hold(self) -> str:
        """Return why the robot must be held at rest, or an empty string.

        A new manager holds it at first, since what happened while none watched is not known.
        """
        if not self._introduced:
            return "the manager node has just started"
        for name, watch in self._watches.items():
            if not watch.without and (beat := watch.status).state != "active":
                if beat.state == "starting" and not beat.pid:
                    return f"the manager node has yet to hear from the {name} node"
                return f"the {name} node {beat.detail or 'is not active'}"
        return UNTESTED * (self._untested and not self._attended)

    async def _tell_monitor(self, reason: str) -> None:
        with contextlib.suppress(Failure):
            (await self._bus.call(ports.HOLD, m.Hold(reason), HOLD_TIMEOUT_S)).check()
            self._held, self._introduced = reason, True
        self._holding = False
        if self._held == reason:
            self._report()

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        call = asyncio.create_task(work)
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)

    def _advance(self) -> None:
        """Configure the nodes, and activate each after those before it, except the alerts node.

        No node waits for the alerts node to be active.
        """
        for index, (name, watch) in enumerate(self._watches.items()):
            awaited = not watch.was_active and name != ports.RAISE.node
            if not awaited and index + 1 == self._released:
                self._released += 1
            label = _NEXT.get(watch.beat.state, "")
            waits = label == "activate" and index >= self._released
            if label not in ("", watch.asked) and not (waits or watch.was_active or self._closing):
                watch.asked = label
                self._begin(self._change(name, watch, label))

    async def _change(self, name: str, watch: _Watch, label: str) -> None:
        try:
            await self._bus.call(ports.change_state(name), m.Transition(label))
        except Failure:
            watch.asked = ""

    def _tick(self) -> None:
        for watch in self._watches.values():
            watch.silent_s += ports.HEARTBEAT_S - self._excused_s(watch)
            allowed_s = ports.SILENCE_S if watch.was_active else START_TIMEOUT_S
            beat = watch.beat
            if watch.local and not processes.runs(beat.pid, beat.born) and beat.state != "lost":
                watch.beat = replace(beat, state="lost", detail="died")
            elif watch.silent_s > allowed_s and beat.state != "lost":
                fate = "was silent for" if beat.pid else "did not start in"
                watch.beat = replace(beat, state="lost", detail=f"{fate} {allowed_s:g} s")
                if beat.pid:
                    processes.kill(beat.pid, beat.born)
        self._ticks += 1
        self._fronts.tick()
        self._report(always=self._ticks % REPORT_TICKS == 1)

    def _excused_s(self, watch: _Watch) -> float:
        """Return how much of this tick a node waited for a CPU core, on simulated time.

        Simulated time waits for such a node, so the wait is not silence.
        """
        if not (self._settings.use_sim_time and watch.local and watch.silent_s):
            watch.queued_s = math.inf
            return 0.0
        before, watch.queued_s = watch.queued_s, processes.queued_s(watch.beat.pid)
        return min(max(watch.queued_s - before, 0.0), MOST_EXCUSED * ports.HEARTBEAT_S)

    def _report(self, always: bool = False) -> None:
        hold, statuses = self._hold(), {name: w.status for name, w in self._watches.items()}
        monitor = statuses[ports.HOLD.node]
        if monitor.state == "active" and (hold != self._held or not self._introduced):
            if not (self._holding or self._closing):
                self._holding = True
                self._begin(self._tell_monitor(hold))
            if not (hold and self._introduced):  # The graph is ready only once it may move.
                statuses[monitor.node] = replace(monitor, state="starting")
        elif monitor.state == "active" and self._waking and not hold:
            statuses[monitor.node] = replace(monitor, state="starting")
        nodes, fronts = tuple(statuses.values()), self._fronts.states
        if (nodes, fronts) == (self._reported, self._reported_clients) and not always:
            return
        self._reported_clients = fronts
        self._reported, now, settings = nodes, self._bus.now(), self._settings
        scene = (settings.site, settings.robot, settings.seed, settings.simulated)
        self._states.publish(m.GraphState(now, *scene, nodes, settings.use_sim_time, fronts))
        parts = (
            m.Health(
                f"kcare: {node.node}",
                _LEVELS.get(node.state, "warning"),
                f"{node.state}: {node.detail}" if node.detail else node.state,
            )
            for node in (*nodes, *fronts)
        )
        self._diagnostics.publish(m.Diagnostics(now, tuple(parts)))


def _attended(setup: Setup) -> bool:
    try:
        return setup.settings.mode != "normal" or setup.site.attended
    except ConfigError:  # The nodes that need the site say what is wrong with it.
        return False
