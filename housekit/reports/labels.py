"""A user's text, made to fit beside an axis."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from housekit.display.explorer import lettering


def labels(values: Iterable[object], width: int) -> list[str]:
    """Fit each value on two lines of ``width`` letters, and keep different values different.

    A longer one loses its middle, since names that start alike mostly differ at the end.

    >>> labels(["area", "Two Story 1946 and Newer", "上海市浦东新区张江镇科苑路一号院"], 14)
    ['area', 'Two Story 1946\\nand Newer', '上海市浦东新区\\n…科苑路一号院']
    """
    fitted, seen = [], Counter[str]()
    for text in (_two_lines(value, width) for value in values):
        seen[text] += 1
        fitted.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
    return fitted


def _two_lines(value: object, width: int) -> str:
    # XML forbids control characters.
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)).strip()
    end = _letters_within(text, width)
    if end == len(text):
        return text
    gap = max(text.rfind(" ", 0, end + 1), text.rfind("_", 0, end) + 1)
    end = gap if gap > end / 2 else end
    first, rest = text[:end], text[end:].lstrip()
    if _letters_within(rest, width) < len(rest):
        rest = "…" + rest[-_letters_within(rest[::-1], width - 1) :]
    return f"{first}\n{rest}"


def _letters_within(text: str, width: int) -> int:
    """How many of the first letters fit."""
    return sum(end <= width for end in accumulate(map(lettering.width, text)))
