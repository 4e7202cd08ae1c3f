"""The optional `jobs.yaml` under KCARE_HOME, which configures the store, targets and channels."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.config.files import AnyCase, Listed, Strict, Words, read_model
from kcare_core.remote.policy_io import Actions, PolicyInput
from kcare_core.text.names import choices, fold

STORE = "KCARE_JOBS_STORE"
Secret = str
"""A string in which `${NAME}` stands for that environment variable."""


def expand_secret(secret: Secret, field: str = "") -> str:
    """Return the secret with its environment variables expanded. Raises ConfigError.

    Call it only where the secret is used, so that `kcare jobs list` needs no token.
    """

    def value(match: re.Match[str]) -> str:
        if not os.environ.get(match[1]):
            where = field or config_file()
            raise ConfigError(f"{where}: the environment variable {match[1]} is not set")
        return os.environ[match[1]]

    return re.sub(r"\$\{(\w+)\}", value, secret).strip()


_SIGNING = r"(whsec_)?([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2,3}={0,2})?"
Label = Annotated[str, Field(pattern=r"^\w[\w .-]{0,79}$")]


class GraphTargetConfig(Strict):
    """A robot on the ROS graph, real or simulated. Its own `jobs` node works for it."""

    kind: Annotated[Literal["graph"], AnyCase]
    namespace: str = ""
    domain: int | None = Field(default=None, ge=0, le=232)
    host: str = ""
    skills: Words = ()
    """The skills that its jobs may use. The default is all of them."""


class LockstepTargetConfig(Strict):
    """A simulation in the worker's process."""

    kind: Annotated[Literal["lockstep"], AnyCase]
    site: str = "home"
    robot: str = "kaair"
    seed: int = Field(default=0, ge=0, le=2**31 - 1)
    skills: Words = ()


class AdapterConfig(Strict):
    """The conversions applied to a remote target's observations and actions."""

    inputs: dict[str, PolicyInput] = Field(default_factory=dict)
    actions: Actions


class RemoteTargetConfig(Strict):
    """A simulator that speaks PhyAgentOS's target protocol."""

    kind: Annotated[Literal["remote"], AnyCase]
    endpoint: str = Field(pattern=r"^(targetws|wss?)://[^\s@]+$")
    policy: str = Field(default="zeros", pattern=r"^(zeros|(openpi|wss?)://[^\s@]+)$")
    policy_key: Secret = ""
    adapter: AdapterConfig
    clamp: Annotated[tuple[Annotated[float, Field(ge=0)], ...], Listed]
    """The largest magnitude of an action's components: one value for all, or one for each."""
    tools: Words = ()
    max_steps: int = Field(default=300, ge=1, le=100_000)
    timeout_s: float = Field(default=30.0, gt=0, le=600)
    session: dict[str, Any] = Field(default_factory=dict)
    """More keys for the simulator, such as `libero: {task_id: 2}`."""

    @model_validator(mode="after")
    def _clamp_fits(self) -> "RemoteTargetConfig":
        if len(self.clamp) not in (1, self.adapter.actions.size):
            raise ValueError(f"clamp: expected one number, or {self.adapter.actions.size}")
        return self


def _by_kind(data: Any) -> Any:
    """Validate a target as its `kind` only, so that errors do not list all three kinds' fields."""
    kinds: dict[str, type[Strict]] = {
        "graph": GraphTargetConfig,
        "lockstep": LockstepTargetConfig,
        "remote": RemoteTargetConfig,
    }
    given = [v for key, v in data.items() if fold(key) == "kind"] if isinstance(data, dict) else []
    if not given or fold(str(given[0])) not in kinds:
        raise ValueError(f"kind: expected one of {choices(kinds)}")
    return kinds[fold(given[0])].model_validate(data)


TargetConfig = Annotated[
    GraphTargetConfig | LockstepTargetConfig | RemoteTargetConfig, BeforeValidator(_by_kind)
]


class ChannelConfig(Strict):
    """The settings of one chat channel."""

    senders: Annotated[Words, Field(min_length=1)]
    """The addresses whose messages are accepted. All others are ignored."""
    options: dict[str, Secret] = Field(default_factory=dict)
    """Keyword arguments for the channel's constructor."""


class JobsConfig(Strict):
    """The contents of `jobs.yaml`."""

    version: Literal[1]
    store: Secret = ""
    """A PostgreSQL URL. The default is a local SQLite file."""
    lease_s: float = Field(default=30.0, ge=1, le=3600)
    return_s: float = Field(default=300.0, ge=0, le=86400)
    """How long an interrupted job waits for its robot to come back."""
    late_minutes: float = Field(default=30.0, ge=1, le=1440)
    """How late a routine's run or a chat message may still start."""
    heartbeat_minutes: float = Field(default=15.0, ge=0, le=1440)
    """How often an idle robot is checked. 0 turns the check off."""
    targets: dict[Label, TargetConfig] = Field(default_factory=dict)
    notify: Annotated[tuple[Secret, ...], Listed] = ()
    """The Apprise URLs that notices are sent to."""
    channels: dict[str, ChannelConfig] = Field(default_factory=dict)
    webhooks: dict[Label, Secret] = Field(default_factory=dict)
    """The signing secret of each webhook sender."""

    def signing_secret(self, sender: str) -> str:
        """Return a webhook sender's secret, or "" if it is not listed. Raises ConfigError."""
        secret = expand_secret(self.webhooks.get(sender, ""))
        if sender in self.webhooks and not re.fullmatch(_SIGNING, secret):
            problem = "expected 24 or more random bytes, as `openssl rand -base64 32` gives"
            raise ConfigError(f"jobs.yaml: webhooks.{sender}: {problem}")
        return secret


def config_file() -> Path:
    return storage.folder() / "jobs.yaml"


def load_config() -> JobsConfig:
    """Load `jobs.yaml`, or the defaults. KCARE_JOBS_STORE overrides `store`. Raises ConfigError."""
    config = (
        read_model(config_file(), JobsConfig) if config_file().exists() else JobsConfig(version=1)
    )
    store = os.environ.get(STORE, "").strip() or expand_secret(config.store)
    return config.model_copy(update={"store": store})
