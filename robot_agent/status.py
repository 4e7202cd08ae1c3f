"""What the agent shows to anyone who watches: the running request, and its beliefs."""

from dataclasses import replace

from kcare_core.comms import messages as m
from kcare_core.comms import ports, views
from kcare_core.comms.bus import Bus
from robot_agent.memory.beliefs import Beliefs

MAX_INSTRUCTION = 2000
GRIPPER = "gripper"


class StatusPublisher:
    """Publishes the state of the current run, and the beliefs whenever they change."""

    def __init__(self, bus: Bus, beliefs: Beliefs) -> None:
        self._bus, self._beliefs = bus, beliefs
        self._runs, self._world = bus.publisher(ports.RUN_STATE), bus.publisher(ports.BELIEFS)
        self._run = views.RunState(bus.now())
        self._believed: views.Beliefs | None = None

    def publish(self) -> None:
        self._runs.publish(replace(self._run, stamp=self._bus.now()))
        held = dict.fromkeys(self._beliefs.held, GRIPPER)
        objects = tuple(
            views.Belief(name, belief.place or held.get(name, ""), belief.stamp, belief.source)
            for name, belief in self._beliefs.objects.items()
        )
        believed = views.Beliefs(objects, tuple(sorted(self._beliefs.ajar)))
        if believed != self._believed:
            self._believed = believed
            self._world.publish(believed)

    def begin(self, run_id: str, instruction: str) -> None:
        self._run = views.RunState(0.0, run_id, instruction[:MAX_INSTRUCTION], "running")
        self.publish()

    def advance(self, progress: m.TaskProgress, instruction: str) -> None:
        if progress.run_id == self._run.run_id:
            asked, goals, steps = instruction[:MAX_INSTRUCTION], progress.goals, progress.steps
            self._run = replace(self._run, instruction=asked, goals=goals, steps=steps)
            self.publish()

    def pause(self, paused: bool) -> None:
        if self._run.state != "ended":
            self._run = replace(self._run, state="paused" if paused else "running")
            self.publish()

    def end(self, result: m.TaskResult, instruction: str) -> None:
        """Publish a run's result. A request that was turned away does not hide a running one."""
        if result.run_id == self._run.run_id or self._run.state in ("idle", "ended"):
            ending = (result.code, result.message, result.goals, result.steps, result.options)
            asked = instruction[:MAX_INSTRUCTION]
            self._run = views.RunState(0.0, result.run_id, asked, "ended", *ending)
            self.publish()
