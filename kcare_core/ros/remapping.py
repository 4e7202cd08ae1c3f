"""The mapping from kcare's names, frames and velocity types to those of one robot's graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kcare_core.comms import ports
from kcare_core.comms.signals import MAP_FRAME, ODOM_FRAME
from kcare_core.config.setup import Setup
from kcare_core.ros.records import Codec
from kcare_core.ros.wire import CallWire, TopicWire, action_wire, topic_wire

_NESTED = ("pose", "current_pose"), ("poses", "transforms", "markers")
"""The names of the fields that hold one stamped message, and of those that hold a list."""


@dataclass(frozen=True)
class Remapping:
    """One robot's port names, frame names and velocity types. A node's logic never sees them."""

    names: Mapping[str, str] = field(default_factory=dict)
    frames: Mapping[str, str] = field(default_factory=dict)
    stamped_inputs: bool = False
    stamped_output: bool = True

    @classmethod
    def of(cls, setup: Setup) -> "Remapping":
        """Return the remapping that a setup's robot file and settings describe."""
        drivers = setup.robot.drivers
        frames = {MAP_FRAME: drivers.map_frame, ODOM_FRAME: drivers.odom_frame}
        frames = {ours: theirs for ours, theirs in frames.items() if ours != theirs}
        return cls(drivers.names, frames, setup.settings.cmd_vel_stamped, drivers.stamped)

    def name(self, ours: str) -> str:
        """Return this robot's name for one of kcare's ports."""
        return self.names.get(ours, ours)

    def topic(self, topic: ports.Topic[Any]) -> TopicWire:
        """Return a topic's ROS type and codec on this robot."""
        bare = topic.bare and not self.stamped_inputs
        bare |= topic is ports.HARDWARE_VELOCITY and not self.stamped_output
        kind, codec = topic_wire(topic, bare)
        return TopicWire(kind, self._framed(codec))

    def action(self, action: ports.Action[Any, Any, Any]) -> CallWire:
        """Return an action's ROS type and codecs on this robot."""
        kind, *codecs = action_wire(action)
        return CallWire(kind, *map(self._framed, codecs))

    def _framed(self, codec: Codec) -> Codec:
        if not self.frames:
            return codec
        back = {theirs: ours for ours, theirs in self.frames.items()}
        return Codec(
            lambda value: reframed(codec.encode(value), self.frames),
            lambda message: codec.decode(reframed(message, back)),
        )


def reframed(message: Any, frames: Mapping[str, str]) -> Any:
    """Rename a message's frames in place, and return the message."""
    for holder, name in (
        (getattr(message, "header", None), "frame_id"),
        (message, "child_frame_id"),
    ):
        if (frame := getattr(holder, name, "")) in frames:
            setattr(holder, name, frames[frame])
    parts = [getattr(message, name) for name in _NESTED[0] if hasattr(message, name)]
    for part in (*parts, *(each for name in _NESTED[1] for each in getattr(message, name, ()))):
        reframed(part, frames)
    return message
