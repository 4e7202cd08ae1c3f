"""The memory of things, by the real model."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from kcare.data.erasure import Eraser, Subject
from kcare_core import storage
from kcare_core.codes import Code
from kcare_core.config.site import load_site
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import Thing, World
from support.lockstep import HOME, changed, simulate
from vision_bridge.memory import ThingMemory

pytestmark = pytest.mark.model

THINGS = {
    "banana": Thing(mesh="banana", at="table", position=(0.15, -0.15)),
    "apple": Thing(mesh="apple", at="table", position=(0.15, 0.15)),
}
WORLD = SceneOverrides(world=World(things=THINGS))


def around(place):
    x, y, _ = HOME.box(place).pose
    corners = [[x - 0.8, y - 0.8], [x + 0.8, y - 0.8], [x + 0.8, y + 0.8], [x - 0.8, y + 0.8]]
    return {"den": {"corners": corners, "private": True}}


def test_a_thing_seen_in_passing_is_shown_sought_there_first_and_forgotten_once_gone():
    async def main(rig):
        assert not (await rig.ask("where is the banana?")).picture
        await rig.do("move::table", "find::apple@table", "move::counter")
        told = await rig.ask("where is the banana?")
        assert (told.code, "banana at table" in told.message) == (Code.OK, True), told.message
        blue, green, _ = cv2.split(cv2.imdecode(np.frombuffer(told.picture, np.uint8), 1) * 1.0)
        assert (green - blue > 60).mean() > 0.03  # It shows something yellow.
        (await rig.ask("find the banana")).check()
        searched = [
            *dict.fromkeys(p.split()[-1] for p in rig.phases if p.startswith("looking for"))
        ]
        assert searched == ["counter", "table"]
        rig.put_on("banana", "counter")
        await rig.do("find::apple@table")
        assert not (await rig.client.recall("banana")).places

    simulate(main, overrides=WORLD)


def looked_at_table(**settings):
    async def main(rig):
        await rig.do("move::table", "find::apple@table")

    simulate(main, overrides=WORLD, scope="home", simulated=True, **settings)
    return storage.things_folder("home", True)


def test_nothing_of_a_private_room_is_kept(tmp_path):
    assert not [*looked_at_table(site=changed(HOME, tmp_path, rooms=around("table"))).iterdir()]


def test_it_outlasts_a_restart_and_a_damaged_file_but_not_privacy_age_or_forgetting(tmp_path):
    folder = looked_at_table()
    saved = {file: file.read_bytes() for file in folder.iterdir()}

    def left(date=0.0, **changes):
        for file, content in saved.items():
            file.write_bytes(content)
        things = ThingMemory(load_site(changed(HOME, tmp_path, **changes)), folder).things(date)
        return len(things), sum(file.exists() for file in saved)

    (folder / "cut.npz").write_bytes(next(iter(saved.values()))[:500])
    assert left() == left(4e9) == (2, 2)
    assert left(rooms=around("table")) == left(4e9, privacy={"keep_days": 30}) == (0, 0)
    left()
    long_ago = Subject(since=0.0, until=2e3)
    memory = ThingMemory(HOME, folder)
    memory.keep(replace(memory.things(0.0)[0], date=1e3))  # Its file is new.
    Eraser(storage.folder(), long_ago, really=True).run("")
    assert sum(file.exists() for file in saved) == 1
    Eraser(storage.folder(), Subject(("user",)), really=True).run("")
    assert not [*folder.iterdir()]
