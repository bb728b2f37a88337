"""A toy as a still picture, for print."""

import io

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from PIL import Image

from housekit.display.explorer.lettering import width, wrapped
from housekit.display.explorer.marks import Mark, Text
from housekit.display.explorer.packing import FAR, SIDE
from housekit.display.explorer.palette import COLOURS
from housekit.display.explorer.scene import Panel
from housekit.display.explorer.toy import Toy
from housekit.display.style import settings
from housekit.language import tr

_STYLE = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,
}
_POINTS_PER_PIXEL = 0.7


def _draw_mark(axes: Axes, mark: Mark, x: np.ndarray, y: np.ndarray) -> None:
    colour, size = COLOURS[mark.colour][0], mark.size * _POINTS_PER_PIXEL
    look: dict = {"color": colour, "alpha": mark.opacity, "label": mark.label}
    if mark.kind == "label":
        if np.isfinite(x + y).all():
            axes.text(x[0], y[0], mark.label, color=colour, ha="center", va="center", size=9)
    elif mark.kind == "text":
        side = "right" if x[0] > 0.6 else "left"
        axes.text(x[0], y[0], f" {mark.label} ", color=colour, ha=side, va="bottom", clip_on=True)
    elif mark.kind == "area":
        gaps = np.isnan(x + y)
        codes = np.where(np.r_[True, gaps][:-1], Path.MOVETO, Path.LINETO)
        outline = Path(np.column_stack([x, y])[~gaps], codes[~gaps])
        axes.add_artist(PathPatch(outline, linewidth=0, **look))
    elif mark.kind == "dots":
        axes.plot(x, y, "o", markersize=size, markeredgewidth=0, **look)
    else:
        axes.plot(x, y, "--" if mark.dashed else "-", linewidth=size, **look)


def _draw_panel(axes: Axes, panel: Panel, frame: int, frames: int) -> None:
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel=panel.x.label, ylabel=panel.y.label)
    axes.set_title(panel.title, loc="left")
    for side, axis in ((axes.xaxis, panel.x), (axes.yaxis, panel.y)):
        ticks = axis.labelled_ticks()
        if side is axes.xaxis and sum(width(text) + 1 for _, text in ticks) > 26 and not axis.ticks:
            ticks = ticks[::2]
        side.set_ticks([share for share, _ in ticks], [text for _, text in ticks])
    for mark in panel.marks:
        x, y = mark.at(frame, frames)
        shares = np.clip([panel.x.share(x), panel.y.share(y)], -FAR / SIDE, FAR / SIDE)
        _draw_mark(axes, mark, *shares)
    place: dict = {}
    if not (panel.x.label or panel.y.label):
        axes.set_axis_off()
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": 2}
    if panel.square:
        axes.set_box_aspect(1)
    if panel.notice and frame >= panel.notice[0]:
        axes.text(0.5, 0.9, panel.notice[1], color=COLOURS["red"][0], ha="center")
    if any(mark.label and not isinstance(mark, Text) for mark in panel.marks):
        axes.legend(fontsize=6.5, framealpha=0.8, edgecolor="none", **place)


def still(toy: Toy) -> bytes:
    """Return a PNG of the toy at its first setting."""
    scene, frames = toy.scene(), toy.frames
    # A toy that opens on its first frame would print with nothing done yet.
    frame = ((toy.timeline and toy.timeline.start) or -1) % frames
    large_map = len(scene.panels) == 3 and scene.panels[0].square
    rows = 2 if len(scene.panels) > 3 or large_map else 1
    columns = -(-len(scene.panels) // rows)
    starts = [
        tr("{label}: {value}", label=c.label, value=c.shown[c.index(c.start)]) for c in toy.controls
    ]
    setting = tr("{items:joined ;}", items=starts)
    caption = wrapped(tr("{heading}. {words}", heading=setting, words=scene.words(frame)), 125)
    height = 2.5 * rows + 0.8
    fonts = {"font.family": settings()["font.family"]}
    with matplotlib.style.context(["default", _STYLE, fonts]):
        figure = Figure(figsize=(8, height), dpi=130)
        # Fixed margins: a layout engine would double the time that a toy takes to appear.
        figure.subplots_adjust(0.1, 1 / height, 0.98, 1 - 0.55 / height, 0.36, 0.45)
        figure.text(0.01, 1 - 0.2 / height, toy.title, weight="bold", size=10)
        figure.text(0.01, 0.5 / height, caption, va="top")
        grid = figure.add_gridspec(rows, columns, width_ratios=[3, 2] if large_map else None)
        cells = [grid[:, 0], grid[0, 1], grid[1, 1]] if large_map else grid
        for number, panel in enumerate(scene.panels):
            _draw_panel(figure.add_subplot(cells[number]), panel, frame, frames)
        full, small = io.BytesIO(), io.BytesIO()
        figure.savefig(full, format="png", pil_kwargs={"compress_level": 0})
    # A palette makes the picture a third of the size, and notebooks are stored with it.
    Image.open(full).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "png")
    return small.getvalue()
