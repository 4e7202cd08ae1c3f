"""A simulated robot whose joints are set directly, for quick tests of what its cameras measure."""

import asyncio
from contextlib import closing

import numpy as np

from kcare.commissioning.robot_io import RobotIO
from kcare.wiring.graph import SIMULATOR
from kcare.wiring.lockstep import run_lockstep
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.signals import Trajectory
from kcare_core.config.setup import Settings, Setup
from support.lockstep import Rig


def posed(main, **settings):
    """Run `main(rig, robot_io)` with only the simulator: no monitor and no skills node."""
    setup = Setup(Settings(**settings))

    async def begin(graph):
        rig, robot = Rig(graph, setup), setup.robot

        async def move(step, _):
            part = "head" if step.name == "moveh" else "arm"
            start = rig.joints(part)
            if step.inputs == "stow":
                goal = robot.arm.poses.stow
            else:
                numbers = np.array(step.inputs.split(","), float)
                goal = {
                    "moveh": np.radians(numbers),
                    "lift": np.append(numbers, start[1:]),
                    "movej": np.append(start[0], np.radians(numbers)),
                }[step.name]
            for name, value in zip(robot.group(part), goal, strict=True):
                rig.truth.data.joint(name).qpos = value
            points = np.array([goal, goal])
            held = Trajectory(
                rig.bus.now(), robot.group(part), np.array([0, 0.1]), points, 0 * points
            )
            rig.sim._joints.command(held)
            await asyncio.sleep(0.1)
            return m.Observation()

        rig.bus.serve_action(ports.RUN_SKILL, move)
        state = m.SafetyState(rig.bus.now(), False, mode=setup.settings.mode)
        rig.bus.publisher(ports.SAFETY_STATE).publish(state)
        with closing(RobotIO(rig.bus, setup)) as robot_io:
            return await main(rig, robot_io)

    return run_lockstep(setup, begin, [SIMULATOR])
