"""No frame leaves unless the site allows it. Here, 127.0.0.2 is another machine."""

import asyncio
import os
import socket
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare.mcp_server import Tools
from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.views import PictureRequest
from kcare_core.config import privacy_rules
from kcare_core.config.privacy import Privacy
from kcare_core.config.setup import Settings
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.policies.library import entry
from support.job_store import stamp
from support.lockstep import HOME, KAAIR, changed, simulate

KITCHEN = {"kitchen": {"corners": [[4.7, 2.9], [8, 2.9], [8, 5.7], [4.7, 5.7]], "private": True}}
INSIDE, AT_ITS_DOOR, ELSEWHERE = Pose2D(6.3, 4, 1.57), Pose2D(3.9, 3.7, 0), Pose2D(2.2, 2.6, 3.1)


@pytest.fixture
def far():
    """A server that only counts its callers."""
    with socket.create_server(("127.0.0.2", 0)) as server:
        server.setblocking(False)
        yield server


def called(server):
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def senders(far, folder):
    address, vision = f"127.0.0.2:{far.getsockname()[1]}", {"detectors": ["visionserve", "color"]}
    vision["visionserve"] = {"url": f"http://{address}", "timeout_s": 0.2}
    card = entry("servo").kind.card_file.read_text().replace("name: servo", "name: far")
    (folder / "far.yaml").write_text(f"{card}\nserver: ws://{address}\n")
    return {
        "model": {"llm_url": f"http://{address}/v1", "llm_model": "m", "llm_sees": True},
        "detector": {"robot": changed(KAAIR, folder, vision=vision)},
        "policy": {"policies": str(folder / "far.yaml")},
    }


@pytest.mark.parametrize("sender", ["model", "detector", "policy"])
def test_a_robot_that_would_send_frames_where_the_site_forbids_does_not_start(
    far, tmp_path, sender
):
    settings = senders(far, tmp_path)[sender]
    with pytest.raises(ConfigError, match=r"lets no image go to 127\.0\.0\.2; add it to privacy"):
        simulate(lambda rig: rig.ask("pick up the cup"), **settings)
    assert not called(far)
    site = changed(HOME, tmp_path, privacy={"images_to": "127.0.0.2"})
    simulate(lambda rig: asyncio.sleep(0), site=site, **settings)


@pytest.mark.parametrize(
    ("start", "private"), [(INSIDE, True), (AT_ITS_DOOR, True), (ELSEWHERE, False)]
)
def test_no_picture_of_a_private_room_is_shown_kept_or_sent(far, tmp_path, start, private):
    async def main(rig):
        called(far)  # It was asked to load its model.
        assert (await rig.client.look(percepts.LookRequest("head", ("cup",)))).success
        assert called(far) != private
        calls = ((ports.PICTURE, PictureRequest("head")), (ports.KEYFRAME, m.Empty()))
        for reply in [await rig.bus.call(*call) for call in calls]:
            assert (reply.success, bool(reply.jpeg)) == (not private, not private)
            assert ("kitchen, which is private" in reply.message) == private

    site = changed(HOME, tmp_path, rooms=KITCHEN, privacy={"images_to": ["127.0.0.2"]})
    robot = senders(far, tmp_path)["detector"]["robot"]
    simulate(main, only=["vision_bridge"], site=site, robot=robot, overrides=SceneOverrides(start))


def test_a_search_keeps_out_of_a_private_room_unless_the_object_belongs_there(tmp_path):
    from kcare_skills.skills.find import Find

    async def main(rig):
        return [Find(rig.body, {"object": name}, print)._places() for name in ("cup", "apple")]

    for_cup, for_apple = simulate(
        main, only=["skills"], site=changed(HOME, tmp_path, rooms=KITCHEN)
    )
    assert (set(for_apple) - set(for_cup), "table" in for_cup) == ({"counter"}, True)


