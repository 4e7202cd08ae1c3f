"""The moveit node. It has its own process because `moveit_py` holds the GIL while it plans."""

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.config.setup import Setup


class PathServer(Component):
    """The node that answers requests for arm paths with MoveIt."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        try:
            from kcare.backends.moveit.planner import MoveItPlanner
        except ImportError as error:
            raise ConfigError(
                "arm_planner: moveit needs the ROS packages moveit_py and tf_transformations:"
                f" {error}"
            ) from error
        space = bus.resolve(ports.PLAN_PATH.name).rpartition("/")[0]
        planner = MoveItPlanner(setup.robot, space, storage.folder("logs", bus.scope))
        bus.serve(ports.PLAN_PATH, planner.plan)
