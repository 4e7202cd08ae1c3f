"""A policy's card: what it can do, what it takes and gives, and what it assumes."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from kcare_core.config.files import AnyCase, AnySnakeCase, Listed, Positive, Strict, Words
from kcare_core.config.robot import RobotConfig
from kcare_core.remote.policy_io import Actions, PolicyInput
from kcare_core.text.names import choices, fold

Shape = Annotated[Literal["cylinder", "box", "sphere"], AnyCase]
Where = Annotated[Literal["surface", "drawer", "cabinet"], AnyCase]
Unit = Annotated[Literal["m", "mm", "rad", "deg", "share", "none"], AnyCase]
Measure = Annotated[
    Literal["pose_spread_m", "image_quality", "noise", "rivals", "semantic", "visual", "state"],
    AnySnakeCase,
]
PER_SI = {"m": 1.0, "mm": 1000.0, "rad": 1.0, "deg": 57.29577951308232}
"""How many of a unit make a metre or a radian."""


class Covers(Strict):
    """The picks that a policy can make. A field that is left out sets no limit."""

    objects: Words = ()
    shapes: Annotated[tuple[Shape, ...], Listed] = ()
    places: Annotated[tuple[Where, ...], Listed] = ()
    max_height_m: Positive | None = None
    suction: bool = False
    """Whether the policy works with a suction cup, as well as with fingers."""

    def lacks(self, name: str, shape: str, height: float, kind: str, robot: RobotConfig) -> str:
        """Return why the policy cannot take this object from this kind of place, or ""."""
        for valid, value in (
            (self.objects, name),
            (self.shapes, shape),
            (self.places, kind),
        ):
            if valid and fold(value) not in map(fold, valid):
                return f"its card covers {choices(valid)}, and no {value}"
        if self.max_height_m and height > self.max_height_m:
            return f"its card covers nothing taller than {self.max_height_m:g} m"
        return (
            "its card covers no suction cup"
            if robot.gripper.is_suction and not self.suction
            else ""
        )


class Observed(PolicyInput):
    """One input of a policy: its sources, their units and their frame."""

    units: Annotated[tuple[Unit, ...], Listed] = ()
    """The unit that each source is converted to. `share` is of the gripper's full opening."""
    frame: Annotated[Literal["base"], AnyCase] | None = None
    """The frame of a position or a rotation."""
    dataset: str = ""
    """The input's feature in a LeRobot dataset. By default its name, with dots for slashes."""


class Commanded(Actions):
    """The format of a policy's actions. Each is a motion, and then one number for the gripper."""

    representation: Annotated[
        Literal["tool_delta", "tool_velocity", "joint_position", "joint_velocity"], AnySnakeCase
    ]
    """What the motion's numbers are. A tool motion is a translation and a rotation vector."""
    frame: Annotated[Literal["tool", "base"], AnyCase] | None = None
    joints: Words = ()
    units: tuple[Annotated[Literal["m", "mm"], AnyCase], Annotated[Literal["rad", "deg"], AnyCase]]
    scale: Annotated[tuple[float, ...], Listed] = (1.0,)
    """What the motion's numbers are multiplied by first: one for all, or one for each."""
    rate_hz: float = Field(ge=1, le=100)
    open: float = 0.0
    closed: float = 1.0

    @property
    def of_tool(self) -> bool:
        """Whether the actions move the tool, rather than the joints."""
        return self.representation.startswith("tool")


class Range(Strict):
    """The range in which a policy assumes a measure to lie."""

    least: float = 0.0
    most: float = 1e9


class Tunable(Strict):
    """A parameter that can be tuned: its allowed values, in rising order, and its default."""

    values: tuple[float, ...] = Field(min_length=1, max_length=50)
    default: float

    @model_validator(mode="after")
    def _check_values(self) -> "Tunable":
        if self.default not in self.values or [*self.values] != sorted({*self.values}):
            raise ValueError("the values must rise, and the default be one of them")
        return self


class Card(Strict):
    """The description of a policy: what it covers, its inputs and actions, and its assumptions."""

    version: Literal[1]
    name: Annotated[str, AnyCase, Field(pattern=r"^\w[\w .-]{0,39}$")]
    summary: str = ""
    covers: Covers = Covers()
    starts: Annotated[Literal["anywhere", "above", "memory"], AnyCase] = "memory"
    """The state that the policy takes over from, which splits a pick into its sub-tasks."""
    prompt: str = Field(default="pick up the {object}", max_length=500)
    inputs: dict[str, Observed] = Field(default_factory=dict, max_length=16)
    actions: Commanded | None = None
    """The format of the policy's actions. Only the planner has none."""
    assumes: dict[Measure, Range] = Field(default_factory=dict)
    trained_on: Words = ()
    success: float = Field(default=0.8, gt=0, le=1)
    seconds: Positive = 15.0
    """The expected duration. It and `success` stand in until there are recorded outcomes."""
    parameters: dict[str, Tunable] = Field(default_factory=dict, max_length=16)
    server: str = Field(default="", pattern=r"^(wss?://[^\s@]+)?$")
    key_variable: str = ""
    """The environment variable that holds the server's key."""
    deadline_s: float = Field(default=1.0, ge=0.05, le=30)
    """The time allowed for one reply."""
    timeout_s: float = Field(default=20.0, ge=1, le=80)
    """The time allowed for one grasp."""

    def prompt_for(self, name: str) -> str:
        return self.prompt.replace("{object}", name)

    def feature(self, name: str) -> str:
        """Return an input's feature name in a LeRobot dataset."""
        return self.inputs[name].dataset or name.replace("/", ".")

    @property
    def defaults(self) -> dict[str, float]:
        return {name: tunable.default for name, tunable in self.parameters.items()}

    @property
    def cut(self) -> str:
        """The sub-tasks of a pick, and who does each."""
        before = {"anywhere": self.name, "above": "planner", "memory": "bridge"}[self.starts]
        return f"reach by {before}, grasp by {self.name}, lift by planner"
