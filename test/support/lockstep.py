"""A simulated robot in lockstep for tests, and ways to vary its files and the test cases."""

import asyncio
from functools import cache, partial

import numpy as np
import pytest
import yaml

from kcare.wiring.graph import SIMULATED_ROBOT, NodeSpec
from kcare.wiring.lockstep import run_lockstep
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.comms.joint_goals import JointGoal
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.config.robot import load_robot
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.tasks import in_time, until
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator

HOME, KAAIR = cache(load_site)("home"), cache(load_robot)("kaair")


class Rig:
    """A test's handle on a running simulation: its bus, nodes, ground truth and judge."""

    def __init__(self, graph, setup):
        self.bus, self.nodes, self.setup = graph.bus, graph.components, setup
        self.client, self.sim = Client(graph.bus), graph.components["simulator"]
        self.truth, self.judge = self.sim.truth, self.sim.judge
        self.phases = []

    @property
    def body(self):
        return self.nodes["skills"].body

    @property
    def pose(self):
        return true_pose(self.sim.scene, self.setup.robot)

    @property
    def tool(self):
        return self.truth.data.body(self.setup.robot.arm.tool_frame).xpos.copy()

    def joints(self, resource="arm"):
        names = self.setup.robot.group(resource)
        return np.array([self.truth.data.joint(name).qpos[0] for name in names])

    def speed(self):
        """Return the speed of the robot's fastest joint or wheel."""
        robot = self.setup.robot
        names = (*robot.joints, robot.base.left_wheel, robot.base.right_wheel)
        return max(abs(self.truth.data.joint(name).qvel[0]) for name in names)

    async def start(self, request):
        def note(progress):
            self.phases += [s.detail for s in progress.steps if s.state == "running"]

        return await self.bus.start(ports.RUN_TASK, m.Task(request), note)

    async def ask(self, request):
        return await in_time((await self.start(request)).result(), 1200)

    async def skill(self, name, inputs=""):
        return await self.client.run(ports.RUN_SKILL, m.Step(name, inputs), 900)

    async def do(self, *calls):
        """Run skills written as `name::inputs` in turn, and raise Failure if one fails."""
        for call in calls:
            (await self.skill(*call.split("::"))).check()

    async def wait(self, condition, timeout_s=120):
        assert await until(condition, timeout_s)

    async def phase(self, text):
        """Wait until the latest phase of a started task contains `text`."""
        await self.wait(lambda: any(text in phase for phase in self.phases[-1:]))

    def record(self, topic):
        """Return a list that collects the topic's messages from now on."""
        messages = []
        self.bus.subscribe(topic, messages.append)
        return messages

    @property
    def safety(self):
        return self.bus.latched[ports.SAFETY_STATE.name]

    async def drive(self, linear, angular, seconds, topic=ports.CMD_VEL):
        publisher = self.bus.publisher(topic)
        for _ in range(round(seconds / 0.05)):
            publisher.publish(Velocity(self.bus.now(), linear, angular))
            await asyncio.sleep(0.05)

    async def look_at_floor(self):
        """Have the monitor look at the floor, so that the base then starts at once."""
        floor_watch = self.nodes["safety_monitor"].senses.floor_watch
        while floor_watch.looked != "around":
            await self.drive(0, 1e-3, 0.1)
        await self.drive(0, 0, 0.1)
        await asyncio.sleep(1)

    async def follow(self, goal, seconds=1.0, **fields):
        """Start `follow_joint_trajectory` to these positions by joint name."""
        points = np.array([list(goal.values())], float)
        given = Trajectory(0.0, tuple(goal), np.array([seconds]), points, points[:0])
        return await self.bus.start(ports.FOLLOW, JointGoal(given, **fields))

    async def by_hand(self, goal, resource="arm"):
        """Move a resource's joints to `goal`, as a person would by hand."""
        points = np.array([self.joints(resource), goal])
        names = self.setup.robot.group(resource)
        moved = Trajectory(self.bus.now(), names, np.array([0, 2.0]), points, 0 * points)
        self.bus.publisher(ports.BY_HAND).publish(moved)
        await asyncio.sleep(2.5)

    def put_on(self, name, place, ahead=0.1, across=0.0):
        box = self.truth.boxes[place]
        x, y, _ = box.pose.matrix()[:3] @ (ahead, across, 0, 1)
        self.truth.move(name, (x, y, box.top + self.truth.size(name)[2] / 2 + 0.001))


def simulate(main, only=None, without=(), overrides=None, busy=None, scope="", **settings):
    """Run `main(rig)` beside the simulator and the nodes that are named, or all of them."""
    setup = Setup(Settings(**settings))
    only = only and [*only, *["alerts"] * ("agent" in only)]
    wanted = [
        node for node in SIMULATED_ROBOT if node.name in ("simulator", *(only or [node.name]))
    ]
    nodes = [node for node in wanted if node.name not in without]
    nodes[0] = NodeSpec("simulator", partial(Simulator, overrides=overrides))
    return run_lockstep(setup, lambda graph: main(Rig(graph, setup)), nodes, busy=busy, scope=scope)


def few(cases, quick=1):
    """Return pytest parameters of which only the first `quick` run in `make test`."""
    rows = (case if type(case) is tuple else (case,) for case in cases)
    return [
        pytest.param(*row, marks=[pytest.mark.slow] * (n >= quick)) for n, row in enumerate(rows)
    ]


def changed(model, folder, **changes):
    """Write a changed copy of a bundled site or robot file, and return its path.

    `objects__cup__at="shelf"` sets a key, and None removes one.
    """
    data = yaml.safe_load(model.path.read_text())
    for key in {"map", "urdf"} & set(data):
        data[key] = str(model.path.parent / data[key])
    for path, value in changes.items():
        *parents, last = path.split("__")
        target = data
        for parent in parents:
            target = target[parent if parent in target else parent.replace("_", " ")]
        last = last.replace("_", " ") if last.replace("_", " ") in target else last
        target[last] = value
        if value is None:
            del target[last]
    file = folder / model.path.name
    file.write_text(yaml.safe_dump(data, allow_unicode=True, sort_keys=False), "utf-8")
    return str(file)
