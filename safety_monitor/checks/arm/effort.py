"""Force limits: an arm that meets a force may give way to it, but not push on."""

from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import CAUGHT
from kcare_core.config.robot import SafetyConfig
from kcare_core.geometry import Array
from safety_monitor.senses.load import GRAVITY_M_S2
from safety_monitor.situation import Held, JointFeedback

CRUSHING = 3.0
"""This many times `contact_force` on an arm at rest latches a stop."""
DRAWER_SHARE = 0.6
"""The share of `contact_force` on a drawer, since a pull on one that jams can tip its chest."""


class Pressing(Failure):
    """The arm is pressed against something, and should back off."""


def check_effort(
    joint_feedback: JointFeedback,
    way: Array,
    near_person: bool,
    safety: SafetyConfig,
    carried: Held | None = None,
) -> None:
    """Raise Pressing if the arm is pushing into a force that is over its limit.

    `way` is how far each joint of the arm has yet to go. The limit is lower for a `carried` load,
    which should meet nothing but its own inertia and may be tied by a cable.
    """
    limit = min(safety.near_force, safety.contact_force) if near_person else safety.contact_force
    cause = ""
    if carried and carried.track is None and not near_person:
        limit = min(limit, round(safety.near_force + GRAVITY_M_S2 * max(carried.mass, 0)))
        cause = f"{CAUGHT}: "
    if carried and carried.front and not carried.front.hinge:
        limit = min(limit, DRAWER_SHARE * safety.contact_force)
    if joint_feedback.force > limit and joint_feedback.pushback @ way > 0:
        where = " near a person" if near_person else ""
        raise Pressing(
            Code.UNSAFE,
            f"{cause}the arm met {joint_feedback.force:.0f} N{where}; the limit is {limit:g} N",
        )


def leaned_on(joint_feedback: JointFeedback, safety: SafetyConfig) -> bool:
    """Whether the base must stand, since someone may be holding on to the arm."""
    return joint_feedback.force > safety.contact_force


def crushed(joint_feedback: JointFeedback, safety: SafetyConfig) -> bool:
    """Whether the force on the arm is high enough to latch a stop."""
    return joint_feedback.force > CRUSHING * safety.contact_force
