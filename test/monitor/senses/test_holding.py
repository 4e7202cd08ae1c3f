"""From all the sensors together to what the arm holds, and who has a hand at it."""

import math

import numpy as np
import pytest
from pytest import approx

from kcare_core.geometry import Pose2D, tool_pose
from kcare_skills.motion.ik import Solver
from support.lockstep import HOME, KAAIR
from support.senses import SensesRig, nearest

AT_TABLE = Pose2D(1.5, 3.55, math.pi / 2)


@pytest.fixture
def room():
    return SensesRig()


def reach(room, x, y, z, pitch=math.pi / 2):
    pose, stow = tool_pose((x, y, z), pitch, math.atan2(y, x - 0.23)), KAAIR.arm.poses.stow
    room.joints[:-3] = Solver(KAAIR).solutions(pose, np.array(stow))[0]


def grip(room, width=0.05):
    room.joints[-1], room.senses.grip_command = width / 2, (width - KAAIR.gripper.squeeze) / 2
    return room.look()


def test_a_load_is_bounded_with_no_pose_and_no_surface(room):
    room.error = Pose2D(3, 1, 2)
    reach(room, 0.75, 0, 0.77)
    room.look()
    assert grip(room).held.half_size[2] > 0.25


@pytest.mark.parametrize(("pitch", "width"), [(0.3, 0.015), (math.pi / 2, 0.015), (0.3, 0.05)])
def test_what_is_gripped_away_from_a_handle_and_a_surface_is_a_load(room, pitch, width):
    reach(room, 0.85, 0, 0.77, pitch)
    room.look()
    held = grip(room, width).held
    assert (held.track, held.supported, held.half_size[2] > 0.25) == (None, False, True)


@pytest.mark.parametrize(("height", "supported"), [(0.0, True), (0.1, False)])
def test_a_load_is_weighed_and_is_supported_only_where_it_stood(height, supported):
    room = SensesRig(AT_TABLE)
    reach(room, 0.75, 0, 0.77)
    room.senses.in_use = {"arm", "gripper"}
    room.look()
    assert grip(room).held.half_size[1] == approx(0.035, abs=0.015)
    room.joints[0], room.push = room.joints[0] + height, np.array([0, 0, 4.0])
    held = room.look(0.8).held
    assert (held.supported, held.mass) == (supported, approx(0.41, abs=0.02))
    assert (held.touched, room.senses.held(room.now).mass) == (False, held.mass)
    room.senses.grip_command = room.joints[-1] = 0.05
    assert room.look().held is None


def test_a_hand_is_felt_once_it_takes_the_weight_of_a_lifted_load():
    room = SensesRig(AT_TABLE)
    reach(room, 0.75, 0, 0.77)
    room.look()
    room.push = np.array([0, 0, 4.0])
    grip(room)
    room.joints[0] += 0.1
    room.look(0.8)
    assert not room.senses.hand_felt(room.now)
    room.push = np.array([0, 0, 0.5])
    room.look(0.5)
    assert room.senses.hand_felt(room.now)


def test_a_palm_under_a_light_load_supports_it_and_is_no_person_once_it_has_the_load():
    room = SensesRig(AT_TABLE)
    reach(room, 0.75, 0, 0.77)
    room.look()
    grip(room)
    room.pose = room.pose.compose(Pose2D(-0.3))
    room.look()
    room.pose = room.pose.compose(Pose2D(-0.3))
    held = room.look(11).held
    assert (held.supported, held.touched, room.senses.hand_at_load(room.now)) == (False,) * 3
    room.put("book", *room.tool[:2], height=0.74)
    held = room.look().held
    assert (held.supported, held.touched, room.senses.hand_at_load(room.now)) == (True,) * 3
    room.senses.grip_command = room.joints[-1] = 0.05
    seen = room.look()
    assert nearest(seen.handed, *room.tool) < 0.05
    assert nearest(seen.objects, *room.tool) < 0.05


def test_fingers_on_a_drawers_handle_may_follow_only_its_way():
    drawer = HOME.box("drawer")
    room = SensesRig(drawer.pose.compose(Pose2D(drawer.depth / 2 + 0.9, 0, math.pi)))
    track = room.senses._static_map.fronts["drawer"].track
    reach(room, *room.in_base(*track[0]), pitch=0.3)
    room.look()
    held = grip(room, 0.015).held
    assert held.supported
    assert held.track[[0, -1]] == approx(
        np.array([room.in_base(*track[n]) for n in (0, -1)]), abs=0.03
    )


def test_a_camera_that_the_arm_covers_is_not_broken(room):
    room.look()
    room.spoil["head"] = lambda depth: depth * np.nan
    room.kinematics.move(KAAIR.joints, room.joints)
    room.aim(1.0, 0, 1.2)
    room.kinematics.move(KAAIR.joints, room.joints)
    eye = room.kinematics.frame(KAAIR.cameras.head.frame)
    reach(room, *eye[:3, 3] + 0.16 * eye[:3, 2] - (0, 0, 0.12))
    room.look()
    assert room.senses.sensor_fault("arm", room.now) is None


def test_a_load_that_grows_takes_its_points_out_of_the_way():
    room = SensesRig(AT_TABLE)
    reach(room, 0.75, 0, 0.77)
    room.look()
    grip(room)
    for _ in range(12):
        room.joints[0] += 0.015
        room.put("book", 0.75, height=room.tool[2] - 0.01)
        seen = room.look(0.1)
    assert seen.held.half_size[:2].max() > 0.07
    assert nearest(np.vstack([seen.objects, seen.obstacles]), *room.tool) > 0.08
