"""The benchmark's other processes: `python -m kcare_lab.bench.latency.roles ROLE [ARGUMENTS]`."""

import asyncio
import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator

import numpy as np

from kcare.wiring.connection import run_on_graph
from kcare_core.codes import Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, every
from kcare_core.comms.client import Client
from kcare_core.comms.joint_goals import JointGoal
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.config.robot import RobotConfig, load_robot
from kcare_core.processes import LAUNCHER_PID, die_with
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState
from kcare_lab.bench.latency import bare
from kcare_skills.motion.ik import Solver
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.timing import time_path

FLOOD_HZ, GOAL_POINTS, GOAL_S = 500, 1000, 200.0
SWING_RAD = 1.6


@contextlib.contextmanager
def role_process(*words: str) -> Iterator["subprocess.Popen[bytes]"]:
    """Run a role (`bare`, `flood` or `swing`) in a child process for the length of the block."""
    environment = {**os.environ, LAUNCHER_PID: str(os.getpid())}
    with subprocess.Popen([sys.executable, "-m", __name__, *words], env=environment) as process:
        try:
            yield process
        finally:
            process.kill()


async def flood(bus: Bus, robot: RobotConfig) -> None:
    """Send velocities at 500 Hz, and one long trajectory after another for the monitor to check."""
    velocities, world, names = bus.publisher(ports.CMD_VEL), SensorState(bus), robot.arm.joints
    times = np.linspace(0, GOAL_S, GOAL_POINTS)

    async def goals() -> None:
        await world.joint_states.fresh(GOAL_S)
        positions = world.joints(names) + 0.002 * np.sin(times / 4)[:, None] ** 2
        goal = JointGoal(Trajectory(0.0, names, times, positions, positions[:0]))
        while True:
            with contextlib.suppress(Failure):
                await Client(bus).run(ports.FOLLOW, goal, 2.0)

    await asyncio.gather(
        goals(), every(1 / FLOOD_HZ, lambda: velocities.publish(Velocity(bus.now(), 0.0, 0.01)))
    )


async def swing(bus: Bus, robot: RobotConfig) -> None:
    """Swing the stowed arm out to the front and back repeatedly, as fast as skills move it."""
    world, solver, names = SensorState(bus), Solver(robot), robot.arm.joints
    streamer, home = Streamer(bus, SafetyView(bus), "the benchmark"), np.array(robot.arm.poses.stow)
    await world.joint_states.fresh(GOAL_S)
    out, swivel = home.copy(), int(solver.lift == 0)
    out[swivel] -= np.sign(home[swivel]) * SWING_RAD
    while True:
        for goal in (home, out):
            way = np.array([world.joints(names), goal])
            motion = time_path(solver.kinematics, way, robot.arm.max_tool_speed)
            with contextlib.suppress(Failure):
                if motion:
                    await streamer.play("arm", motion)
            await asyncio.sleep(0.2)


def main(role: str, robot: str = "") -> None:
    die_with(int(os.environ[LAUNCHER_PID]))
    if role == "bare":
        bare.main()
    else:
        run_on_graph(lambda bus: {"flood": flood, "swing": swing}[role](bus, load_robot(robot)))


if __name__ == "__main__":
    main(*sys.argv[1:])
