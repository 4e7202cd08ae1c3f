"""An open-vocabulary model on a VisionServe server, through its maker's client."""

import math
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import visionserve

from kcare_core.codes import Code, Failure
from kcare_core.config.site import Site
from kcare_core.config.vision import VisionServe
from kcare_core.geometry import Array
from vision_bridge.detectors.port import MAX_REGIONS, Region, box_mask, phrase

RETRY_S = 0.5
MAX_PINCHES = 5
MAX_MESSAGE_LENGTH = 300

Reply = TypeVar("Reply")


class VisionServeDetector:
    """Gets boxes, and any masks and grasps, from a VisionServe server."""

    def __init__(self, site: Site, config: VisionServe) -> None:
        self._site, self._config = site, config
        self._client = visionserve.Client(config.url, resize="off")

    def warm_up(self) -> None:
        self._ask(lambda: self._client.load(self._config.model))

    def detect(self, color: Array, names: Sequence[str]) -> list[Region]:
        config, phrases = self._config, {name: phrase(self._site, name) for name in names}
        prompt = " ".join(f"{text}." for text in dict.fromkeys(phrases.values()))

        def predict() -> list[Region]:
            reply = self._client.predict(
                config.model, color, prompt=prompt, box_threshold=config.threshold
            )
            return _regions(reply, color.shape, phrases)

        return self._ask(predict)

    def _ask(self, request: Callable[[], Reply]) -> Reply:
        """Make a request, and retry a busy server for as long as the timeout allows."""
        deadline = time.monotonic() + self._config.timeout_s
        while True:
            self._client.timeout = max(deadline - time.monotonic(), 0.01)
            try:
                return request()
            except visionserve.VisionServeError as error:
                wait_s = max(error.retry_after or 0, RETRY_S)
                if error.status != 503 or time.monotonic() + wait_s >= deadline:
                    raise _unavailable(str(error)) from error
                time.sleep(wait_s)
            except (ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
                raise _unavailable(f"a malformed reply: {error}") from error


def _regions(
    reply: visionserve.Result, shape: tuple[int, ...], phrases: dict[str, str]
) -> list[Region]:
    """Convert a reply to regions. Raises ValueError if it is malformed.

    A reply omits its empty lists, so only its `task` shows that it is a real reply.
    """
    if not reply.task or len(reply.masks) not in (0, len(reply.detections)):
        raise ValueError("it has no task, or not one mask for each detection")
    regions = []
    for index, found in sorted(enumerate(reply.detections), key=lambda pair: -pair[1].conf)[
        :MAX_REGIONS
    ]:
        x, y, width, height = found.bbox
        if not math.isfinite(x + y + width + height + found.conf):
            raise ValueError("a number is not finite")
        if reply.masks:
            mask = reply.masks[index].to_ndarray(shape[1], shape[0])
        else:
            mask = box_mask(shape, x, y, x + width, y + height)
        pinches = tuple(
            _pinch(grasp)
            for grasp in sorted(reply.grasps, key=lambda grasp: -grasp.quality)
            if 0 <= grasp.x - x <= width and 0 <= grasp.y - y <= height
        )[:MAX_PINCHES]
        regions += [
            Region(name, mask, found.conf, pinches, bool(reply.masks))
            for name in _meant(found.cls, phrases)
        ]
    return regions


def _pinch(grasp: visionserve.Grasp) -> tuple[float, float, float, float]:
    x, y = (grasp.width / 2 * turn(grasp.theta) for turn in (math.cos, math.sin))
    if not math.isfinite(x + y):
        raise ValueError("a number is not finite")
    return grasp.x - x, grasp.y - y, grasp.x + x, grasp.y + y


def _meant(label: str, phrases: dict[str, str]) -> list[str]:
    """Return the names that a label stands for.

    Grounding DINO may give only some words of a phrase. That counts if no other phrase has them.
    """
    words = set(label.lower().replace(".", " ").split())
    texts = {text for text in phrases.values() if words == set(text.split())}
    texts = texts or {text for text in phrases.values() if words and words < set(text.split())}
    return [name for name, text in phrases.items() if {text} == texts]


def _unavailable(problem: str) -> Failure:
    return Failure(Code.PERCEPTION_UNAVAILABLE, problem[:MAX_MESSAGE_LENGTH])
