"""The robot file: what a URDF does not say about a mobile manipulator."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal
from xml.etree import ElementTree

from pydantic import Field, PrivateAttr, ValidationInfo, model_validator

from kcare_core.config.description import Mount, Packages, read_description, remount
from kcare_core.config.drivers import Drivers, RosName
from kcare_core.config.files import AnyCase, Positive, Strict, locate, one_of, read_model
from kcare_core.config.measured import ArmMargins, BaseMargins, Correction
from kcare_core.config.vision import VisionConfig
from kcare_core.text.names import choices

Resource = Literal["base", "arm", "head", "gripper"]
"""A part of the robot that can be leased. The lift belongs to the arm."""
RESOURCES: tuple[Resource, ...] = ("base", "arm", "head", "gripper")


class BaseConfig(Strict):
    """A differential-drive base."""

    frame: str
    radius: Positive
    """The radius of the circle that holds the robot with its arm stowed or carrying."""
    left_wheel: str
    right_wheel: str
    wheel_radius: Positive
    max_speed: Positive
    max_turn_rate: Positive
    max_acceleration: Positive
    max_turn_acceleration: Positive
    command_timeout_s: Positive
    """The driver stops the base after this long without a command."""
    measured: BaseMargins = BaseMargins()

    @property
    def braking(self) -> float:
        """The deceleration to rely on: the lower of the configured and the measured one."""
        return min(self.max_acceleration, self.measured.braking)


class Poses(Strict):
    """Arm configurations that fit inside the base's circle, in the order of `arm.joints`."""

    stow: tuple[float, ...]
    """The tool-down pose for driving empty, or with a load gripped from above."""
    carry_side: tuple[float, ...]
    """The pose for driving with a load gripped from the side."""


class ArmConfig(Strict):
    """The lift, if there is one, and the arm."""

    joints: tuple[str, ...] = Field(min_length=1)
    steady_joints: tuple[str, ...] = ()
    """Joints left as in `stow`, so the arm works in a vertical plane and a load stays upright."""
    tool_frame: str
    """The frame between the finger pads. Its z points out, and the fingers close along y."""
    max_tool_speed: Positive
    force_resolution: Positive
    """The smallest change of force at the tool that the joints' efforts reliably show."""
    poses: Poses
    measured: ArmMargins = ArmMargins()


class HeadConfig(Strict):
    """The names of the head's pan and tilt joints."""

    pan: str
    tilt: str


class GripperConfig(Strict):
    """Two parallel fingers, or a suction cup. `joint` grips towards its lower limit."""

    kind: Annotated[Literal["fingers", "suction"], AnyCase] = "fingers"
    joint: str
    """The driven joint. For suction it is the pump's, which a seal stops as a load stops fingers.
    """
    fingers: tuple[str, ...]
    """The links that touch a load."""
    max_width: Positive
    max_force: Positive
    squeeze: Positive
    """How much narrower than an object the gripper is commanded, to hold it with `max_force`."""
    finger_length: float = Field(0.06, ge=0.02, le=0.3)
    """How far behind the tool centre the fingers are straight and clear, so they snag nothing."""

    @model_validator(mode="after")
    def _count_fingers(self) -> "GripperConfig":
        if len(self.fingers) != (count := 1 if self.is_suction else 2):
            raise ValueError(f"fingers: a gripper of the kind '{self.kind}' has {count}")
        return self

    @property
    def is_suction(self) -> bool:
        return self.kind == "suction"

    @property
    def sealed(self) -> float:
        """The approximate width at which a seal stops the pump."""
        return 0.7 * self.max_width


class Dynamics(Strict):
    """A joint's acceleration and jerk limits."""

    acceleration: Positive
    jerk: Positive


class CoarseDepth(Strict):
    """A camera's depth at a small size, with the same field of view."""

    topic: RosName
    width: int = Field(ge=16, le=80)
    height: int = Field(ge=12, le=60)


class Detail(Strict):
    """A camera's images at a larger size, with the same field of view. They are read seldom."""

    color_topic: RosName
    depth_topic: RosName
    info_topic: RosName
    width: int = Field(gt=0, le=4096)
    height: int = Field(gt=0, le=4096)
    rate_hz: Positive = 2.0


class Camera(Strict):
    """An RGB-D camera whose depth is aligned to its colour image."""

    frame: str
    """Its optical frame: z forward, x right, y down."""
    color_topic: RosName
    depth_topic: RosName
    info_topic: RosName
    width: int = Field(gt=0, le=4096)
    height: int = Field(gt=0, le=4096)
    horizontal_fov: float = Field(gt=0, lt=math.pi)
    min_depth: Positive
    max_depth: Positive
    rate_hz: Positive
    coarse_depth: CoarseDepth
    """The depth stream that the safety monitor always reads. It thins larger images to this size.
    """
    detail: Detail | None = None
    """The larger images from which things are named, if the normal ones are too small."""
    measured: Correction | None = None

    @property
    def detailed(self) -> "Camera":
        """The same camera, with its largest images."""
        return self.model_copy(update=dict(self.detail)) if self.detail else self


