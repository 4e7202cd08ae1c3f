"""Reading a URDF or xacro file that names ROS packages, with or without ROS."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree

from kcare_core.config.files import Strict
from kcare_core.geometry import Array, transform

PACKAGE, FILE = "package://", "file://"


class Mount(Strict):
    """A frame that the URDF lacks, fixed to one of its links."""

    parent: str
    xyz: tuple[float, float, float] = (0, 0, 0)
    rpy: tuple[float, float, float] = (0, 0, 0)


class Packages:
    """Finds the ROS packages and the files that a URDF refers to."""

    def __init__(self, urdf: Path, folders: Sequence[Path]) -> None:
        """Search `folders`, then the folders above the URDF, then the installed packages."""
        prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
        self._folder = urdf.parent
        self._roots = [*folders, *urdf.resolve().parents, *(Path(p) / "share" for p in prefixes)]

    def find(self, name: str) -> str:
        """Return a package's folder. Raises ValueError if it is not found."""
        for root in self._roots:
            if (root / name / "package.xml").is_file():
                return str(root / name)
        raise ValueError(
            f"the package '{name}' was not found; source its workspace, or add the folder that"
            " holds it to `packages`"
        )

    def file(self, uri: str) -> Path:
        """Return the file for a `package://` or `file://` URI, or a path relative to the URDF.

        Raises ValueError if there is no such file.
        """
        if uri.startswith(PACKAGE):
            name, _, inside = uri.removeprefix(PACKAGE).partition("/")
            uri = f"{self.find(name)}/{inside}"
        if not (path := self._folder / uri.removeprefix(FILE)).is_file():
            raise ValueError(f"{path}: no such file")
        return path


def read_description(
    urdf: Path, arguments: Mapping[str, str], packages: Packages, frames: Mapping[str, Mount]
) -> ElementTree.Element:
    """Return the URDF with xacro expanded, `frames` added and collision mesh paths absolute.

    Raises ValueError if the file or a frame is invalid.
    """
    from unittest.mock import patch

    import xacro
    from xacro import substitution_args

    try:
        # xacro has no other way to be told where packages are.
        with patch.object(substitution_args, "_eval_find", packages.find):
            text = xacro.process_file(str(urdf), mappings={**arguments}).toxml()
        tree = ElementTree.fromstring(text)
        for mesh in tree.iterfind("link/collision/geometry/mesh"):
            mesh.set("filename", FILE + str(packages.file(mesh.get("filename", "")).resolve()))
    except Exception as error:  # xacro lets the errors of its XML parser and of eval through.
        raise ValueError(f"urdf: {error}") from error
    links = {link.get("name") for link in tree.findall("link")}
    for name, mount in frames.items():
        if name in links or mount.parent not in links:
            raise ValueError(
                f"frames.{name}: it must be a new link, and its parent one that exists"
            )
        links.add(name)
        ElementTree.SubElement(tree, "link", name=name)
        joint = ElementTree.SubElement(tree, "joint", name=f"{name}_mount", type="fixed")
        ElementTree.SubElement(joint, "parent", link=mount.parent)
        ElementTree.SubElement(joint, "child", link=name)
        ElementTree.SubElement(
            joint, "origin", xyz=format_numbers(mount.xyz), rpy=format_numbers(mount.rpy)
        )
    return tree


def remount(tree: ElementTree.Element, link: str, correction: Array) -> None:
    """Move a link by a (4, 4) transform in its own frame."""
    from transforms3d.euler import euler2mat, mat2euler

    for joint in tree.iterfind("joint"):
        if any(child.get("link") == link for child in joint.iterfind("child")):
            if (origin := joint.find("origin")) is None:
                origin = ElementTree.SubElement(joint, "origin")
            xyz, rpy = ([*map(float, origin.get(key, "0 0 0").split())] for key in ("xyz", "rpy"))
            moved = transform(xyz, euler2mat(*rpy)) @ correction
            origin.attrib.update(
                xyz=format_numbers(moved[:3, 3].tolist()), rpy=format_numbers(mat2euler(moved))
            )


def format_numbers(numbers: Sequence[float]) -> str:
    """Return numbers as the value of a URDF attribute, separated by spaces."""
    return " ".join(f"{number:.9g}" for number in numbers)
