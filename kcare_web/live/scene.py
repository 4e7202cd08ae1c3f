"""The simulated scene as a picture. Only the process that draws it loads the simulator."""

import io
from typing import Any

from kcare_core.comms.simulated import Snapshot

WIDTH, HEIGHT = 600, 400

_renderers_by_scene: dict[tuple[str, str, int], Any] = {}


def draw(snapshot: Snapshot) -> bytes:
    """Render a snapshot of the simulator as a JPEG."""
    from PIL import Image

    from kcare_sim.display.renderers import best_renderer
    from kcare_sim.display.scene_copy import SceneCopy

    if (scene := (snapshot.site, snapshot.robot, snapshot.seed)) not in _renderers_by_scene:
        stage = SceneCopy(snapshot)
        _renderers_by_scene.clear()
        _renderers_by_scene[scene] = stage, best_renderer(stage, WIDTH, HEIGHT, shadows=False)
    stage, renderer = _renderers_by_scene[scene]
    stage.show(snapshot)
    Image.fromarray(renderer.paint()).save(jpeg := io.BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()
