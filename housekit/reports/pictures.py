"""Figures as files, on a machine that may have no font for their labels."""

import io
import warnings
from collections.abc import Iterator, Sequence

import matplotlib as mpl
from matplotlib.figure import Figure

from housekit.display.explorer import lettering
from housekit.display.style import JOURNAL, font_advice, settings
from housekit.language import tr

Pictures = dict[str, dict[str, bytes]]
"""Each figure's files, by its name and then by their extension."""


def save_figures(
    figures: Iterator[tuple[str, Figure]], kinds: Sequence[str] = ("svg",), for_print: bool = False
) -> Pictures:
    """Run a generator of named figures in the report's style, or a journal's, and save each.

    An SVG leaves its text to the browser, so every figure has one. A PNG or PDF needs a font on
    this machine: where it would show empty boxes it is left out, with a warning.
    """
    style = settings() | (JOURNAL if for_print else {})
    style |= {
        # A "$" in a header is money, not mathematics.
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
        "font.family": [*style["font.family"], "sans-serif"],
        "svg.hashsalt": "housekit",
        "savefig.dpi": 300 if for_print else 200,
    }
    pictures = {}
    with warnings.catch_warnings(record=True) as caught, mpl.rc_context(style):
        warnings.simplefilter("always")
        for name, figure in figures:
            files = _saved(figure, kinds)
            boxes = any("Glyph" in str(warning.message) for warning in caught)
            pictures[name] = {"svg": files["svg"]} if boxes else files
            caught.clear()
    if any(len(files) < len(kinds) for files in pictures.values()):
        warnings.warn(
            tr(
                "No installed font has every character of the labels, so those figures are only "
                "in the report and as SVG. {advice}",
                advice=font_advice(),
            ),
            stacklevel=2,
        )
    return pictures


def figure_files(pictures: Pictures) -> dict[str, bytes]:
    """Each file, by its path in a folder of results."""
    return {
        f"figures/{name}.{kind}": files[kind]
        for kind in ("png", "svg", "pdf")
        for name, files in pictures.items()
        if kind in files
    }


def _saved(figure: Figure, kinds: Sequence[str]) -> dict[str, bytes]:
    files = {kind: io.BytesIO() for kind in kinds}
    for label in (axes.yaxis.label for axes in figure.axes):
        # Chinese letters are taller than the Latin ones by which matplotlib spaces its lines.
        if "\n" in label.get_text() and _chinese(label.get_text()):
            label.set_linespacing(1.2)
    if "png" in files:
        figure.savefig(files["png"], format="png", pil_kwargs={"compress_level": 2})
        figure.set_layout_engine("none")
    figure.savefig(files["svg"], format="svg", metadata={"Date": None, "Creator": None})
    if "pdf" in files:
        # Publishers dislike Type 3 fonts, but matplotlib embeds a Chinese one soundly only as that.
        chinese = _chinese(files["svg"].getvalue().decode())
        with mpl.rc_context({"pdf.fonttype": 3 if chinese else 42}):
            figure.savefig(files["pdf"], format="pdf", metadata={"CreationDate": None})
    return {kind: file.getvalue() for kind, file in files.items()}


def _chinese(text: str) -> bool:
    return any(lettering.width(letter) == 2 for letter in set(text))