def test_each_viewer_is_announced_and_logged_once_for_a_viewing():
    async def main(rig):
        said = rig.record(ports.ANNOUNCEMENTS)
        for viewer in ("Anna", "Anna", "민수\nforged", None, "Anna"):
            if viewer:
                (await rig.bus.call(ports.PICTURE, PictureRequest("wrist", viewer))).check()
            else:
                asyncio.get_running_loop().skip(60)
                await asyncio.sleep(0.1)
        return [(each.text, each.urgent) for each in said]

    said, names = simulate(main, only=["vision_bridge", "agent"]), ["Anna", "민수 forged", "Anna"]
    assert said == [(f"{name} is looking through my camera.", True) for name in names]
    lines = (storage.folder("logs") / "views.log").read_text("utf-8").splitlines()
    assert [line.split("'")[1] for line in lines] == names


def test_an_assistant_gets_no_frame_unless_the_site_names_mcp(tmp_path):
    class Graph:
        def __init__(self, site):
            self.site, self.asked = site, []

        async def next(self, _):
            return self

        async def call(self, _, request):
            self.asked.append(request)
            return m.Outcome(code=Code.BUSY)

    allowing = changed(HOME, tmp_path, privacy={"images_to": ["MCP"]})
    for site, code, count in (("home", Code.REFUSED, 0), (allowing, Code.BUSY, 1)):
        with pytest.raises(Failure) as failure:
            asyncio.run(Tools(link := Graph(site), Settings()).look())
        assert (failure.value.code, len(link.asked)) == (code, count)


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("http://localhost:11434/v1", True),
        ("ws://[::1]:8000", True),
        ("https://GPU.example.:8443/v1", True),
        ("https://gpu.example.other.example", False),
        ("http://localhost.example", False),
        ("http://other.example/localhost", False),
        ("http://localhost@other.example", False),
        ("http://[", False),
    ],
)
def test_a_host_is_matched_whole(url, allowed):
    site = HOME.model_copy(update={"privacy": Privacy(images_to=["http://Gpu.Example/"])})
    assert (not privacy_rules.forbidden(site, url)) == allowed


@pytest.mark.parametrize(
    "hours", ["22:00-07:00", "22-7", " 22:00 \N{EN DASH} 7:00", "22.00 TO 07.00", "22~07"]
)
def test_quiet_hours_are_in_the_sites_zone(tmp_path, hours):
    site = load_site(
        changed(HOME, tmp_path, time_zone="Asia/Seoul", privacy={"quiet_hours": hours})
    )
    times = ("21:59", "22:00", "03:00", "06:59", "07:00")
    found = [privacy_rules.quiet(site, stamp(f"2027-01-04 {time}", "Asia/Seoul")) for time in times]
    assert found == [False, True, True, True, False]


@given(st.text("0123456789:-. to", max_size=14))
def test_any_text_is_quiet_hours_that_read_back_the_same_or_an_error(text):
    try:
        clean = Privacy(quiet_hours=text).quiet_hours
    except ValueError as error:
        assert "such as 22:00-07:00" in str(error)
    else:
        assert Privacy(quiet_hours=clean).quiet_hours == clean


def test_traces_are_erased_at_the_sites_age(tmp_path):
    runs = storage.folder("traces", "simulated")
    for name, days in (("old", 2.1), ("new", 1.9)):
        (runs / name).mkdir()
        (runs / name / "1.jpg").touch()
        os.utime(runs / name, (then := time.time() - days * 86_400, then))
    site = changed(HOME, tmp_path, privacy={"keep_days": 2})
    simulate(lambda rig: rig.ask("where is the cup?"), site=site)
    assert ((runs / "old").exists(), (runs / "new").exists()) == (False, True)


def test_talk_is_erased_at_the_sites_age(tmp_path):
    async def main(rig):
        for name in ("cup", "apple", "phone"):
            asyncio.get_running_loop().skip(1.5 * 86_400)
            await asyncio.sleep(2)
            (await rig.ask(f"where is the {name}?")).check()
        return [said for said, _ in rig.nodes["agent"]._shared.conversation.context(0).turns]

    site = changed(HOME, tmp_path, privacy={"keep_days": 2})
    assert simulate(main, site=site) == ["where is the apple?", "where is the phone?"]
