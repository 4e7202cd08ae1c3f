"""The localizer node, which publishes the robot's pose from its odometry, scans and map."""

import asyncio
import contextlib
import json
import logging
import math
from functools import partial

from kcare_core import storage
from kcare_core.codes import Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms import signals as s
from kcare_core.comms.bus import Bus, Component
from kcare_core.config.setup import Setup
from kcare_core.costs import cost_s
from kcare_core.geometry import Pose2D
from kcare_skills.mapping.localizer import GOOD, Localizer
from kcare_skills.mapping.scan_feed import ScanFeed
from kcare_skills.mapping.surface import Surface

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
PERIOD_S, REPORT_S, SAVED_M = 0.15, 2.0, 0.15
FRAME_S = 0.5
"""How far ahead the frame is dated, as AMCL does, so that it holds until the next."""
DOUBT_S, LONGEST_DOUBT_S = 1.0, 30.0
"""After DOUBT_S of scans that fit badly, the map is searched. Each search in vain doubles that."""
FIX = "tell the robot where it is with `kcare site locate`"


class LocalizerNode(Component):
    """Publishes `pose` and the frame `odom` in the map. It never takes up a doubtful pose."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._bus, self._localizer = bus, Localizer(setup.grid)
        self._feed, self._grid = ScanFeed(bus, setup.robot), setup.grid
        self._poses, self._frames = bus.publisher(ports.POSE), bus.publisher(ports.TF)
        self._diagnostics = bus.publisher(ports.DIAGNOSTICS)
        named = bus.scope and (bus.scope, setup.settings.simulated, "-pose.json")
        self._file = storage.robot_file("cache", *named) if named else None
        self._saved = self._load()
        self._odometry: Pose2D | None = None
        self._guesses, self._reported = 0, ("", -math.inf)
        self.doubt = "the robot has yet to find itself"
        """Why the pose is unsure, or an empty string."""
        bus.subscribe(ports.ODOMETRY, self._move)
        bus.subscribe(ports.INITIAL_POSE, self._place)

    async def run(self) -> None:
        localizer, now = self._localizer, self._bus.now
        due, patience_s = -math.inf, DOUBT_S
        while True:
            with contextlib.suppress(Failure):  # The monitor sees to a silent sensor.
                scan, odometry = await self._feed.next()
                localizer.track(scan, odometry)
                if localizer.score > GOOD:
                    self.doubt, due, patience_s = "", now() + DOUBT_S, DOUBT_S
                elif now() > due:
                    await self._search(scan, odometry)
                    due, patience_s = now() + patience_s, min(2 * patience_s, LONGEST_DOUBT_S)
                self._publish_frame(odometry)
                self._keep(odometry)
                self._report()
            await asyncio.sleep(PERIOD_S)

    async def _search(self, scan: Surface, odometry: Pose2D) -> None:
        """Look for the robot on the whole map. Where it was last switched off breaks a tie."""
        localizer, guesses = self._localizer, self._guesses
        hints = [self._saved] if self._saved and not localizer.pose_at(odometry) else []
        area = self._grid.cells.size * self._grid.resolution**2
        charge_s = cost_s("search_hectare", area / 1e4)
        poses = await self._bus.offload(partial(localizer.find, scan, hints), charge_s)
        if guesses != self._guesses:
            return
        if len(poses) == 1:
            localizer.place(poses[0], odometry)
        elif poses:
            self.doubt = f"the scan fits {len(poses)} places on the map equally well; {FIX}"
        else:
            self.doubt = f"the scan fits the map badly; if the pose is wrong, {FIX}"

    def _move(self, odometry: s.Odometry) -> None:
        if math.isfinite(sum(odometry.pose)):
            self._odometry = odometry.pose
            if pose := self._localizer.pose_at(odometry.pose):
                self._poses.publish(s.PoseEstimate(odometry.stamp, pose))

    def _place(self, guess: s.PoseGuess) -> None:
        if self._odometry and math.isfinite(sum(guess.pose)) and self._grid.covers(guess.pose[:2]):
            self._guesses += 1
            self._localizer.place(guess.pose, self._odometry)

    def _publish_frame(self, odometry: Pose2D) -> None:
        if self._frames.wanted and (pose := self._localizer.pose_at(odometry)):
            stamp, matrix = self._bus.now() + FRAME_S, pose.compose(odometry.inverse()).matrix()
            self._frames.publish(s.Frames((s.Transform(stamp, s.MAP_FRAME, s.ODOM_FRAME, matrix),)))

    def _report(self) -> None:
        now, (doubt, stamp) = self._bus.now(), self._reported
        if self.doubt != doubt and FIX in self.doubt:
            logger.warning("%s", self.doubt)
        if self.doubt != doubt or now - stamp > REPORT_S:
            self._reported, level = (self.doubt, now), "warning" if self.doubt else "ok"
            health = m.Health("kcare: localisation", level, self.doubt or "the scan fits the map")
            self._diagnostics.publish(m.Diagnostics(now, (health,)))

    def _keep(self, odometry: Pose2D) -> None:
        """Save a sure pose for the next start, once it has changed. It is only a hint."""
        pose = self._localizer.pose_at(odometry)
        if not (self._file and pose) or self.doubt:
            return
        if not self._saved or math.hypot(*self._saved.inverse().compose(pose)) > SAVED_M:
            self._saved, text = pose, json.dumps({"version": FORMAT_VERSION, "pose": pose})
            with contextlib.suppress(OSError):
                self._file.write_text(text)

    def _load(self) -> Pose2D | None:
        with contextlib.suppress(OSError, ValueError, TypeError, KeyError):
            if self._file:
                pose = Pose2D(*map(float, json.loads(self._file.read_bytes())["pose"]))
                return pose if math.isfinite(sum(pose)) else None
        return None
