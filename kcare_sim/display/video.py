"""A video of a run. It is drawn afterwards, so that recording takes no time from the robot."""

import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import imageio
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kcare_core.codes import ConfigError
from kcare_core.comms.simulated import Snapshot
from kcare_core.text.names import choices
from kcare_sim.display.renderers import best_renderer
from kcare_sim.display.scene_copy import SceneCopy

MAX_SNAPSHOTS = 30_000
"""The most snapshots that are kept, which is twenty minutes. The rest of a run is left out."""
GIF_COLORS = 64
LAST_FRAME_MS = 2000


@dataclass(frozen=True)
class _Format:
    size: tuple[int, int]
    fps: float
    max_frames: int
    """A longer run is sped up to fit."""
    shadows: bool


_FORMATS = {
    ".mp4": _Format((768, 512), 25, 3000, False),
    ".gif": _Format((480, 320), 10, 110, True),
}


class Recording:
    """Collects the snapshots and captions of a run, and writes them as an MP4 or a GIF."""

    def __init__(self, path: Path) -> None:
        """Check the file's name and folder. Raises ConfigError if `path` cannot be written."""
        if path.suffix.lower() not in _FORMATS:
            raise ConfigError(f"--record: {path}: the name must end in one of {choices(_FORMATS)}")
        if path.is_dir() or not path.parent.is_dir():
            raise ConfigError(f"--record: {path}: not a file in a folder that exists")
        self.path, self._format = path, _FORMATS[path.suffix.lower()]
        self._snapshots: list[Snapshot] = []
        self._captions: list[tuple[int, str]] = [(0, "")]

    def add(self, snapshot: Snapshot) -> None:
        if len(self._snapshots) < MAX_SNAPSHOTS:
            self._snapshots.append(snapshot)

    def caption(self, text: str) -> None:
        """Show this caption from the newest snapshot on."""
        self._captions.append((len(self._snapshots) - 1, text))

    def save(self, title: str, advance: Callable[[int, int], None]) -> bool:
        """Draw and write the video. Return False if there is nothing to show.

        `advance` gets the number of frames done and their total.
        """
        if not self._snapshots:
            return False
        frames = self._frames(title, advance)
        try:
            if self.path.suffix.lower() == ".gif":
                self._write_gif(list(frames))
            else:
                with imageio.get_writer(self.path, fps=self._format.fps) as writer:
                    for frame in frames:
                        writer.append_data(np.asarray(frame))
        except OSError as error:
            raise ConfigError(f"--record: {self.path}: {error}") from error
        return True

    def _write_gif(self, frames: list[Image.Image]) -> None:
        """Write the frames as a GIF.

        Octree quantising keeps the colours of small objects, which a median cut gives to the floor.
        """
        first, *rest = (f.quantize(GIF_COLORS, Image.Quantize.FASTOCTREE) for f in frames)
        durations = [1000 / self._format.fps] * len(rest) + [LAST_FRAME_MS]
        first.save(self.path, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)

    def _frames(self, title: str, advance: Callable[[int, int], None]) -> Iterator[Image.Image]:
        form, stamps = self._format, np.array([snapshot.stamp for snapshot in self._snapshots])
        length_s = stamps[-1] - stamps[0]
        count = min(int(length_s * form.fps) + 1, form.max_frames)
        speed = length_s * form.fps / count
        scene_copy = SceneCopy(self._snapshots[0])
        renderer = best_renderer(scene_copy, *form.size, form.shadows)
        font = ImageFont.load_default(form.size[1] // 20)
        shown = np.searchsorted(stamps, np.linspace(stamps[0], stamps[-1], count))
        for done, index in enumerate(shown.tolist(), 1):
            scene_copy.show(self._snapshots[index])
            frame = Image.fromarray(renderer.paint())
            caption = self._captions[bisect.bisect(self._captions, index, key=lambda c: c[0]) - 1]
            heading = f"{title}  ({speed:.0f}x)" if speed > 1.5 else title
            for text, y, anchor in ((heading, 8, "la"), (caption[1], frame.height - 8, "ld")):
                if text:
                    draw, line = ImageDraw.Draw(frame), " ".join(text.split())
                    left, top, right, bottom = draw.textbbox((12, y), line, font, anchor)
                    draw.rounded_rectangle((left - 6, top - 4, right + 6, bottom + 4), 5, "#20242b")
                    draw.text((12, y), line, "white", font, anchor)
            advance(done, count)
            yield frame
