"""Observing one grasp for a policy, and keeping what was observed."""

import asyncio
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, NoReturn

import numpy as np
from PIL import ImageColor
from scipy.spatial.transform import Rotation

from kcare_core.comms.percepts import Detection
from kcare_core.config.site import rgb
from kcare_core.geometry import Array
from kcare_core.home.articulation import shelf
from kcare_core.model.kinematics import Kinematics
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_skills.policies.card import Card
from kcare_skills.policies.contracts import JOINT, cameras_of, observation_of
from kcare_skills.policies.memory.episodes import EpisodeStep

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

SAMPLE_S = 0.5


class GraspObserver:
    """Builds a policy's observations from the cameras and joints, and holds the recorded steps."""

    def __init__(
        self, body: "Body", kinematics: Kinematics, card: Card, found: Detection, place: str
    ) -> None:
        self.body, self.kinematics, self.card = body, kinematics, card
        self.prompt, self.moments = card.prompt_for(found.name), list[EpisodeStep]()
        look, self._size = body.site.item(found.name).appearance, found.size
        self._color = rgb(look.color) if look else np.divide(ImageColor.getrgb(found.color), 255)
        self._floor = shelf(body.site, place).top

    def feeds(self, exits: ExitStack) -> dict[str, CameraFeed]:
        """Open the camera feeds that the policy needs. `exits` closes them."""
        body, cameras = self.body, dict(self.body.robot.cameras)
        return {
            name: exits.enter_context(
                closing(CameraFeed(body.bus, body.robot, cameras[name], body.world))
            )
            for name in cameras_of(self.card)
        }

    async def observe(self, feeds: dict[str, CameraFeed]) -> EpisodeStep:
        """Return the observation at the wrist camera's next frame. Raises Failure."""
        frames = {name: await feed.next() for name, feed in reversed(feeds.items())}
        robot, wrist = self.body.robot, frames["wrist"]
        self.kinematics.move(robot.joints, wrist.joints)
        tool = self.kinematics.frame(robot.arm.tool_frame)
        sources = self._sources(frames, tool)
        observation = observation_of(self.card, sources, self.prompt, robot)
        width = float(sources["gripper_width"][0])
        return EpisodeStep(wrist.stamp, observation, tool, width)

    async def sample(self) -> NoReturn:
        """Record steps for a policy that takes no observations, sparsely, as frames are costly."""
        while True:
            with ExitStack() as exits:
                self.moments.append(await self.observe(self.feeds(exits)))
            await asyncio.sleep(self.moments[-1].stamp + SAMPLE_S - self.body.bus.now())

    def _sources(self, frames: dict[str, Frame], tool: Array) -> dict[str, Array]:
        robot, joints, gripper = self.body.robot, frames["wrist"].joints, self.body.gripper
        shut, per_metre = gripper.position(0.0), gripper.position(1.0) - gripper.position(0.0)
        values = {
            "tool_position": tool[:3, 3],
            "tool_quaternion": Rotation.from_matrix(tool[:3, :3]).as_quat(),
            "tool_height": [tool[2, 3] - self._floor],
            "gripper_width": [(joints[-1] - shut) / per_metre],
            "target_color": self._color,
            "target_size": self._size,
        } | {JOINT + name: [value] for name, value in zip(robot.joints, joints, strict=True)}
        for name, frame in frames.items():
            camera, info = self.kinematics.frame(dict(robot.cameras)[name].frame), frame.info
            values[f"{name}_depth"] = frame.depth
            values[f"{name}_intrinsics"] = info.fx, info.fy, info.cx, info.cy
            values[f"{name}_mount"] = np.linalg.inv(tool) @ camera
        images = {f"{name}_image": frame.color for name, frame in frames.items()}
        return {key: np.asarray(value, np.float32) for key, value in values.items()} | images
