"""The build backend: setuptools, plus the ROS wheels and the interfaces generated against them.

pip and uv come through here. colcon runs setup.py directly and never loads this module, which is
how setup.py knows to leave an installed ROS alone.
"""

import fcntl
import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, build_meta

# Not every setuptools has an install_data of its own, but each one supplies distutils.
from distutils.command.install_data import install_data  # isort: skip

INTERFACES = Path(__file__).resolve().parent
REQUIREMENTS = INTERFACES.parent / "requirements"
SITE_PACKAGES = "lib/python{}.{}/site-packages".format(*sys.version_info)
# Nothing compiles against a pip install, least of all against the stand-ins.
NOT_SHIPPED = shutil.ignore_patterns("include", "cmake", "*.c", "*.egg-info", "__pycache__")

build_editable = build_meta.build_editable
build_sdist = build_meta.build_sdist
build_wheel = build_meta.build_wheel
get_requires_for_build_sdist = build_meta.get_requires_for_build_sdist
prepare_metadata_for_build_editable = build_meta.prepare_metadata_for_build_editable
prepare_metadata_for_build_wheel = build_meta.prepare_metadata_for_build_wheel


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    """The generators, with every ROS wheel pinned: a bare `ros-*` name resolves to Kilted."""
    lines = (REQUIREMENTS / "build.in").read_text().splitlines()
    tools = [line for line in lines if line and not line.startswith(("#", "ros-"))]
    return tools + ros_pins("lock.txt")


get_requires_for_build_editable = get_requires_for_build_wheel


def ros_pins(lock_name: str) -> list[str]:
    """`name==version` for each ROS wheel in a file of requirements/."""
    return re.findall(r"^ros-\S+==\S+", (REQUIREMENTS / lock_name).read_text(), re.MULTILINE)


class PlatformDistribution(Distribution):
    """Tags the wheel for this Python and platform, since the interfaces are compiled."""

    def has_ext_modules(self) -> bool:
        return True

    def has_data(self) -> bool:
        """An editable build runs install_data only if a method of this name says so."""
        return True


class InstallDataWithInterfaces(install_data):
    """Adds the generated interfaces to the wheel, laid out as the ROS wheels lay out theirs."""

    def run(self) -> None:
        super().run()
        with tempfile.TemporaryDirectory() as scratch:
            # `make setup` names a lasting folder, so that only an edited package is rebuilt.
            build_root = Path(os.environ.get("KCARE_BUILD_DIR", scratch))
            build_root.mkdir(parents=True, exist_ok=True)
            with (build_root / "lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                for manifest in sorted(INTERFACES.rglob("package.xml")):
                    prefix = build_package(manifest.parent, build_root / manifest.parent.name)
                    shutil.copytree(
                        prefix, self.install_dir, ignore=NOT_SHIPPED, dirs_exist_ok=True
                    )


def build_package(source: Path, folder: Path) -> Path:
    """Build one interface package below `folder`, and return the prefix it is installed in."""
    build, prefix = folder / "build", folder / "install"
    environment = cmake_environment()

    def cmake(*arguments: str | Path) -> None:
        subprocess.run(["cmake", *arguments], env=environment, check=True)

    if not (build / "build.ninja").exists():
        cmake(
            *("-S", source, "-B", build, "-G", "Ninja", "-Wno-dev", "-Wno-deprecated"),
            "-DBUILD_TESTING=OFF",
            f"-DCMAKE_INSTALL_PREFIX={prefix}",
            f"-DCMAKE_PROJECT_INCLUDE={INTERFACES / 'ros_wheels.cmake'}",
            f"-DPYTHON_INSTALL_DIR={SITE_PACKAGES}",
            f"-DPython3_EXECUTABLE={sys.executable}",
        )
    cmake("--build", build)
    shutil.rmtree(prefix, ignore_errors=True)
    cmake("--install", build, "--strip")
    return prefix


def cmake_environment() -> dict[str, str]:
    """Point CMake at the ROS wheels. Under build isolation their prefix is not `sys.prefix`."""
    site_packages = Path(str(importlib.metadata.distribution("ros-ament-cmake").locate_file("")))
    prefix = site_packages.parents[2]
    return {
        **os.environ,
        "AMENT_PREFIX_PATH": str(prefix),
        "CMAKE_PREFIX_PATH": str(prefix),
        "PATH": os.pathsep.join([str(prefix / "bin"), os.environ.get("PATH", os.defpath)]),
    }
