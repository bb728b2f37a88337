"""Small tables with fixed digits, as Markdown: Jupyter, the site and the PDF all print it."""

import re
from collections.abc import Hashable, Mapping
from numbers import Integral, Real
from typing import Any

import pandas as pd
from IPython.display import display

from housekit.language import tr

Formats = str | Mapping[Hashable, str]

_DEFAULT = ",.3f"


def _cell(value: Any, spec: str | None = None) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return "–"
    if isinstance(value, Real) and not isinstance(value, bool):
        text = format(value, spec or ("d" if isinstance(value, Integral) else _DEFAULT))
        # The sign of a number that rounds to zero can differ from one machine to the next.
        return re.sub(r"^-(?=[0.]+%?$)", "+" if "+" in (spec or "") else "", text)
    return re.sub(r"\||<(?=[A-Za-z/!])", r"\\\g<0>", " ".join(str(value).split()))


def markdown(frame: pd.DataFrame | pd.Series, formats: Formats = _DEFAULT) -> str:
    """Write a table as Markdown; see :func:`table`.

    >>> print(markdown(pd.DataFrame({"beds": [2], "price": [59222.0]}), {"price": ",.0f"}))
    | beds | price |
    | ---: | ---: |
    | 2 | 59,222 |
    """
    frame = pd.DataFrame(frame)
    if isinstance(formats, str):
        formats = {name: formats for name, values in frame.items() if values.dtype.kind in "fO"}
    if unknown := [name for name in formats if name not in frame.columns]:
        raise ValueError(
            tr(
                "No column {name!r} to format; there are {names}.",
                name=unknown[0],
                names=list(frame.columns),
            )
        )
    columns = [
        (name, values, [_cell(value, formats.get(name)) for value in values])
        for name, values in frame.items()
    ]
    if frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index):
        levels = [frame.index.get_level_values(k) for k in range(frame.index.nlevels)]
        columns[:0] = [(v.name or "", v, [_cell(str(label)) for label in v]) for v in levels]
    rows = [
        [_cell(str(name)) for name, _, _ in columns],
        ["---:" if pd.api.types.is_numeric_dtype(values) else ":---" for _, values, _ in columns],
        *zip(*(cells for _, _, cells in columns), strict=True),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def table(frame: pd.DataFrame | pd.Series, formats: Formats = _DEFAULT) -> None:
    """Show a small table in a notebook.

    ``formats`` is one format specification for all decimal numbers, such as ``",.0f"``, or a
    specification by column. The index is shown unless it is only unnamed row numbers.
    """
    display({"text/markdown": markdown(frame, formats)}, raw=True)
