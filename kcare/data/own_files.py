"""The files that describe a home and a robot, which their owner keeps outside KCARE_HOME."""

import os
from importlib import resources
from pathlib import Path

import yaml

from kcare_core.codes import ConfigError
from kcare_core.config.files import Loader, locate
from kcare_core.config.grid import keyframes_of
from kcare_core.config.site import Site

_NAMED = ("map", "finds", "occupancy", "image", "urdf", "measured")
"""The keys whose values are files."""
_FINDS, _OCCUPANCY = "-finds.yaml", "-occupancy.npz"


def own_files(site: str, robot: str) -> tuple[dict[str, Path], list[str]]:
    """Return the site's and the robot's files by their names in a backup, and any problems.

    Bundled files are left out.
    """
    found, problems = list[Path](), list[str]()
    for name, folder in ((site, "sites"), (robot, "robots")):
        try:
            found += _with_named(locate(name, folder), 2)
        except ConfigError as error:
            problems.append(f"{error}; it is not in the backup")
    beside = [file.with_name(file.stem + end) for file in found for end in (_FINDS, _OCCUPANCY)]
    found += [each for each in (*map(keyframes_of, found), *beside) if each.is_file()]
    bundled = Path(str(resources.files("kcare_core"))).resolve()
    if not (found := [file for file in found if not file.is_relative_to(bundled)]):
        return {}, problems
    root = os.path.commonpath([file.parent for file in found])
    return {f"site/{file.relative_to(root).as_posix()}": file for file in found}, problems


def finds_of(site: Site) -> Path:
    """Return the file with what a tour of this site has found."""
    return site.beside(site.finds or site.path.stem + _FINDS)


def toured_map_of(site: Site) -> Path:
    """Return the map that a tour of this site makes."""
    return site.beside(f"{site.path.stem}-map.yaml")


def occupancy_of(site: Site) -> Path:
    """Return the file with a tour's 3-D map of this site."""
    return site.beside(site.occupancy or site.path.stem + _OCCUPANCY)


def _with_named(file: Path, depth: int) -> list[Path]:
    """Return `file` and the files that it refers to, down to `depth` levels.

    A file that is broken is returned too, without those that it refers to.
    """
    try:
        content = yaml.load(file.read_bytes(), Loader) if depth else {}
        named = [file.parent / Path(content[key]).expanduser() for key in _NAMED if key in content]
    except (OSError, yaml.YAMLError, TypeError, ValueError):
        named = []
    others = (each.resolve() for each in named if each.is_file())
    return [file.resolve(), *(each for other in others for each in _with_named(other, depth - 1))]
