"""Captioned figures for notebooks."""

import base64
import io
import warnings
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from housekit.display.style import WIDTH, chinese_fonts, font_advice, settings
from housekit.language import current, tr

_PIXELS_PER_INCH = 100


def figure(
    rows: int = 1, columns: int = 1, *, height: float = 3.6, **options: Any
) -> tuple[Figure, Any]:
    """Start a figure as wide as the page, and switch matplotlib to the book's style.

    Returns the figure and its axes. ``height`` is in inches; other options go to
    ``matplotlib.pyplot.subplots``.
    """
    if current() == "zh" and not chinese_fonts():
        warnings.warn(font_advice(), stacklevel=2)
    plt.rcParams.update(settings())
    return plt.subplots(rows, columns, figsize=(WIDTH, height), **options)


def png(fig: Figure) -> bytes:
    """Draw a figure as a small PNG that stays sharp on a dense screen."""
    drawn, packed = io.BytesIO(), io.BytesIO()
    fig.savefig(drawn, format="png", dpi=2 * _PIXELS_PER_INCH)
    # A palette cuts the file to a third. Maximum coverage keeps rare colours, such as a lone
    # marker's, where the other methods spend the palette on the commonest.
    picture = Image.open(drawn).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(packed, "png")
    return packed.getvalue()


def show(fig: Figure, *, caption: str, alt: str) -> None:
    """Show a figure in a notebook, then close it.

    ``caption`` is Markdown that says what to see. ``alt`` describes the picture to a reader who
    cannot see it.
    """
    if not caption.strip() or not alt.strip():
        raise ValueError(tr("A figure needs a caption and alternative text: fill in both."))
    alt = " ".join(alt.split())
    caption = tr("**Figure.** {caption}", caption=" ".join(caption.split()))
    picture = {"image/png": base64.b64encode(png(fig)).decode(), "text/plain": alt}
    width = round(fig.get_figwidth() * _PIXELS_PER_INCH)
    plt.close(fig)
    display(picture, metadata={"image/png": {"width": width, "alt": alt}}, raw=True)
    display({"text/markdown": caption}, raw=True)
