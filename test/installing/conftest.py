import math
import shutil

import pytest
import yaml

from kcare_core.config.robot import load_robot
from support.lockstep import HOME, KAAIR, changed


class Files:
    """A user's own site and robot files, and a truth that they do not tell."""

    def __init__(self, folder):
        self.folder, self.robot = folder, changed(KAAIR, folder)
        self.site = folder / "mine.yaml"
        shutil.copytree(HOME.map_path.parent, folder / "maps")
        self.site.write_text("# Ours.\nversion: 1\nmap: maps/home.yaml\n")

    def truth(self, start=None, built=None, **hidden):
        if built:
            (self.folder / "built").mkdir(exist_ok=True)
            hidden["robot"] = changed(KAAIR, self.folder / "built", **built)
        if start:
            hidden["start"] = [*map(float, start)]
        (file := self.folder / "truth.yaml").write_text(yaml.safe_dump({"site": "home"} | hidden))
        return str(file)

    def before(self, place, metres=0.8):
        box = HOME.box(place)
        return box.pose.compose(type(box.pose)(box.depth / 2 + metres, 0.03, math.pi - 0.04))

    @property
    def measured(self):
        return load_robot(self.robot)


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)
