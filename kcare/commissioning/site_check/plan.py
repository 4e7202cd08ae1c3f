"""Drawing a site's floor plan."""

import warnings
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch, Polygon
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Affine2D

from kcare_core.codes import ConfigError
from kcare_core.config.grid import FREE, OCCUPIED, Grid
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.floor import Floor

COLORS = {
    "place": "#9cc3ea",
    "person": "#a5d6a7",
    "furniture": "#d8c8ad",
    "cannot be reached": "#f08a80",
    "room for the base's middle": "#e3f3e0",
    "keep-out zone": "#f3d27a",
}
WALL_RGB, FLOOR_RGB, OPEN_RGB, UNKNOWN_RGB = (60, 66, 74), (255,) * 3, (227, 243, 224), (215,) * 3
INK, SIDE_INCHES, LABEL_CELL_M = "#1c50d8", 11, 0.3
THIN_M = 0.05
"""The thickness up to which furniture, such as the side of a bookcase, has no room for a label."""


def draw_plan(
    setup: Setup, start: Pose2D, stands: Mapping[str, Pose2D], bad: Collection[str], file: Path
) -> None:
    """Save the floor plan as an image, with the base's start and where it stands at each place.

    The names in `bad` are marked as out of reach. Raises ConfigError.
    """
    site, figure = setup.site, Figure(figsize=(SIDE_INCHES, 0.75 * SIDE_INCHES))
    axes = figure.subplots()
    _draw_map(axes, setup)
    for corners in site.keep_out.values():
        axes.add_patch(Polygon(corners, color=COLORS["keep-out zone"], alpha=0.6))
    for name, room in site.rooms.items():
        axes.add_patch(Polygon(room.corners, fill=False, linestyle=":", edgecolor="grey"))
        _label(axes, np.mean(room.corners, axis=0), name + " (private)" * room.private, "grey")
    _draw_pieces(axes, setup, bad)
    for pose in stands.values():
        _arrow(axes, pose)
    for name, spot in (("start", start), ("dock", site.dock)):
        if spot:
            color = COLORS["cannot be reached"] if name in bad else INK
            axes.add_patch(Circle(spot[:2], setup.robot.base.radius, fill=False, edgecolor=color))
            _label(axes, np.array(spot[:2]), name, color)
    keys = [Patch(color=color, label=meaning) for meaning, color in COLORS.items()]
    keys.append(Patch(color=INK, label="where the base stands"))
    axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    axes.set_title(site.path.name, parse_math=False, family=_fonts())
    _save(figure, file)


def draw_finds(grid: Grid, finds: Mapping[str, Box], file: Path) -> None:
    """Save a map as an image, with these boxes and their labels on it. Raises ConfigError."""
    axes = (figure := Figure(figsize=(SIDE_INCHES, 0.75 * SIDE_INCHES))).subplots()
    _draw_grid(axes, grid, np.zeros(grid.cells.shape, bool))
    for label, box in finds.items():
        axes.add_patch(Polygon(_corners(box), facecolor=COLORS["place"], alpha=0.85))
        _label(axes, box.centre[:2], label, "black")
    _save(figure, file)


def _save(figure: Figure, file: Path) -> None:
    figure.axes[0].set(aspect="equal", xlabel="x, m", ylabel="y, m")
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # No installed font has that letter.
            figure.savefig(file, dpi=130, bbox_inches="tight", format=file.suffix[1:] or "png")
    except (OSError, ValueError) as error:
        raise ConfigError(f"{file}: {getattr(error, 'strerror', None) or error}") from error


def _draw_grid(axes: Axes, grid: Grid, roomy: Array) -> None:
    pixels = np.full((*grid.cells.shape, 3), UNKNOWN_RGB, np.uint8)
    pixels[grid.cells == FREE], pixels[grid.cells == OCCUPIED] = FLOOR_RGB, WALL_RGB
    pixels[roomy] = OPEN_RGB
    height, width = np.array(grid.cells.shape) * grid.resolution
    in_map = Affine2D().rotate(grid.origin.yaw).translate(*grid.origin[:2])
    image = axes.imshow(pixels, origin="lower", extent=(0, width, 0, height), interpolation="none")
    image.set_transform(in_map + axes.transData)
    corners = in_map.transform([(0, 0), (width, 0), (0, height), (width, height)])
    axes.set(
        xlim=(corners[:, 0].min(), corners[:, 0].max()),
        ylim=(corners[:, 1].min(), corners[:, 1].max()),
    )


def _draw_map(axes: Axes, setup: Setup) -> None:
    grid, floor = setup.grid, Floor(setup)
    _draw_grid(axes, grid, floor.clearances >= setup.robot.base.radius)
    known = floor.grid.centres((grid.cells == FREE) | (grid.cells == OCCUPIED))
    shown = np.vstack([known, *(box.pose[:2] for box in setup.site.boxes().values())])
    if len(shown):
        low, high = shown.min(axis=0) - LABEL_CELL_M, shown.max(axis=0) + LABEL_CELL_M
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))


def _draw_pieces(axes: Axes, setup: Setup, bad: Collection[str]) -> None:
    """Draw the places, people and furniture.

    A thick side marks the front. Pieces that are over one another share a label.
    """
    site, labels = setup.site, defaultdict[tuple[int, ...], list[str]](list)
    for name in sorted(site.boxes(), key=lambda name: (name in bad, site.box(name).top)):
        box = site.exact_box(name)
        corners = _corners(box)
        kind = "place" if name in site.places else "person" if name in site.people else "furniture"
        color = COLORS["cannot be reached" if name in bad else kind]
        axes.add_patch(Polygon(corners, facecolor=color, edgecolor="#555555", alpha=0.85))
        if kind != "furniture":
            axes.plot(*corners[:2].T, color="#333333", linewidth=2.5)
        if kind != "furniture" or min(box.depth, box.width) > THIN_M:
            labels[tuple(round(value / LABEL_CELL_M) for value in box.pose[:2])].append(name)
    for names in labels.values():
        text = "\n".join(name + " (!)" * (name in bad) for name in reversed(names))
        _label(axes, site.box(names[0]).centre[:2], text, "black")


def _corners(box: Box) -> Array:
    signs = np.array([(1, 1, 0), (1, -1, 0), (-1, -1, 0), (-1, 1, 0)])
    return apply(box.pose.matrix(), signs * box.half_size)[:, :2]


def _arrow(axes: Axes, pose: Pose2D) -> None:
    axes.annotate(
        "", pose.compose(Pose2D(0.25))[:2], pose[:2], arrowprops={"arrowstyle": "->", "color": INK}
    )
    axes.plot(pose.x, pose.y, ".", color=INK)


def _label(axes: Axes, point: Array, text: str, color: str) -> None:
    x, y = point
    label = axes.text(x, y, text, color=color, ha="center", va="center", size=7, parse_math=False)
    label.set(family=_fonts(), path_effects=[withStroke(linewidth=2, foreground="white")])


def _fonts() -> list[str]:
    """Return Matplotlib's own font, which has no Korean, and any installed fonts that do."""
    installed = font_manager.get_font_names()
    return ["DejaVu Sans", *sorted(n for n in installed if "CJK" in n or "Nanum" in n)]
