"""Generating MoveIt's SRDF from a robot file: `python -m kcare.backends.moveit.srdf ROBOT`."""

import itertools
import sys
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

from kcare_core.config.robot import RESOURCES, RobotConfig, load_robot
from kcare_core.model.urdf import HULL, robot_spec


def srdf_of(robot: RobotConfig) -> str:
    """Return the robot's semantic description (SRDF) as XML.

    Its groups are the safety monitor's resources, and it checks the same pairs of links for
    collisions as kcare does.
    """
    name = ElementTree.fromstring(robot.description).attrib["name"]
    root = ElementTree.Element("robot", name=name)
    for resource in RESOURCES[1:]:
        group = SubElement(root, "group", name=resource)
        for joint in robot.group(resource):
            SubElement(group, "joint", name=joint)
    for pose, values in robot.arm.poses:
        state = SubElement(root, "group_state", name=pose, group="arm")
        for joint, value in zip(robot.arm.joints, values, strict=True):
            SubElement(state, "joint", name=joint, value=str(value))
    for first, second in _unchecked(robot):
        SubElement(root, "disable_collisions", link1=first, link2=second, reason="Adjacent")
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode")


def _unchecked(robot: RobotConfig) -> list[tuple[str, str]]:
    spec = robot_spec(robot)
    model, neighbours = spec.compile(), {(e.bodyname1, e.bodyname2) for e in spec.excludes}
    solid = sorted(set(model.geom_bodyid[model.geom_group == HULL].tolist()))
    pairs = []
    for first, second in itertools.combinations(solid, 2):
        a, b = model.body_weldid[[first, second]]
        names = model.body(first).name, model.body(second).name
        if a == b or (a and a == model.body_weldid[model.body_parentid[b]]) or names in neighbours:
            pairs.append(names)
    return pairs


if __name__ == "__main__":
    print(srdf_of(load_robot(sys.argv[1])))
