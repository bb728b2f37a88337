"""The look that every figure shares."""

from typing import Any, NamedTuple

from matplotlib import font_manager, get_cachedir
from matplotlib.rcsetup import cycler

from housekit.language import current, tr

WIDTH = 6.4  # inches: at this width 11-point labels can still be read on a phone
COLUMN = 85 / 25.4  # inches: one column of a journal, for which the next settings are
JOURNAL: dict[Any, Any] = {
    **dict.fromkeys(("font.size", "axes.titlesize", "figure.labelsize"), 8),
    **dict.fromkeys(("xtick.labelsize", "ytick.labelsize", "legend.fontsize"), 7),
    "axes.titleweight": "normal",
    "axes.titlepad": 3,
    "axes.linewidth": 0.6,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1,
    "lines.markersize": 4,
    "lines.markeredgewidth": 0.8,
}

_CHINESE_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",  # the name older matplotlibs give to the whole Noto collection
    "Source Han Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "SimHei",
    "Arial Unicode MS",
)


class Colours(NamedTuple):
    """Okabe and Ito's palette, which colour-blind readers can tell apart, and two neutrals."""

    blue: str = "#0072B2"
    orange: str = "#E69F00"
    green: str = "#009E73"
    red: str = "#D55E00"
    purple: str = "#CC79A7"
    sky: str = "#56B4E9"
    grey: str = "#8A8F98"
    ink: str = "#24292F"


colours = Colours()


def chinese_fonts() -> list[str]:
    """Return the Chinese fonts that matplotlib has found on this machine, the best first."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return [name for name in _CHINESE_FONTS if name in installed]


def font_advice() -> str:
    """Say what to do where there is no Chinese font."""
    return tr(
        "Install Noto Sans CJK (Debian: apt install fonts-noto-cjk), delete fontlist-*.json in "
        "{folder} and run again.",
        folder=get_cachedir(),
    )


def settings() -> dict[Any, Any]:
    """Return the book's matplotlib settings, for ``matplotlib.rc_context``.

    Chinese labels are drawn in the first Chinese font found on this machine.

    >>> settings()["font.family"][0]
    'DejaVu Sans'
    """
    chinese = chinese_fonts()[:1]
    # A label that holds a formula is drawn in the first font alone.
    families = [*chinese, "DejaVu Sans"] if current() == "zh" else ["DejaVu Sans", *chinese]
    return {
        "font.family": families,
        "font.size": 11,
        "text.color": colours.ink,
        "figure.figsize": (WIDTH, 3.6),
        "figure.facecolor": "white",
        "figure.constrained_layout.use": True,
        "axes.prop_cycle": cycler(color=list(colours)),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": colours.grey,
        "axes.labelcolor": colours.ink,
        "axes.titlesize": 11,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.axisbelow": True,
        "axes.grid": True,
        "axes.formatter.limits": (-5, 8),
        "axes.formatter.useoffset": False,
        "grid.color": "#E8EAED",
        "xtick.color": colours.grey,
        "ytick.color": colours.grey,
        "xtick.labelcolor": colours.ink,
        "ytick.labelcolor": colours.ink,
        "xtick.labelsize": 10,
        "ytick.labelsize": 10,
        "lines.linewidth": 2,
        "lines.markersize": 4.5,
        "scatter.edgecolors": "none",
        "legend.fontsize": 10,
        "legend.edgecolor": "none",
        "legend.framealpha": 0.85,
        "image.cmap": "viridis",
    }
