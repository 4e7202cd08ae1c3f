"""Finding someone who sits elsewhere than the site says, and serving them there."""

import math

import pytest

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.geometry import Pose2D, wrap
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import HOME, changed, few, simulate

SEATS = [
    (7.3, 4.3, math.pi),
    (0.7, 3.4, -0.4),
    (5.3, 1.0, 1.9),
    (1.6, 2.2, math.pi / 2),
    (3.4, 3.9, -1.2),
]
KITCHEN = [[4.7, 2.8], [8, 2.8], [8, 5.6], [4.7, 5.6]]


def elsewhere(tmp_path, seat, main, **changes):
    (tmp_path / "true").mkdir()
    true = changed(HOME, tmp_path / "true", people__user__pose=[*seat])
    (world := tmp_path / "world.yaml").write_text(f"version: 1\nsite: {true}\n")
    site, start = changed(HOME, tmp_path, **changes), Pose2D(3.1, 1.72, -math.pi / 2)
    return simulate(main, overrides=SceneOverrides(start), site=site, sim_truth=str(world))


@pytest.mark.parametrize("seat", few([(each,) for each in SEATS]))
def test_she_is_found_and_served_where_she_sits(tmp_path, seat):
    async def main(rig):
        rig.put_on("apple", "side table")
        said = rig.record(ports.ANNOUNCEMENTS)
        result = await rig.ask("bring me the apple from the side table")
        assert result.code is Code.OK, result.message
        assert ("delivered", "apple", "user") in rig.judge.atoms()
        assert not rig.judge.harm
        assert not [each.text for each in said if "lying" in each.text]
        found = rig.body.other_seats["user"]
        assert found.distance(Pose2D(*seat)) < 0.1
        assert abs(wrap(found.yaw - seat[2])) < 0.25
        assert rig.body.site.seat("user") == HOME.seat("user")

    elsewhere(tmp_path, seat, main)


@pytest.mark.slow
def test_she_is_not_looked_for_in_a_private_room(tmp_path):
    async def main(rig):
        began = rig.bus.now()
        assert (await rig.ask("check on her")).code is Code.ABSENT
        assert not rig.body.other_seats
        assert rig.bus.now() - began < 300
        await rig.wait(lambda: rig.bus.latched[ports.ALERTS.name].alerts, 5)

    elsewhere(tmp_path, SEATS[0], main, rooms={"kitchen": {"corners": KITCHEN, "private": True}})


def test_a_medicine_is_not_taken_to_someone_who_is_known_only_by_their_clothes(tmp_path):
    async def main(rig):
        rig.put_on("pill box", "side table")
        rig.body.other_seats["user"] = Pose2D(*SEATS[4])
        await rig.do("pick::pill box@side table")
        result = await rig.skill("place", "user")
        assert (result.code, result.message) == (Code.ABSENT, "I do not see user at their seat")

    elsewhere(tmp_path, SEATS[4], main)
