"""Playing a recorded MCAP bag in place of the drivers, in lockstep."""

import asyncio
import math
import struct
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from mcap.exceptions import McapError
from mcap.reader import make_reader
from rclpy.serialization import deserialize_message

from kcare.wiring.driver_topics import expected_topics
from kcare.wiring.environment import namespace
from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.signals import Frames
from kcare_core.config.setup import Setup
from kcare_core.ros.remapping import Remapping
from kcare_core.text.names import choices

LONGEST_GAP_S = 5.0
"""The longest pause in playback. A longer one in the bag is cut to this."""


def played_topics(setup: Setup) -> dict[str, ports.Topic[Any]]:
    """Return the topics to play, by their fully qualified names.

    They are what the drivers publish, and the commands that the base was sent.
    """
    inputs = (ports.CMD_VEL, ports.CMD_VEL_TELEOP)
    read = [
        each.topic for each in expected_topics(setup) if each.reads and each.topic not in inputs
    ]
    topics, remapping = (
        [*read, ports.HARDWARE_VELOCITY, *[ports.TF] * setup.pose_from_tf],
        Remapping.of(setup),
    )
    return {str(Path(namespace()) / remapping.name(topic.name)): topic for topic in topics}


class Bag(Component):
    """A node that publishes a bag's messages as if they came from the drivers."""

    def __init__(self, bus: Bus, setup: Setup, path: Path) -> None:
        """Open `path`, an .mcap file or rosbag2's folder of them. Raises ConfigError."""
        self._bus, self._topics, remapping = bus, played_topics(setup), Remapping.of(setup)
        self._files = sorted(path.glob("*.mcap"), key=lambda f: (len(f.name), f)) or [path]
        self._wires = {name: remapping.topic(topic) for name, topic in self._topics.items()}
        self._publishers = {name: bus.publisher(topic) for name, topic in self._topics.items()}
        self.heard, self.ended = set[str](), asyncio.Event()
        if not next(self._messages(), None):
            raise ConfigError(f"{path}: it has none of {choices(self._topics)}")

    async def run(self) -> None:
        """Play the bag at its recorded pace, with its stamps moved to the present clock.

        Each message keeps its age relative to the freshest so far, so the bag may be on any clock.
        """
        last, least = math.nan, math.inf
        for name, logged, message in self._messages():
            if logged > last:
                await asyncio.sleep(min(logged - last, LONGEST_GAP_S))
            last, now = logged, self._bus.now()
            self.heard.add(name)
            parts = message.transforms if isinstance(message, Frames) else (message,)
            if hasattr(parts and parts[0], "stamp"):
                # Localisation dates its transforms ahead.
                if parts[0].stamp and not isinstance(message, Frames):
                    least = min(least, logged - parts[0].stamp)
                shift = now - logged + (least if least < math.inf else 0.0)
                parts = tuple(replace(p, stamp=p.stamp + shift if p.stamp else now) for p in parts)
            self._publishers[name].publish(
                Frames(parts) if isinstance(message, Frames) else parts[0]
            )
        self.ended.set()

    def _messages(self) -> Iterator[tuple[str, float, Any]]:
        for file in self._files:
            try:
                with file.open("rb") as stream:
                    for schema, channel, record in make_reader(stream).iter_messages(self._topics):
                        kind, codec = self._wires[channel.topic]
                        wanted = f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
                        if (found := schema.name if schema else "no type") != wanted:
                            raise ConfigError(
                                f"{file}: {channel.topic}: expected {wanted}; found {found}"
                            )
                        message = codec.decode(deserialize_message(record.data, kind))
                        yield channel.topic, record.log_time / 1e9, message
            except (OSError, McapError, ValueError, RuntimeError, struct.error) as error:
                raise ConfigError(f"{file}: not a whole MCAP bag: {error}") from error
