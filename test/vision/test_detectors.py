"""VisionServe's replies and faults, from a stand-in server, and the fallback between detectors."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.config.vision import VisionServe
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from support.geometry import refused
from support.lockstep import HOME, KAAIR, changed, simulate
from vision_bridge.detectors.visionserve import VisionServeDetector

IMAGE = np.zeros((3, 4, 3), np.uint8)
CUP = {"bbox": [1, 0, 2, 2], "class": "cup", "conf": 0.8}
EMPTY = {"task": "detect", "model": "m", "duration_ms": 1}
SILENCE = object()


@pytest.fixture
def server():
    """It gives its `replies` in turn, and the last one for ever."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            made.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            reply = made.replies.pop(0) if len(made.replies) > 1 else made.replies[0]
            if reply is SILENCE:
                over.wait()
                return
            status, body = reply if isinstance(reply, tuple) else (200, reply)
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.url, made.bodies, over = f"http://127.0.0.1:{made.server_port}", [], threading.Event()
        threading.Thread(target=made.serve_forever, args=[0.01]).start()
        yield made
        over.set()
        made.shutdown()


def detect(server, *replies, names=("cup",), timeout_s=20):
    server.replies = list(replies)
    return VisionServeDetector(HOME, VisionServe(url=server.url, timeout_s=timeout_s)).detect(
        IMAGE, names
    )


def test_a_box_and_a_column_major_mask_become_regions(server):
    [box] = detect(server, EMPTY | {"detections": [CUP]}, names=("cup", "user", "red bottle"))
    assert b"cup. person. red bottle." in server.bodies[0]
    assert (box.name, box.mask.tolist()) == ("cup", [[0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]])
    [masked] = detect(server, EMPTY | {"detections": [CUP], "masks": [{"rle": "4 3 5"}]})
    assert masked.mask.tolist() == [[0, 0, 1, 0], [0, 1, 0, 0], [0, 1, 0, 0]]


def test_a_servers_grasp_is_lifted_and_comes_first(server, tmp_path):
    vision = {"detectors": ["visionserve"], "visionserve": {"url": server.url}}

    async def main(rig):
        await rig.do("lift::0.5", "movej::0,15,0,60,0,45,0")
        rig.truth.move("cup", (*rig.tool[:2], 0.79))
        camera = rig.truth.data.body(KAAIR.cameras.wrist.frame)
        x, y, z = (
            rig.truth.position("cup") + np.array([0, 0, 0.045]) - camera.xpos
        ) @ camera.xmat.reshape(3, 3)
        focal = 120 / np.tan(KAAIR.cameras.wrist.horizontal_fov / 2)
        x, y, width = 119.5 + focal * x / z, 89.5 + focal * y / z, focal * 0.06 / z
        found = CUP | {"bbox": [x - width, y - width, 2 * width, 2 * width]}
        grasp = {"x": x, "y": y, "theta": 0.0, "width": width, "quality": 0.9}
        too_wide = grasp | {"width": 2 * width, "quality": 1.0}
        server.replies = [EMPTY | {"detections": [found], "grasps": [grasp, too_wide]}]
        best = json.loads((await rig.skill("find_arm", "cup")).data)["grasp"]
        assert best["position"] == pytest.approx(rig.truth.position("cup"), abs=0.03)
        assert (best["width"], best["yaw"] % 180) == (
            pytest.approx(0.06, abs=0.003),
            pytest.approx(90, abs=3),
        )

    server.replies = [EMPTY]
    robot = changed(KAAIR, tmp_path, vision=vision)
    simulate(main, robot=robot, overrides=SceneOverrides(Pose2D(1.6, 3.55, np.pi / 2)))


def test_a_list_that_is_left_out_is_an_empty_one(server):
    assert detect(server, EMPTY) == []


@pytest.mark.parametrize(
    ("label", "names"), [("red", ["red bottle"]), ("bottle", []), ("", []), ("Person", ["user"])]
)
def test_a_part_of_a_phrase_counts_only_if_it_is_of_one(server, label, names):
    reply = EMPTY | {"detections": [CUP | {"class": label}]}
    assert [
        r.name for r in detect(server, reply, names=("red bottle", "blue bottle", "user"))
    ] == names


def test_a_busy_server_is_asked_again(server):
    assert len(detect(server, (503, {"error": "loading"}), EMPTY | {"detections": [CUP]})) == 1


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        ((404, {"error": "no weights for grounded-sam"}), "404: no weights"),
        ((503, {"error": "queue full"}), "503: queue full"),
        (SILENCE, "no answer"),
        (b"<html>", "invalid JSON"),
        (b"", "malformed"),
        ({}, "malformed"),
        ([], "malformed"),
        (EMPTY | {"detections": [CUP | {"bbox": [1, 2]}]}, "malformed"),
        (EMPTY | {"detections": [CUP | {"conf": float("nan")}]}, "not finite"),
        (EMPTY | {"detections": [CUP, CUP], "masks": [{"rle": "12"}]}, "one mask for each"),
        (EMPTY | {"detections": [CUP], "masks": [{"rle": "4 3 500"}]}, "malformed"),
    ],
)
def test_a_bad_reply_is_never_an_empty_scene(server, reply, text):
    with refused(text, Code.PERCEPTION_UNAVAILABLE):
        detect(server, reply, timeout_s=0.3 if text in ("no answer", "503: queue full") else 20)


@pytest.mark.parametrize("detectors", [["visionserve"], ["VisionServe", "color"]])
def test_a_detector_that_fails_falls_back_as_configured_and_says_so(server, tmp_path, detectors):
    async def main(rig):
        reports = rig.record(ports.DIAGNOSTICS)
        result = await rig.skill("find", "cup@table")
        said = [p.message for r in reports for p in r.parts if p.name == "kcare: detector"]
        assert "the visionserve detector failed: POST /api/predict -> 500: out of memory" in said[0]
        return result.code, said[0].endswith("the color detector stood in")

    server.replies = [(500, {"error": "out of memory"})]
    robot = changed(
        KAAIR, tmp_path, vision={"detectors": detectors, "visionserve": {"url": server.url}}
    )
    expected = (Code.OK, True) if "color" in detectors else (Code.PERCEPTION_UNAVAILABLE, False)
    assert simulate(main, robot=robot) == expected
