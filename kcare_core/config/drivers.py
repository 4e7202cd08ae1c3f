"""The `drivers` section of a robot file: the names that the hardware has, and what it lacks."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, field_validator

from kcare_core.config.files import AnyCase, Strict, one_of
from kcare_core.text.names import choices

RosName = Annotated[str, Field(pattern=r"^/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*$", max_length=200)]
Frame = Annotated[str, Field(pattern=r"^\w[\w/]*$", max_length=200)]
REMAPPABLE = (
    "hardware/cmd_vel",
    "cmd_vel",
    "joint_states",
    "odom",
    "pose",
    "initialpose",
    "scan",
    "map",
    "navigate_to_pose",
)


class JointSource(Strict):
    """A `JointState` topic, with the joints and the fields that it reports."""

    joints: tuple[str, ...] = Field(min_length=1)
    reports: tuple[Annotated[Literal["velocity", "effort"], AnyCase], ...] = ("velocity", "effort")
    """The fields reported besides positions. The simulator omits the rest, as the driver does."""


class Drivers(Strict):
    """The ROS interface of a robot's drivers."""

    names: dict[str, RosName] = Field(default_factory=dict)
    """The name on this robot of each of kcare's topics and actions that differs."""
    map_frame: Frame = "map"
    odom_frame: Frame = "odom"
    stamped: bool = True
    """Whether the base takes `TwistStamped`, and not `Twist`."""
    controllers: dict[RosName, tuple[str, ...]] = Field(default_factory=dict)
    """Each `joint_trajectory_controller` with its joints."""
    gripper_action: RosName | None = None
    """A `GripperCommand` action, in place of a controller for the gripper's joint."""
    joint_states: dict[RosName, JointSource] = Field(default_factory=dict)
    odometry: bool = True
    """Whether the base publishes odometry. If not, it is derived from the pose."""
    pose: Annotated[Literal["topic", "tf"], AnyCase] = "topic"

    @field_validator("names")
    @classmethod
    def _known_names(cls, names: dict[str, str]) -> dict[str, str]:
        return {one_of("key", "name", ours, REMAPPABLE): theirs for ours, theirs in names.items()}

    def reports_effort(self, joints: Sequence[str]) -> bool:
        """Return whether the efforts of all these joints are published."""
        silent = (each for each in self.joint_states.values() if "effort" not in each.reports)
        return not any(set(each.joints) & set(joints) for each in silent)

    def check(self, groups: Sequence[tuple[str, ...]]) -> None:
        """Raise ValueError unless any controllers and joint sources cover each joint once.

        `groups` are the joints of the arm, the head and the gripper.
        """
        joints = [name for group in groups for name in group]
        if self.controllers or self.gripper_action:
            driven = [name for names in self.controllers.values() for name in names]
            _once_each("controllers", driven, joints[:-1] if self.gripper_action else joints)
        for controller, names in self.controllers.items():
            if not (names and any(set(names) <= set(group) for group in groups)):
                raise ValueError(
                    f"drivers.controllers.{controller}: its joints must all be the arm's,"
                    " the head's or the gripper's"
                )
        if self.joint_states:
            read = [name for source in self.joint_states.values() for name in source.joints]
            _once_each("joint_states", read, joints)


def _once_each(field: str, given: list[str], wanted: list[str]) -> None:
    problems = {
        "not expected here": [name for name in given if name not in wanted],
        "listed twice": [name for name in wanted if given.count(name) > 1],
        "missing": [name for name in wanted if name not in given],
    }
    for problem, names in problems.items():
        if names:
            raise ValueError(f"drivers.{field}: {problem}: {choices(names)}")
