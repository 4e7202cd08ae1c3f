"""Gazebo's lidar and cameras: their SDF, and the driver topics that they are passed on to."""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np
import yaml

from kcare_core.comms import ports
from kcare_core.comms import signals as s
from kcare_core.config.robot import Camera, RobotConfig, load_robot
from kcare_sim.gazebo.world import OTHERS_FLAG, SdfWorld, add, pose_of
from kcare_sim.hardware.optics import RANGE_NOISE_M

LOOKING_ALONG_X = np.array([(0, -1, 0, 0), (0, 0, -1, 0), (1, 0, 0, 0), (0, 0, 0, 1.0)])
"""Gazebo's camera frame, in an optical frame."""
DEPTH_NOISE_M, NEAREST_M = 0.001, 0.01
_TYPES = {s.Scan: "LaserScan", s.Image: "Image", s.CameraInfo: "CameraInfo"}


@dataclass(frozen=True)
class GazeboTopic:
    """One of Gazebo's topics, and the driver's topic that it stands for."""

    name: str
    topic: ports.Topic[Any]
    frame: str

    @property
    def kind(self) -> str:
        """The message's name, which Gazebo and `sensor_msgs` have in common."""
        return _TYPES[self.topic.message]

    def read(self, stamp: float, fields: tuple[Any, ...]) -> s.Scan | s.Image | s.CameraInfo:
        """Return the kcare message for the fields that the Gazebo plugin has sent."""
        if self.kind == "LaserScan":
            return s.Scan(stamp, self.frame, *fields[:-1], np.array(fields[-1]))  # type: ignore[call-arg]
        if self.kind == "CameraInfo":
            width, height, focal = fields
            return s.CameraInfo(
                stamp, self.frame, width, height, focal, focal, (width - 1) / 2, (height - 1) / 2
            )
        width, height, data = fields
        if len(data) == 3 * width * height:
            return s.Image(
                stamp, self.frame, np.frombuffer(data, np.uint8).reshape(height, width, 3)
            )
        depth = np.frombuffer(data, np.float32).reshape(height, width)
        return s.Image(stamp, self.frame, np.where(np.isfinite(depth), depth, np.nan))


def channels(robot: RobotConfig) -> Iterator[GazeboTopic]:
    """Yield the Gazebo topics of the robot's lidar and cameras."""
    yield GazeboTopic("/lidar", ports.SCAN, robot.lidar.frame)
    for name, camera in robot.cameras:
        yield GazeboTopic(f"/{name}/camera_info", ports.info_topic(camera), camera.frame)
        yield GazeboTopic(f"/{name}/image", ports.color_topic(camera), camera.frame)
        yield GazeboTopic(f"/{name}/depth_image", ports.depth_topic(camera), camera.frame)
        if _has_coarse(camera):
            yield GazeboTopic(
                f"/{name}_coarse/depth", ports.coarse_depth_topic(camera), camera.frame
            )


def bridge_config(robot: RobotConfig) -> list[dict[str, object]]:
    """Return the `ros_gz_bridge` entries. They are lazy, so an unread camera is not rendered."""
    names = robot.drivers.names
    return [
        {
            "gz_topic_name": channel.name,
            "gz_type_name": f"gz.msgs.{channel.kind}",
            "ros_topic_name": names.get(channel.topic.name, channel.topic.name),
            "ros_type_name": f"sensor_msgs/msg/{channel.kind}",
            "direction": "GZ_TO_ROS",
            "lazy": True,
        }
        for channel in channels(robot)
    ]


def add_sensors(world: SdfWorld, model: mujoco.MjModel, robot: RobotConfig) -> None:
    """Add the robot's lidar and cameras to an SDF world."""

    def sensor(kind: str, topic: str, frame: str, rate_hz: float, content: dict[str, Any]) -> None:
        body = model.body(frame).id
        pose = world.body_in_link(body) @ (LOOKING_ALONG_X if "camera" in kind else np.eye(4))
        common = {
            "pose": pose_of(pose),
            "topic": topic,
            "update_rate": rate_hz,
            "gz_frame_id": frame,
        }
        add(
            world.links[world.owner(body)],
            "sensor",
            common | content,
            name=topic.replace("/", "_"),
            type=kind,
        )

    lidar = robot.lidar
    last = math.pi - math.tau / lidar.rays
    beams = {
        "scan": {"horizontal": {"samples": lidar.rays, "min_angle": -math.pi, "max_angle": last}},
        "range": {"min": lidar.min_range, "max": lidar.max_range},
        "noise": {"type": "gaussian", "stddev": RANGE_NOISE_M},
        "visibility_mask": OTHERS_FLAG,
    }
    sensor("gpu_lidar", "lidar", lidar.frame, lidar.rate_hz, {"lidar": beams})
    for name, camera in robot.cameras:
        full, coarse = _lens(camera, camera.width, camera.height), camera.coarse_depth
        sensor("rgbd_camera", name, camera.frame, camera.rate_hz, full)
        if _has_coarse(camera):
            small = _lens(camera, coarse.width, coarse.height)
            sensor("depth_camera", f"{name}_coarse/depth", camera.frame, camera.rate_hz, small)


def _has_coarse(camera: Camera) -> bool:
    return camera.coarse_depth.topic != camera.depth_topic


def _lens(camera: Camera, width: int, height: int) -> dict[str, Any]:
    lens = {
        "horizontal_fov": camera.horizontal_fov,
        "image": {"width": width, "height": height, "anti_aliasing": 0},
        "clip": {"near": NEAREST_M, "far": camera.max_depth},
        "depth_camera": {"clip": {"near": camera.min_depth, "far": camera.max_depth}},
        "noise": {"type": "gaussian", "stddev": DEPTH_NOISE_M},
    }
    return {"camera": lens}


if __name__ == "__main__":
    print("# For ros_gz_bridge. `python -m kcare_sim.gazebo.sensors ROBOT` writes it.")
    print(yaml.safe_dump(bridge_config(load_robot(sys.argv[1])), sort_keys=False), end="")
