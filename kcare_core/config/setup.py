"""The settings that every node is started with, and the files that they name."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from kcare_core import extras
from kcare_core.codes import ConfigError
from kcare_core.config import privacy_rules
from kcare_core.config.files import AnyCase, AnySnakeCase, Strict
from kcare_core.config.grid import Grid, load_grid, open_floor
from kcare_core.config.robot import RobotConfig, load_robot
from kcare_core.config.site import Site, load_site
from kcare_core.text.names import choices

FIRST_WEB_PORT = 8642
CAUTIOUS_SHARE = 0.4
UNMAPPED_M = 50.0
"""How far the robot can go on a tour, to each side of where it starts."""

Localization = Literal["drivers", "bundled", "amcl", "slam_toolbox"]


class Settings(Strict):
    """The choices for one run of the graph. Each field is a ROS parameter of every node."""

    site: str = Field(
        default="home", description="A bundled site's name, or the path of a site file."
    )
    robot: str = Field(
        default="kaair", description="A bundled robot's name, or the path of a robot file."
    )
    seed: int = Field(
        default=0, ge=0, le=2**31 - 1, description="Seeds the simulation and every search."
    )
    simulated: bool = Field(
        default=False, description="Whether the simulator stands in for the drivers."
    )
    mode: Annotated[Literal["normal", "cautious", "shadow", "tour"], AnyCase] = Field(
        default="normal",
        description="normal; cautious, slow and asking; shadow, which sends nothing; or tour.",
    )
    sim_truth: str = Field(
        default="", description="A world file: what the simulator has, and the robot is not told."
    )
    simulator: Annotated[Literal["mujoco", "gazebo"], AnyCase] = Field(
        default="mujoco", description="mujoco or gazebo. Gazebo needs use_sim_time."
    )
    gz_bridge: bool = Field(
        default=False, description="Whether ros_gz_bridge carries Gazebo's scans and images."
    )
    use_sim_time: bool = Field(
        default=False, description="Whether time comes from /clock, which a simulator publishes."
    )
    sim_speed: float = Field(
        default=1.0, ge=0.05, le=1.0, description="The fastest that the simulator's /clock runs."
    )
    navigation: Annotated[Literal["bundled", "nav2"], AnyCase] = Field(
        default="bundled", description="What drives the base: bundled or nav2."
    )
    nav2_namespace: str = Field(
        default="",
        pattern=r"^(/|/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*)?$",
        description="That of a Nav2 which you start. Without it, the launch file starts one.",
    )
    localization: Annotated[Localization, AnySnakeCase] = Field(
        default="drivers",
        description="What gives the pose: drivers, bundled, amcl, or on a tour slam_toolbox.",
    )
    arm_planner: Annotated[Literal["bundled", "moveit"], AnyCase] = Field(
        default="bundled", description="What finds the arm's paths: bundled or moveit."
    )
    cmd_vel_stamped: bool = Field(
        default=False, description="Whether cmd_vel and cmd_vel_teleop are TwistStamped, not Twist."
    )
    skill_actions: tuple[str, ...] = Field(
        default=("move", "find", "pick", "place"),
        description="The skills that get an action of their own. Each costs some CPU time.",
    )
    policies: str = Field(
        default="",
        description="Those that picks are routed among: names or card files, with commas between.",
    )
    policy_store: str = Field(
        default="", description="The file with their memory. By default, one under KCARE_HOME."
    )
    planner: str = Field(default="sage", description="sage, react, program, or another package's.")
    llm_url: str = Field(
        default="",
        pattern=r"^(https?://[^\s@]+)?$",
        description="An OpenAI-compatible server, such as http://localhost:11434/v1.",
    )
    llm_model: str = Field(default="", description="The model's name on that server.")
    llm_sees: bool = Field(default=False, description="Whether the model is sent camera frames.")
    llm_context: int = Field(
        default=4096, ge=2048, le=2**20, description="The model's window, in tokens."
    )
    llm_timeout_s: int = Field(
        default=60, ge=1, le=900, description="How long the model has for one plan."
    )
    llm_tools: str = Field(
        default="", description="A file that lists outside MCP tools for the model to consult."
    )
    peers: str = Field(
        default="",
        pattern=r"^([A-Za-z0-9.-]{1,253}( *, *[A-Za-z0-9.-]{1,253}){0,15})?$",
        description="The robot's other computers, by name or IPv4 address, with commas between.",
    )
    dashboard: bool = Field(default=True, description="Whether the dashboard and the API run.")
    web_host: str = Field(
        default="127.0.0.1",
        pattern=r"^[A-Za-z0-9.:-]{1,253}$",
        description="The address that they listen on. Any but loopback is served by HTTPS.",
    )
    web_port: int = Field(
        default=0,
        ge=0,
        le=65535,
        description=f"Their port. 0 is the first free one from {FIRST_WEB_PORT}.",
    )
    web_certificate: str = Field(
        default="", description="A PEM file with a certificate and its key. It turns HTTPS on."
    )
    jobs: bool = Field(default=True, description="Whether the robot works on the job queue.")
    simulated_alerts: bool = Field(
        default=True, description="Whether a simulated robot's alerts are sent to people."
    )
    voice: bool = Field(default=False, description="Whether the robot listens and speaks.")
    wake_words: tuple[str, ...] = Field(
        default=("robot", "로봇", "rô bốt"), description="What a spoken request starts with."
    )
    whisper_model: str = Field(
        default="openai/whisper-base", description="A name on the Hugging Face hub, or a folder."
    )
    piper_voices: tuple[str, ...] = Field(
        default=("en_US-ljspeech-medium",),
        description="Piper's voices, by name or as .onnx files, one for each language.",
    )


def is_card_file(policy: str) -> bool:
    """Return whether an entry of the `policies` setting is a card file's path, not a name."""
    return Path(policy).suffix.lower() in (".yaml", ".yml")


