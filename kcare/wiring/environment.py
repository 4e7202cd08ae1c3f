"""The environment variables that every kcare process sets before it loads numpy, MuJoCo or ROS."""

import os
import re
from importlib import resources

from kcare_core.codes import ConfigError

MAX_DOMAIN_ID, MAX_NAMESPACE = 232, 60


def prepare_environment() -> None:
    # The matrices are small, and a pool of threads in each process only fights for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The robot's cameras cast rays. A video or the viewer makes its own OpenGL context.
    os.environ["MUJOCO_GL"] = "disable"
    profile = resources.files(__package__) / "fastdds.xml"
    os.environ.setdefault("FASTRTPS_DEFAULT_PROFILES_FILE", str(profile))
    # Sourcing ROS sets SUBNET, which would show the robot to every machine in the home.
    os.environ.update(discovery())


def discovery(peers: str = "") -> dict[str, str]:
    """Return the variables that limit a process's ROS discovery to this machine and `peers`."""
    named = {"ROS_STATIC_PEERS": peers.replace(" ", "").replace(",", ";")} if peers else {}
    return {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", **named}


def domain_id() -> int:
    """Return ROS_DOMAIN_ID, which is 0 by default. Raises ConfigError."""
    text = os.environ.get("ROS_DOMAIN_ID", "").strip() or "0"
    if not (text.isascii() and text.isdigit() and int(text) <= MAX_DOMAIN_ID):
        raise ConfigError(f"ROS_DOMAIN_ID: expected 0 to {MAX_DOMAIN_ID}; got '{text[:20]}'")
    return int(text)


def namespace(given: str | None = None) -> str:
    """Return `given`, or by default KCARE_NAMESPACE, as `/a/b`, or `/` for none.

    Raises ConfigError.
    """
    source = "KCARE_NAMESPACE" if given is None else "namespace"
    text = (os.environ.get(source, "") if given is None else given).strip().strip("/")
    if len(text) > MAX_NAMESPACE or not re.fullmatch(r"((?!\d)\w+(/(?!\d)\w+)*)?", text, re.ASCII):
        raise ConfigError(
            f"{source}: expected up to {MAX_NAMESPACE} ASCII letters, digits and _, as in"
            f" ward2/robot1, with no digit first; got '{text[:80]}'"
        )
    return f"/{text}"
