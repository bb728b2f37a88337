"""The scripts and the style sheet, which travel inside each toy so that it works anywhere."""

from importlib.resources import files

from housekit.display.explorer.palette import colour_rules
from housekit.language import gettext
from housekit.language.code import reword_script


def read(name: str, package: str = "housekit.display.explorer") -> str:
    """Return a script or a style sheet, with its messages in the reader's language."""
    return reword_script(files(package).joinpath(name).read_text(encoding="utf-8"), gettext)


def script(*host: str) -> str:
    """Return the code that every toy shares, followed by the files of a page or of a widget."""
    shared = ("unpacking.js", "drawing.js", "controls.js", "player.js", "stage.js")
    return "\n".join(read(name) for name in (*shared, *host))


def style() -> str:
    """Return the style sheet."""
    return colour_rules() + read("explorer.css")
