"""The monitor's reflexes: backing off a contact, looking where the base goes, and letting go."""

import asyncio
import contextlib

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.bus import Bus
from kcare_core.config.robot import Resource, RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.pacing import PERIOD_S, Pacer
from kcare_core.tasks import until
from safety_monitor.fallback.glance import SEEN_M, Glance
from safety_monitor.kernel.leases import FALLBACK, GLANCE
from safety_monitor.motions.player import Player, quickest, straight
from safety_monitor.mux.mux import Mux
from safety_monitor.senses.senses import Senses

POLL_S = 0.04
REST_S = 1.0
AIMED_RAD = 0.1
OPENED_SHARE = 0.9
LET_GO_M, LET_GO_S, HAND_S = 0.02, 0.8, 1.0
"""Asked to let go, the fingers part by LET_GO_M in LET_GO_S, if a hand is seen within HAND_S."""


class Reflexes:
    """The motions of the arm, the head and the gripper that the monitor makes itself."""

    def __init__(
        self, bus: Bus, robot: RobotConfig, mux: Mux, sensor_source: Senses, player: Player
    ) -> None:
        self._bus, self._robot, self._mux, self._sensor_source = bus, robot, mux, sensor_source
        self._player, self._glance, self._opening = player, Glance(robot), asyncio.Lock()

    async def retreat(self) -> None:
        """Draw the arm back each time that it has pressed on something. It runs until cancelled."""
        mux, arm = self._mux, self._mux.gates["arm"]
        while True:
            await asyncio.sleep(POLL_S)
            if mux.pressed and not arm.moving(self._bus.now()):
                await self.draw_back()
                mux.pressed = False

    async def draw_back(self) -> None:
        """Move the arm back along its trail."""
        trail = self._mux.gates["arm"].trail
        if way := trail.way_back():
            await self._go("arm", "the fallback", FALLBACK, *way)
        trail.clear()

    async def glance(self) -> None:
        """Point the head at the floor that the base is about to drive on, until cancelled.

        The head is taken from its holder only if the base drives onto unseen floor.
        """
        mux, head = self._mux, self._mux.gates["head"]
        while True:
            await asyncio.sleep(POLL_S)
            wanted, now, taken = mux.wanted, self._bus.now(), "head" in mux.leases.held
            if not (wanted and (wanted.linear or wanted.angular)):
                continue
            if self._sensor_source.sensor_fault("head", now):
                continue
            around = bool(wanted.angular or wanted.linear < 0 or not self._robot.safety.bumpers)
            view = self._sensor_source.floor_watch.next_view(self._measured("head"), around)
            needed = view is not None or (wanted.linear > 0 and mux.base.seen_ahead < SEEN_M / 2)
            if (taken or head.moving(now)) and not needed:
                continue
            if view is None:
                view = self._glance.view(wanted, mux.base.seen_ahead)
            if np.abs(view - self._measured("head")).max() > AIMED_RAD:
                await self._go("head", "the monitor's glance", FALLBACK if taken else GLANCE, view)

    async def open_gripper(self, _: m.Empty) -> m.Outcome:
        """Open the gripper fully, unchecked. A person has asked, and is there to take the load."""
        return await self._open(1.0, 0.0, "a carer opened the gripper")

    async def let_go(self, _: m.Empty) -> m.Outcome:
        """Release the load to a person who says that they have it, if a hand is seen or felt."""
        senses, now = self._sensor_source, self._bus.now
        if firm := self._mux.stops.firm:
            raise firm

        def safe() -> bool:
            # Whoever has cried out may be pushing at the arm.
            felt = senses.hand_felt(now()) and not self._mux.stops.failure
            return not senses.held(now()) or senses.hand_at_load(now()) or felt

        if not await until(safe, HAND_S):
            raise Failure(Code.UNSAFE, "I see no hand at what I hold, and it would fall")
        share = 1.0 if self._robot.gripper.is_suction else LET_GO_M / self._robot.gripper.max_width
        return await self._open(share, LET_GO_S, "a person had the gripper let go")

    async def _open(self, share: float, least_s: float, why: str) -> m.Outcome:
        """Open the gripper by a share of its whole travel."""
        mux, gate, now = self._mux, self._mux.gates["gripper"], self._bus.now
        if blind := self._sensor_source.sensor_fault("head", now()):
            raise blind
        async with self._opening:
            stops, start, limits = mux.stops.count, self._measured("gripper"), gate.limits
            wide = np.minimum(start + share * (limits.upper - limits.lower), limits.upper)
            pacer = Pacer(straight(self._robot, "gripper", start, wide, least_s), now())
            while segment := pacer.next(gate.running, now()):
                if mux.stops.count != stops:
                    raise Failure(Code.ESTOP, "a stop ended the release")
                if lease := mux.leases.held.get("gripper"):
                    mux.leases.revoke(lease, Failure(Code.BUSY, why), now())
                gate.send_unchecked(segment)
                self._player.flush()
                await asyncio.sleep(PERIOD_S)
        least = gate.limits.lower + OPENED_SHARE * (wide - gate.limits.lower)
        if not await until(lambda: bool(self._measured("gripper") > least), REST_S):
            raise Failure(Code.HW_FAULT, "the gripper did not open")
        return m.Outcome(message="the gripper is open")

    def _measured(self, resource: Resource) -> Array:
        columns = [self._robot.joints.index(name) for name in self._robot.group(resource)]
        return self._sensor_source.joint_feedback().positions[columns]

    async def _go(
        self, resource: Resource, owner: str, priority: int, goal: Array, least_s: float = 0.0
    ) -> None:
        """Move a resource straight to `goal`. This is a fallback, so if refused the joints hold."""
        request, mux = m.LeaseRequest(resource, owner, priority), self._mux
        with contextlib.suppress(Failure):
            token = mux.acquire(request, self._bus.now())
            await until(lambda: not mux.gates[resource].moving(self._bus.now() - POLL_S), REST_S)
            if mux.leases.find(token):
                mux.release(token)
                way = self._robot, resource, self._measured(resource), goal
                motion = straight(*way, least_s) if least_s else quickest(*way)
                await self._player.play(request, motion)
