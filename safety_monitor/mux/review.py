"""The list of checks that a swept segment of each resource must pass."""

from collections.abc import Iterator

from kcare_core.config.robot import Resource, RobotConfig
from safety_monitor.checks.arm.collision import check_collision
from safety_monitor.checks.arm.contact import Touch, check_contact
from safety_monitor.checks.arm.grip import check_grip
from safety_monitor.checks.arm.handle import keep_to_track, stop_for_people_at_front
from safety_monitor.checks.arm.objects import check_objects
from safety_monitor.checks.arm.obstacles import avoid_obstacles
from safety_monitor.checks.arm.overhead import check_tipping, hold_release
from safety_monitor.checks.arm.payload import check_payload
from safety_monitor.checks.arm.people import (
    keep_open,
    limit_fingers_near_people,
    limit_near_hand_at_load,
    limit_near_people,
    limit_near_pets,
    near_person,
)
from safety_monitor.checks.arm.tool_speed import limit_tool_speed
from safety_monitor.checks.arm.unseen import creep_unseen
from safety_monitor.checks.caps import Cap
from safety_monitor.geometry.static_map import PATCH_M
from safety_monitor.geometry.sweep import Sweep
from safety_monitor.situation import Held, Situation


class SweepChecks:
    """Runs the checks on one resource's sweeps, and remembers contacts from one to the next."""

    def __init__(self, robot: RobotConfig, resource: Resource) -> None:
        self._robot, self._resource = robot, resource
        self._place: Touch | None = None
        self._object: Touch | None = None
        self.near_person = False
        """Whether the last sweep was near a person."""
        self.carried: Held | None = None
        """The load, if the last sweep had it clear of every place and object."""

    def caps(self, sweep: Sweep, situation: Situation, last_sent: float) -> Iterator[list[Cap]]:
        """Yield the caps of a sweep in batches. Raises Failure if a check refuses it.

        `last_sent` is the present command of the group's last joint.
        """
        robot, safety, people = self._robot, self._robot.safety, situation.people
        yield check_collision(sweep, safety, robot.arm.measured.tracking_m)
        if self._resource == "gripper":
            check_grip(sweep.path, situation.joints[-1], robot)
            yield hold_release(sweep, last_sent, situation.held, people)
            yield limit_fingers_near_people(sweep, people) + keep_open(sweep, situation)
        if self._resource == "arm":
            check_payload(sweep, situation.held, safety)
            check_tipping(sweep, people)
            places, self._place = check_contact(sweep, self._place, safety)
            in_place = bool(situation.held and situation.held.in_place)
            objects, self._object = check_objects(
                sweep, situation.objects, self._object, robot, in_place
            )
            self.carried = None if self._place or self._object else situation.held
            yield places + objects
            self.near_person = near_person(sweep, people)
            if self.near_person:
                yield limit_near_people(sweep, people, safety, situation.feels)
                yield limit_near_hand_at_load(sweep, situation)
            yield avoid_obstacles(sweep, situation) + creep_unseen(
                sweep, situation.unseen, PATCH_M, safety
            )
            speeds = limit_tool_speed(sweep, robot, situation.assisting)
            speeds += limit_near_pets(sweep, people, safety)
            yield speeds + keep_to_track(sweep, situation.held)
            yield stop_for_people_at_front(sweep, situation.held, people)
