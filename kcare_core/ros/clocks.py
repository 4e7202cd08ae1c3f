"""The clocks that a node's event loop can run on."""

import time

from rclpy.node import Node
from rosgraph_msgs.msg import Clock

from kcare_core.ros.standard import to_time

STALLED_S = 1.0
SHORTEST_WAIT_S = 0.005
TICK_S, LONGEST_TURN_S = 0.01, 0.02


class WallClock:
    """The default clock, which takes stamps from the node's clock and waits in wall time."""

    def __init__(self, node: Node) -> None:
        self._clock = node.get_clock()

    def now(self) -> float:
        """Return the time for message stamps, in seconds."""
        return self._clock.now().nanoseconds / 1e9

    def time(self) -> float:
        """Return the time for waits, in seconds. It never goes back."""
        return time.monotonic()

    def wall_s(self, wait_s: float) -> float:
        """Return how many wall seconds the loop may block for a wait of `wait_s`."""
        return wait_s

    def lag_s(self, unpolled_s: float) -> float:
        """Return how far `now` may be behind, when no message has been read for `unpolled_s`."""
        return 0.0

    def turn(self) -> None:
        """Update the clock. The loop calls this once in each iteration."""


class FollowingClock(WallClock):
    """A clock whose waits follow /clock, or wall time while that stalls, so every wait ends."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._stamp, self._time = self.now(), 0.0
        self._looked = self._heard = time.monotonic()

    def time(self) -> float:
        stamp, wall = self.now(), time.monotonic()
        if stamp != self._stamp:
            # A longer step is the first, or that of a simulator which was started anew.
            if 0 < stamp - self._stamp <= wall - self._heard + STALLED_S:
                self._time += stamp - self._stamp
            self._stamp, self._heard = stamp, wall
        elif wall - self._heard > STALLED_S:
            self._time += wall - self._looked
        self._looked = wall
        return self._time

    def wall_s(self, wait_s: float) -> float:
        return wait_s and max(wait_s, SHORTEST_WAIT_S)

    def lag_s(self, unpolled_s: float) -> float:
        return unpolled_s


class LeadingClock(WallClock):
    """The simulator's clock, which it publishes on /clock.

    A slow iteration of the loop counts as a short one, so time waits for the simulator.
    """

    def __init__(self, node: Node, speed: float, start: float) -> None:
        self._publisher, self._speed = node.create_publisher(Clock, "/clock", 1), speed
        self._start, self._looked = start, time.monotonic()
        self._time, self._told = 0.0, -TICK_S

    def now(self) -> float:
        return self._start + self._time

    def time(self) -> float:
        return self._time

    def wall_s(self, wait_s: float) -> float:
        return min(wait_s, TICK_S) / self._speed

    def turn(self) -> None:
        wall = time.monotonic()
        self._time += min((wall - self._looked) * self._speed, LONGEST_TURN_S)
        self._looked = wall
        if self._time - self._told >= TICK_S:
            self._told = self._time
            self._publisher.publish(Clock(clock=to_time(self.now())))
