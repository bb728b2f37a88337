"""Fitting text into a width, counted in letters, of which a Chinese character takes two."""

import re
import textwrap

_WIDE = re.compile("[\u2e80-\uffef]")  # as in drawing.js
_FILLER = "\0"


def _padded(text: str) -> str:
    return _WIDE.sub(rf"{_FILLER}\g<0>", str(text))


def width(text: str) -> int:
    """Return the room that a text takes.

    >>> width("area"), width("面积")
    (4, 4)
    """
    return len(_padded(text))


def shortened(name: str, longest: int) -> str:
    """Return a column's name, cut to fit a small panel.

    >>> shortened("bathrooms", 6), shortened("卫生间数量", 6)
    ('bathr…', '卫生…')
    """
    if width(name) <= longest:
        return str(name)
    return _padded(name)[: longest - 1].replace(_FILLER, "") + "…"


def wrapped(text: str, longest: int) -> str:
    """Return a text broken into lines."""
    return textwrap.fill(_padded(text), longest).replace(_FILLER, "")