@dataclass(frozen=True)
class Setup:
    """Settings, and the files that they name, each read when first used."""

    settings: Settings

    def __post_init__(self) -> None:
        """End the mode `tour` once a person has confirmed all that it found. Raises ConfigError."""
        if self.localization == "odometry" and load_site(self.settings.site).occupancy:
            toured = {"mode": "normal", "localization": "bundled"}
            vars(self)["settings"] = self.settings.model_copy(update=toured)

    @cached_property
    def site(self) -> Site:
        site = load_site(self.settings.site)
        return site.unmapped(UNMAPPED_M) if self.is_touring else site

    @cached_property
    def robot(self) -> RobotConfig:
        robot = load_robot(self.settings.robot)
        if self.settings.simulator == "gazebo":  # Its cameras have one size each.
            plain = {name: each.model_copy(update={"detail": None}) for name, each in robot.cameras}
            robot = robot.model_copy(update={"cameras": robot.cameras.model_copy(update=plain)})
        return robot.slowed(CAUTIOUS_SHARE) if self.settings.mode == "cautious" else robot

    @cached_property
    def grid(self) -> Grid:
        return open_floor(UNMAPPED_M) if self.is_touring else load_grid(self.site.map_path)

    @property
    def is_touring(self) -> bool:
        """Whether the robot does without a map, in order to make one."""
        return self.settings.mode == "tour"

    @property
    def localization(self) -> str:
        """What gives the pose. On a tour it is slam_toolbox, or else the odometry alone."""
        source = self.settings.localization
        return "odometry" if self.is_touring and source != "slam_toolbox" else source

    @property
    def pose_from_tf(self) -> bool:
        """Whether the base's pose is read from `tf`, and not from the `pose` topic."""
        if self.localization == "drivers":
            return self.robot.drivers.pose == "tf"
        return self.localization in ("amcl", "slam_toolbox")

    @property
    def drivers_publish_pose(self) -> bool:
        """Whether the `pose` topic comes from outside kcare."""
        return self.localization == "drivers" and not self.pose_from_tf

    @property
    def policies(self) -> list[str]:
        """The names and card files that the `policies` setting lists."""
        return [*filter(None, map(str.strip, self.settings.policies.split(",")))]

    def resolved(self) -> Settings:
        """Return the settings with absolute paths, so that they work from any folder."""
        paths = {"site": str(self.site.path), "robot": str(self.robot.path)}
        for name in ("llm_tools", "web_certificate", "policy_store", "sim_truth"):
            if given := getattr(self.settings, name):
                paths[name] = str(Path(given).expanduser().resolve())
        paths["policies"] = ",".join(
            str(Path(each).expanduser().resolve()) if is_card_file(each) else each
            for each in self.policies
        )
        if (folder := Path(self.settings.whisper_model).expanduser()).is_dir():
            paths["whisper_model"] = str(folder.resolve())
        return self.settings.model_copy(update=paths)

    def check(self) -> None:
        """Read all that is needed to move, so that a ConfigError comes before any node starts."""
        if not self.is_touring:
            self.site.require_geometry()
        elif zones := load_site(self.settings.site).keep_out:
            problem = f"with no map, the robot could not keep out of {choices(zones)}"
            raise ConfigError(f"{self.site.path}: mode: tour: {problem}; use `kcare site map`")
        _ = self.robot, self.grid
        self.check_privacy()
        if self.settings.llm_url or self.settings.llm_tools:
            extras.require("llm", "a language model")
        if self.policies:
            extras.require("policies", "routing among policies")
        if "visionserve" in self.robot.vision.detectors:
            extras.require("visionserve", "the detector `visionserve`")

    def check_privacy(self) -> None:
        """Raise ConfigError if images would be sent to a server that the site does not allow."""
        if self.settings.llm_sees and self.settings.llm_url:
            privacy_rules.require(self.site, self.settings.llm_url, "llm_sees")
        if "visionserve" in self.robot.vision.detectors:
            privacy_rules.require(
                self.site, self.robot.vision.visionserve.url, "the visionserve detector"
            )