class Cameras(Strict):
    """The robot's two cameras."""

    head: Camera
    wrist: Camera


class LidarConfig(Strict):
    """A planar scanner that sees all the way round."""

    frame: str
    rays: int = Field(gt=0, le=10_000)
    min_range: Positive
    max_range: Positive
    rate_hz: Positive


SLOW_WITHIN_M = 1.0
"""The distance that a person covers while the arm notices them and stops from full speed."""


class SafetyConfig(Strict):
    """What the safety monitor allows. The speeds and forces can be lowered, and not raised."""

    near_tool_speed: float = Field(0.15, gt=0, le=0.15)
    near_base_speed: float = Field(0.1, gt=0, le=0.1)
    near_force: float = Field(6.0, gt=0, le=50)
    """The force limit near a person, where `near_tool_speed` and `near_base_speed` also apply."""
    creep_speed: float = Field(0.1, gt=0, le=0.1)
    """The base's speed limit over floor that the head camera has not seen."""
    contact_speed: float = Field(0.04, gt=0, le=0.05)
    contact_force: float = Field(20.0, gt=0, le=100)
    """The force limit where the gripper or its load may touch something, at `contact_speed`."""
    max_payload: Positive
    stop_inputs: dict[str, RosName] = Field(default_factory=dict)
    """`std_msgs/Bool` topics by name, such as a button or a bumper. True latches a stop."""
    driver_faults: dict[str, RosName] = Field(default_factory=dict)
    """Topics like `stop_inputs`, for faults that the `recovery` calls may clear."""
    recovery: tuple[RosName, ...] = ()
    """`std_srvs/Trigger` services of the drivers, which a reset calls in order."""

    @property
    def bumpers(self) -> set[str]:
        """The topics of the stop inputs that have `bumper` in their names."""
        return {topic for name, topic in self.stop_inputs.items() if "bumper" in name.lower()}


class BatteryConfig(Strict):
    """The battery and when to charge it. Charges are fractions from 0 to 1."""

    topic: RosName = "battery_state"
    working_minutes: Positive
    """How long a full charge lasts while the robot works."""
    low: float = Field(default=0.3, gt=0, lt=1)
    """The charge below which the robot docks as soon as it is free."""
    reserve: float = Field(default=0.1, ge=0, lt=1)
    """The charge that must be left after a request and the way back to the dock."""
    idle_minutes: Positive = 10.0
    """How long the robot waits with nothing to do before it docks or parks."""


@dataclass(frozen=True)
class JointLimits:
    """A joint's limits. Acceleration and jerk come from the robot file, the rest from the URDF."""

    lower: float
    upper: float
    velocity: float
    effort: float
    acceleration: float
    jerk: float


