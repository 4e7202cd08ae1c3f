"""An open-vocabulary model of the OWL-ViT family, on this machine. It needs `kcare[vision]`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import cv2

from kcare_core.codes import Code, Failure
from kcare_core.config.site import Site
from kcare_core.config.vision import LocalModel
from kcare_core.extras import how_to_install
from kcare_core.geometry import Array
from vision_bridge.detectors.port import MAX_REGIONS, Region, box_mask, phrase

SAME_BOX = 0.4
"""Two boxes that overlap by this share of their union show one thing."""


class LocalDetector:
    """Finds boxes with a zero-shot detection model, which is loaded on first use."""

    def __init__(self, site: Site, config: LocalModel) -> None:
        self._site, self._config = site, config

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        try:
            from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

            name = self._config.model
            model = AutoModelForZeroShotObjectDetection.from_pretrained(name)
            return AutoProcessor.from_pretrained(name), model.eval().requires_grad_(False)
        except ImportError as error:
            problem = f"{error}; run {how_to_install('vision')}"
            raise Failure(Code.PERCEPTION_UNAVAILABLE, problem) from error
        except (OSError, ValueError) as error:
            problem = f"cannot load {self._config.model}: {str(error).splitlines()[0]}"
            raise Failure(Code.PERCEPTION_UNAVAILABLE, problem) from error

    def warm_up(self) -> None:
        _ = self._parts

    def detect(self, color: Array, names: Sequence[str]) -> list[Region]:
        """Return a box region for each of the named objects and people that is found.

        The site's other entries are queried too, so that each box goes to its best name.
        """
        (processor, model), site = self._parts, self._site
        texts = list(
            dict.fromkeys(phrase(site, name) for name in (*site.objects, *site.people, *names))
        )
        queries = [[f"a photo of a {text}" for text in texts]]
        inputs = processor(text=queries, images=color, return_tensors="pt", truncation=True)
        [found] = processor.image_processor.post_process_object_detection(
            model(**inputs), self._config.threshold, [color.shape[:2]]
        )
        boxes, scores, labels = (found[key].tolist() for key in ("boxes", "scores", "labels"))
        sized = [(left, top, right - left, bottom - top) for left, top, right, bottom in boxes]
        return [
            Region(name, box_mask(color.shape, *boxes[index]), scores[index])
            for index in cv2.dnn.NMSBoxes(sized, scores, 0, SAME_BOX)[:MAX_REGIONS]
            for name in names
            if phrase(site, name) == texts[labels[index]]
        ]
