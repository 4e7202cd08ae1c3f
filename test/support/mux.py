"""A rig for testing the safety monitor's mux on its own."""

from dataclasses import replace
from functools import cache

import numpy as np

from kcare_core.comms import messages as m
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.motion.pacing import Pacer
from kcare_core.motion.trajectory import sample
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.geometry.sweep import Sweeper
from safety_monitor.kernel.stops import Stops
from safety_monitor.motions.player import straight
from safety_monitor.mux.mux import Mux
from safety_monitor.situation import JointFeedback, Situation
from support.lockstep import KAAIR

TICK_S = 0.02
OPEN_FLOOR = Pose2D(2.5, 2.6, 0)


@cache
def _models():
    setup = Setup(Settings())
    static_map = StaticMap(setup)
    return static_map, Sweeper(setup, static_map)


def columns(names):
    """Return the indices of these joints among all the robot's joints."""
    return [KAAIR.joints.index(name) for name in names]


class MuxRig:
    """A mux with perfect drivers, whose senses and clock the test controls."""

    def __init__(self):
        self.now, self.lost, self.blind, self.stuck = 1000.0, "", {}, False
        self.joints = np.array([*KAAIR.arm.poses.stow, 0, 0, 0.03])
        self.world, self.pushback = {"pose": OPEN_FLOOR}, (np.empty(0), 0.0)
        self.sent, self.velocities, self.following = [], [], {}
        self.looks = 0
        self.stops = Stops(None)
        self.stops.hold = ""
        self.mux = Mux(KAAIR, *_models(), self, self.stops, self.now)

    def sensor_fault(self, resource, now):
        assert 0 <= self.now - now < 0.1
        return self.blind.get(resource)

    def joint_feedback(self):
        return JointFeedback(self.now, self.joints.copy(), *self.pushback)

    def situation(self, now):
        assert 0 <= self.now - now < 0.1
        self.looks += 1
        return Situation(self.joints.copy(), lost=bool(self.lost), **self.world)

    def at(self, resource):
        """Return the current positions of a resource's joints."""
        return self.joints[columns(KAAIR.group(resource))]

    def follow(self, output):
        self.sent.append(output)
        self.following[output.names] = output

    def flush(self):
        """Pass the mux's outgoing trajectories to the drivers."""
        self.mux.send_outputs(self.follow, lambda: self.now)
        assert all(0 < each.stamp < self.now + 2 for each in self.mux.leases.revocations)

    def pass_time(self, seconds):
        """Let time pass for the drivers, without running the monitor."""
        self.flush()
        self.now += seconds
        for names, output in list(self.following.items()):
            if not self.stuck:
                self.joints[columns(names)] = sample(output, self.now)[0]
            if self.now > output.stamp + output.times[-1]:
                del self.following[names]

    def tick(self, look=True):
        self.velocities.append(self.mux.tick(self.now))
        if look:
            for _ in self.mux.recheck(self.now):
                pass
        self.flush()
        return self.velocities[-1]

    def run(self, seconds, each=lambda: None):
        """Run the drivers and the mux for `seconds`, and call `each` before every tick."""
        for _ in range(round(seconds / TICK_S)):
            self.pass_time(TICK_S)
            each()
            self.tick()

    def drive(self, linear, angular=0.0, source="cmd_vel", age=0.0):
        wanted = Velocity(self.now - age, linear, angular)
        self.velocities.append(self.mux.drive(source, wanted, self.now))
        return self.velocities[-1]

    def cruise(self, seconds, *command):
        """Repeat a drive command for `seconds`, and return the last (linear, angular) sent."""
        self.run(seconds, lambda: self.drive(*command))
        return self.velocities[-1].linear, self.velocities[-1].angular

    def lease(self, resource, priority=0, owner="a test"):
        return self.mux.acquire(m.LeaseRequest(resource, owner, priority), self.now)

    def step(self, resource, way, seconds=0.4, **changes):
        """Return a rest-to-rest segment that moves the first joint, or each joint, by `way`."""
        start = self.at(resource)
        points = np.array([start, start + np.pad(np.ravel(way), (0, len(start) - np.size(way)))])
        made = Trajectory(
            self.now, KAAIR.group(resource), np.array([0, seconds]), points, 0 * points
        )
        return replace(made, **changes)

    def move(self, token, segment):
        """Send a segment, and return what the drivers got for it, if anything."""
        before = len(self.sent)
        self.mux.move(m.JointCommand(token, segment), self.now)
        self.flush()
        return self.sent[-1] if len(self.sent) > before else None

    def commander(self, resource, way, least_s=0.0):
        """Return a callback for `run` that streams a straight motion every third tick."""
        goal, token = self.step(resource, way).positions[-1], self.lease(resource)
        pacer = Pacer(straight(KAAIR, resource, self.at(resource), goal, least_s), self.now)
        due = [self.now]

        def command():
            if self.now >= due[0]:
                due[0] = self.now + 2.5 * TICK_S
                if segment := pacer.next(self.mux.gates[resource].running, self.now):
                    self.move(token, segment)

        return command

    def stop(self):
        self.stops.latch("a test")
        self.mux.halt(self.now)
        self.flush()

    @property
    def why(self):
        """The code and the reason of the last revocation."""
        return next(((r.code, r.reason) for r in reversed(self.mux.leases.revocations)), None)

    @property
    def owners(self):
        return {each.resource: each.owner for each in self.mux.authorities()}

    def limit(self, resource):
        return next(each.limit for each in self.mux.authorities() if each.resource == resource)