class RobotConfig(Strict):
    """A robot file together with the URDF that it names."""

    version: Literal[1]
    real: bool = False
    """Whether the file is for hardware, so that no command simulates it unless asked to."""
    urdf: str
    """A URDF or xacro file, relative to the robot file."""
    xacro_arguments: dict[str, str] = Field(default_factory=dict)
    packages: tuple[str, ...] = ()
    """Folders that hold the ROS packages which the URDF names."""
    frames: dict[str, Mount] = Field(default_factory=dict)
    base: BaseConfig
    arm: ArmConfig
    head: HeadConfig
    gripper: GripperConfig
    dynamics: dict[str, Dynamics]
    """The acceleration and jerk limits of every joint of the arm, the head and the gripper."""
    cameras: Cameras
    lidar: LidarConfig
    safety: SafetyConfig
    battery: BatteryConfig | None = None
    vision: VisionConfig = VisionConfig()
    drivers: Drivers = Drivers()

    _path: Path = PrivateAttr()
    _description: str = PrivateAttr()
    _limits: dict[str, JointLimits] = PrivateAttr()

    @model_validator(mode="after")
    def _read_urdf(self, info: ValidationInfo) -> "RobotConfig":
        if not info.context:  # An instance that was read before, nested in another model.
            return self
        self._path = info.context["path"]
        folder = self._path.parent
        packages = Packages(
            folder / self.urdf, [folder / Path(p).expanduser() for p in self.packages]
        )
        tree = read_description(folder / self.urdf, self.xacro_arguments, packages, self.frames)
        for _, camera in self.cameras:
            if camera.measured:
                remount(tree, camera.frame, camera.measured.matrix())
        self._description = ElementTree.tostring(tree, encoding="unicode")
        wheels = (self.base.left_wheel, self.base.right_wheel)  # Many URDFs have them fixed.
        joints = {joint.attrib["name"]: joint for joint in tree.findall("joint")}
        movable = {n: j for n, j in joints.items() if j.get("type") != "fixed" or n in wheels}
        self._check_names(list(movable), [link.attrib["name"] for link in tree.findall("link")])
        self._limits = {name: self._joint_limits(name, movable[name]) for name in self.joints}
        self._check_poses()
        self.drivers.check([self.group(resource) for resource in RESOURCES[1:]])
        return self

    def _check_names(self, joints: list[str], links: list[str]) -> None:
        named = {
            "base.left_wheel": ("joint", [self.base.left_wheel]),
            "base.right_wheel": ("joint", [self.base.right_wheel]),
            "arm.joints": ("joint", self.arm.joints),
            "head": ("joint", self.group("head")),
            "gripper.joint": ("joint", [self.gripper.joint]),
            "dynamics": ("joint", list(self.dynamics)),
            "base.frame": ("link", [self.base.frame]),
            "arm.tool_frame": ("link", [self.arm.tool_frame]),
            "gripper.fingers": ("link", self.gripper.fingers),
            "cameras.head.frame": ("link", [self.cameras.head.frame]),
            "cameras.wrist.frame": ("link", [self.cameras.wrist.frame]),
            "lidar.frame": ("link", [self.lidar.frame]),
        }
        for field, (kind, names) in named.items():
            for name in names:
                # These names go to the drivers as they are, so a near match will not do.
                exact = one_of(field, kind, name, joints if kind == "joint" else links)
                if exact != name:
                    raise ValueError(f"{field}: the URDF spells '{name}' as '{exact}'")
        for name in self.arm.steady_joints:
            if name not in self.arm.joints:
                raise ValueError(
                    f"arm.steady_joints: unknown joint '{name}';"
                    f" valid choices: {choices(self.arm.joints)}"
                )
        if repeated := {name for name in self.joints if self.joints.count(name) > 1}:
            raise ValueError(f"arm, head, gripper: listed twice: {choices(sorted(repeated))}")
        if missing := [name for name in self.joints if name not in self.dynamics]:
            raise ValueError(f"dynamics: missing for {choices(missing)}")

    def _joint_limits(self, name: str, joint: ElementTree.Element) -> JointLimits:
        limit, keys = joint.find("limit"), ("lower", "upper", "velocity", "effort")
        given: dict[str, Any] = {} if limit is None else {**limit.attrib}
        if joint.get("type") == "continuous":
            given |= {"lower": -math.tau, "upper": math.tau}
        if not set(keys) <= set(given):
            raise ValueError(f"urdf: joint '{name}' needs a <limit> with {choices(keys)}")
        from_urdf = {key: float(given[key]) for key in keys}
        return JointLimits(**from_urdf, **self.dynamics[name].model_dump())

    def _check_poses(self) -> None:
        for pose, values in self.arm.poses:
            if len(values) != len(self.arm.joints):
                raise ValueError(
                    f"arm.poses.{pose}: expected a value for each of {choices(self.arm.joints)};"
                    f" got {len(values)}"
                )
            for name, value in zip(self.arm.joints, values, strict=True):
                limits = self._limits[name]
                if not limits.lower <= value <= limits.upper:
                    raise ValueError(
                        f"arm.poses.{pose}: {name} is {value},"
                        f" outside {limits.lower} to {limits.upper}"
                    )

    @property
    def path(self) -> Path:
        """The file this was read from."""
        return self._path

    @property
    def description(self) -> str:
        """The URDF, with xacro expanded."""
        return self._description

    @cached_property
    def limits(self) -> dict[str, JointLimits]:
        """The limits of each of `joints`."""
        return self._limits

    @cached_property
    def joints(self) -> tuple[str, ...]:
        """Every joint that takes position commands: the arm's, the head's, the gripper's."""
        return (*self.group("arm"), *self.group("head"), *self.group("gripper"))

    def slowed(self, share: float) -> "RobotConfig":
        """Return a copy with the base's and the tool's top speeds multiplied by `share`."""
        base, arm = self.base, self.arm
        speeds = {"max_speed": share * base.max_speed, "max_turn_rate": share * base.max_turn_rate}
        slow = arm.model_copy(update={"max_tool_speed": share * arm.max_tool_speed})
        return self.model_copy(update={"base": base.model_copy(update=speeds), "arm": slow})

    def group(self, resource: Resource) -> tuple[str, ...]:
        """Return the joints that a lease on `resource` commands."""
        return {
            "base": (),
            "arm": self.arm.joints,
            "head": (self.head.pan, self.head.tilt),
            "gripper": (self.gripper.joint,),
        }[resource]


def load_robot(name_or_path: str) -> RobotConfig:
    """Load a bundled robot by name, or a robot file by path. Raises ConfigError."""
    return read_model(locate(name_or_path, "robots"), RobotConfig)
