"""`kcare bench recordings`: finding labelled objects by name in real RGB-D frames of tables."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from pydantic import BaseModel, TypeAdapter, ValidationError

from kcare_core.codes import ConfigError
from kcare_core.comms.percepts import MIN_QUESTION_SCORE
from kcare_core.comms.signals import CameraInfo
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, transform
from kcare_lab.bench.runner import Record, Suite, results_path
from vision_bridge.detectors.naming import SURE, SURE_FROM_AFAR, load_namer
from vision_bridge.perception import LOOKING_WIDTH, ObjectInFrame, Perception
from vision_bridge.recognition import size_of
from vision_bridge.shapes.measurement import measure
from vision_bridge.shapes.points import PointImage
from vision_bridge.shapes.segments import find_segments
from vision_bridge.shapes.surfaces import find_surfaces

Content = TypeVar("Content")
Corners = tuple[int, int, int, int]
OVERLAP = 0.5
"""The least intersection over union at which a detection matches a label's box."""
TABLE_M, NEAR_M, ON_M, TRIALS = 0.75, 1.3, 0.005, 200
GREEN, RED, BLUE = (0, 200, 0), (255, 0, 0), (0, 120, 255)


class _Intrinsics(BaseModel):
    fx: float
    fy: float
    x_offset: float
    y_offset: float


class RecordingsSuite(Suite):
    """Names the objects and plans grasps in one recorded frame in each episode.

    `labels.json` gives the box of each name for each `N-color.png`. Depth is in millimetres.
    """

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        assert self.data
        self._folder = self.data
        self._labels = _read(self.data / "labels.json", dict[str, dict[str, Corners]])
        self._lens = _read(self.data / "camera_params.json", _Intrinsics)
        if not any(self._labels.values()):
            raise ConfigError(f"{self.data / 'labels.json'}: it labels nothing")
        self.episodes = len(self._labels)

    def conclusion(self, records: list[Record]) -> str:
        return f"The pictures are in {Path(records[0]['picture']).parent}."

    def episode(self, index: int) -> Record:
        setup, (file, boxes) = Setup(self.settings), [*self._labels.items()][index % self.episodes]
        image, perception = self._image(file), Perception(setup)
        namer = load_namer(setup.robot.vision.siglip.model)
        segments = find_segments(image, find_surfaces(image, ()))
        sights = [ObjectInFrame(segment, measure(image, segment)) for segment in segments]
        views = [namer.model.image(perception.view(image, s, sights).picture) for s in sights]
        picture, things = image.full_color.copy(), {}
        for name, box in boxes.items():
            chances = [
                namer.guess(name, (), [v], size_of(s.thing)).chance
                for v, s in zip(views, sights, strict=True)
            ]
            things[name] = {"chance": max(chances, default=0.0), "right": False, "grasps": 0}
            if max(chances, default=0.0) >= MIN_QUESTION_SCORE:
                sight = sights[int(np.argmax(chances))]
                others = [each.thing for each in sights if each is not sight]
                grasps = perception.grasps(image, sight.thing, others)
                right = _overlap(seen := _corners(image, sight), box) >= OVERLAP
                things[name] |= {"right": right, "grasps": len(grasps)}
                _draw(picture, f"{name} {max(chances):.2f}", seen, GREEN if right else RED)
                for grasp in grasps[:1]:
                    across = np.array([-math.sin(grasp.yaw), math.cos(grasp.yaw), 0])
                    pads = grasp.position + np.outer((-0.5, 0.5), grasp.width * across)
                    ends = (np.column_stack(image.pixels_of(pads)[:2]) * image.stride).astype(int)
                    cv2.line(picture, ends[0].tolist(), ends[1].tolist(), BLUE, 3)
        path = results_path(f"recordings-{index}", self.settings, ".png")
        cv2.imwrite(str(path), picture[..., ::-1])
        missed = [n for n, each in things.items() if not (each["right"] and each["chance"] >= SURE)]
        problem = f"{file}: not named: {', '.join(missed)}" if missed else ""
        return {"things": things, "picture": str(path), "problem": problem}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        things = [each for record in records for each in record["things"].values()]
        right = [each for each in things if each["right"]]
        return {
            "labelled": len(things),
            "first_choice_right": len(right),
            "named": sum(each["chance"] >= SURE for each in right),
            "sure_and_wrong": sum(t["chance"] >= SURE_FROM_AFAR and not t["right"] for t in things),
            "with_grasp": sum(bool(each["grasps"]) for each in right),
        }

    def _image(self, file: str) -> PointImage:
        paths = self._folder / file, self._folder / file.replace("color", "depth")
        color, depth = (
            cv2.imread(str(path), flag)
            for path, flag in zip(paths, (cv2.IMREAD_COLOR_RGB, cv2.IMREAD_ANYDEPTH), strict=True)
        )
        if color is None or depth is None or depth.shape != color.shape[:2]:
            raise ConfigError(f"{paths[0]} and {paths[1].name} must be two images of one size")
        lens, (height, width) = self._lens, depth.shape
        info = CameraInfo(0.0, "", width, height, lens.fx, lens.fy, lens.x_offset, lens.y_offset)
        pose = _level_pose(PointImage(color, depth / 1000, info, np.eye(4), LOOKING_WIDTH // 4))
        return PointImage(color, depth / 1000, info, pose, LOOKING_WIDTH)


def _read(path: Path, kind: type[Content]) -> Content:
    try:
        return TypeAdapter(kind).validate_json(path.read_bytes())
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from error
    except ValidationError as error:
        raise ConfigError(f"{path}: {error.errors()[0]['msg']}") from error


def _level_pose(image: PointImage) -> Array:
    """Estimate the camera's pose, which a recording lacks, from the table.

    The largest plane near the camera is taken to be the table.
    """
    points = image.points.reshape(-1, 3)
    if len(points := points[points[:, 2] < NEAR_M]) < TRIALS:
        raise ConfigError(f"a frame shows too little within {NEAR_M} m")
    a, b, c = points[np.random.default_rng(0).integers(len(points), size=(3, TRIALS))]
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    on = np.abs(normals @ points.T - (normals * a).sum(axis=1)[:, None]) < ON_M
    on &= normals.any(axis=1, keepdims=True)
    middle = (table := points[on[on.sum(axis=1).argmax()]]).mean(axis=0)
    up = np.linalg.svd(table - middle, full_matrices=False)[2][2]
    up *= -np.sign(up @ middle)
    ahead = np.array([0, 0, 1]) - up * up[2]
    ahead /= np.linalg.norm(ahead)
    return transform((0, 0, TABLE_M - up @ middle), np.array([ahead, np.cross(up, ahead), up]))


def _corners(image: PointImage, sight: ObjectInFrame) -> Corners:
    rows, columns = np.multiply(np.divmod(sight.segment.pixels, image.depth.shape[1]), image.stride)
    return int(columns.min()), int(rows.min()), int(columns.max()), int(rows.max())


def _overlap(one: Corners, other: Corners) -> float:
    sides = np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2])
    shared = np.maximum(sides, 0).prod()
    return float(shared / (sum((c - a) * (d - b) for a, b, c, d in (one, other)) - shared))


def _draw(picture: Array, text: str, box: Corners, color: tuple[int, int, int]) -> None:
    cv2.rectangle(picture, box[:2], box[2:], color, 2)
    cv2.putText(picture, text, (box[0], box[3] + 13), cv2.FONT_HERSHEY_SIMPLEX, 0.45, color, 1)
