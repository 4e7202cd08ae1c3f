"""Keeping private rooms out of pictures, and announcing whoever looks through a camera."""

from datetime import datetime

import numpy as np

from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.tracing import VIEWED, TraceEvent
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.geometry import apply
from kcare_core.model.kinematics import Kinematics
from kcare_core.world.rgbd import Frame

ACROSS = 80
"""About how many pixels of each row are tested for a private room."""
LOOKED_AWAY_S, AGAIN_S = 30.0, 600.0
"""A viewer is announced again after a pause of LOOKED_AWAY_S, and otherwise every AGAIN_S."""
MAX_VIEWERS, MAX_NAME_LENGTH, LOG_BYTES = 200, 80, 2_000_000


class PrivacyFilter:
    """Refuses frames that show a private room, and logs and announces viewers."""

    def __init__(self, bus: Bus, setup: Setup, kinematics: Kinematics) -> None:
        """Create the filter. `kinematics` must be the event loop thread's own instance."""
        self._bus, self._site, self._kinematics = bus, setup.site, kinematics
        self._trace = bus.publisher(ports.TRACE)
        self._viewers: dict[str, tuple[float, float]] = {}
        """For each viewer, when they were last announced and when they last looked."""

    def room_in(self, frame: Frame, camera: Camera) -> str:
        """Return the private room that the robot is in or the frame's depth reaches, or ""."""
        if not any(room.private for room in self._site.rooms.values()):
            return ""
        info, stride = frame.info, max(frame.info.width // ACROSS, 1)
        rows, columns = stride * np.array(np.nonzero(frame.depth[::stride, ::stride] > 0))
        self._kinematics.move(self._kinematics.robot.joints, frame.joints)
        pose = frame.base.matrix() @ self._kinematics.frame(camera.frame)
        points = apply(pose, info.rays(columns, rows) * frame.depth[rows, columns, None])
        return self._site.private_room(np.vstack([frame.base, points]))

    def require_public(self, frame: Frame, camera: Camera) -> None:
        """Raise Failure with REFUSED if a frame shows a private room."""
        if room := self.room_in(frame, camera):
            raise Failure(Code.REFUSED, f"the camera shows the {room}, which is private")

    def announce_viewer(self, viewer: str, camera: str) -> None:
        """Log and announce a viewer, unless that was done lately.

        Raises Failure if the log cannot be written, since nobody may look unrecorded.
        """
        name, now = " ".join(viewer.split())[:MAX_NAME_LENGTH] or "a ROS client", self._bus.now()
        told, looked = self._viewers.get(name, (-np.inf, -np.inf))
        if not (0 <= now - looked < LOOKED_AWAY_S and now - told < AGAIN_S):
            _log(f"{name!r} views the {camera} camera of {self._bus.scope or 'a simulation'}")
            self._trace.publish(TraceEvent(told := now, "vision_bridge", VIEWED, name))
        self._viewers.pop(name, None)
        self._viewers = dict([*self._viewers.items(), (name, (told, now))][-MAX_VIEWERS:])


def _log(text: str) -> None:
    try:
        file = storage.folder("logs") / "views.log"
        if file.exists() and file.stat().st_size > LOG_BYTES:
            file.replace(file.with_name("views.old.log"))
        with file.open("a", encoding="utf-8", errors="replace") as log:
            print(datetime.now().astimezone().isoformat(" ", "seconds"), text, file=log)
    except (OSError, ConfigError) as error:
        raise Failure(Code.REFUSED, f"the viewing cannot be logged: {error}") from error
