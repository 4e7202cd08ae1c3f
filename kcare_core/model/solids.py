"""A robot's URDF in boxes, cylinders and spheres, which every check and simulator can use."""

import copy
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from transforms3d.euler import euler2mat, mat2euler

from kcare_core.codes import ConfigError
from kcare_core.config.description import FILE, format_numbers
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.meshes import cover

GREY = "0.6 0.6 0.62 1"


def solid_urdf(robot: RobotConfig) -> str:
    """Return the robot's URDF with primitive shapes in place of meshes. Raises ConfigError.

    In it the wheels turn, and every commanded joint has limits.
    """
    ranges = tuple((name, limit.lower, limit.upper) for name, limit in robot.limits.items())
    try:
        return _solid(robot.description, (robot.base.left_wheel, robot.base.right_wheel), ranges)
    except ValueError as error:
        raise ConfigError(f"{robot.path}: urdf: {error}") from error


@cache
def _solid(
    description: str, wheels: tuple[str, str], ranges: tuple[tuple[str, float, float], ...]
) -> str:
    tree = ElementTree.fromstring(description)
    joints = {joint.get("name"): joint for joint in tree.findall("joint")}
    for wheel in (joints[name] for name in wheels if joints[name].get("type") == "fixed"):
        wheel.set("type", "continuous")
        for axis in wheel.findall("axis"):
            wheel.remove(axis)
        SubElement(wheel, "axis", xyz=format_numbers(_placement(wheel)[1][1].tolist()))
    for name, lower, upper in ranges:
        if joints[name].get("type") == "continuous":
            joints[name].set("type", "revolute")
            for limit in joints[name].findall("limit"):
                limit.attrib.update(lower=str(lower), upper=str(upper))
    for link in tree.findall("link"):
        if link.find("*/geometry/mesh") is not None:
            _replace_meshes(link)
    return ElementTree.tostring(tree, encoding="unicode")


def _replace_meshes(link: Element) -> None:
    """Replace a link's meshes with primitive shapes, in its visuals too.

    The simulator's cameras then see the link as the collision checks take it to be.
    """
    for collision in link.findall("collision"):
        if (mesh := collision.find("geometry/mesh")) is None:
            continue
        link.remove(collision)
        position, rotation = _placement(collision)
        file = Path(mesh.attrib["filename"].removeprefix(FILE))
        for piece in cover(file, _numbers(mesh, "scale", "1 1 1").tolist()):
            made, turn = SubElement(link, "collision"), rotation
            if piece.axis is None:
                SubElement(SubElement(made, "geometry"), "box", size=format_numbers(piece.size))
            else:
                order = np.roll(np.arange(3), 2 - piece.axis)
                across, _, length = np.take(piece.size, order)
                SubElement(
                    SubElement(made, "geometry"),
                    "cylinder",
                    radius=str(across / 2),
                    length=str(length),
                )
                turn = rotation[:, order]
            xyz = format_numbers((position + rotation @ piece.centre).tolist())
            SubElement(made, "origin", xyz=xyz, rpy=format_numbers(mat2euler(turn)))
    for visual in link.findall("visual"):
        link.remove(visual)
    for collision in link.findall("collision"):
        visual = SubElement(link, "visual")
        visual.extend(copy.deepcopy(list(collision)))
        SubElement(SubElement(visual, "material", name="kcare_grey"), "color", rgba=GREY)


def _placement(element: Element) -> tuple[Array, Array]:
    origin = element.find("origin")
    return _numbers(origin, "xyz", "0 0 0"), euler2mat(*_numbers(origin, "rpy", "0 0 0"))


def _numbers(element: Element | None, key: str, default: str) -> Array:
    return np.array((default if element is None else element.get(key, default)).split(), float)
