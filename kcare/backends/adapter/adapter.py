"""The adapter node. It publishes only when a message arrives, so it is silent if a driver is."""

from functools import partial

from kcare.backends.adapter.amcl import InitialPoses
from kcare.backends.adapter.joints import JointMerger
from kcare.backends.adapter.odometry import OdometryFromPose
from kcare.backends.adapter.pose import FrameChain
from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.signals import Frames, JointState, PoseEstimate
from kcare_core.config.setup import Setup


class Adapter(Component):
    """The node that publishes merged joint states, a pose from `tf` and odometry, as needed."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        drivers, base = setup.robot.drivers, setup.robot.base
        if drivers.joint_states:
            if (merged := bus.resolve(ports.JOINT_STATES.name)) in map(
                bus.resolve, drivers.joint_states
            ):
                raise ConfigError(
                    f"drivers.joint_states: kcare publishes the merge on {merged};"
                    " move joint_states with `drivers.names`"
                )
            self._merger = JointMerger(drivers.joint_states)
            self._states = bus.publisher(ports.JOINT_STATES)
            for name in drivers.joint_states:
                bus.subscribe(ports.joint_source(name), partial(self._merge, name))
        self._amcl = InitialPoses(bus, setup) if setup.localization == "amcl" else None
        if setup.pose_from_tf:
            self._chain, self._poses = FrameChain(base.frame), bus.publisher(ports.POSE)
            bus.subscribe(ports.TF, self._locate)
        if not drivers.odometry:
            self._estimator, self._odometry = OdometryFromPose(base), bus.publisher(ports.ODOMETRY)
            bus.subscribe(ports.HARDWARE_VELOCITY, self._estimator.hear)
            bus.subscribe(ports.POSE, self._estimate_odometry)

    async def run(self) -> None:
        if self._amcl:
            await self._amcl.run()

    def _merge(self, source: str, state: JointState) -> None:
        if merged := self._merger.read(source, state):
            self._states.publish(merged)

    def _locate(self, frames: Frames) -> None:
        if estimate := self._chain.read(frames):
            self._poses.publish(estimate)
            if self._amcl:
                self._amcl.note(estimate)

    def _estimate_odometry(self, estimate: PoseEstimate) -> None:
        if odometry := self._estimator.read(estimate):
            self._odometry.publish(odometry)
