"""The options that several commands share, and how their values are read."""

import ast
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from housekit.language import Phrase, tr

Folder = Annotated[Path, Option(metavar="DIR", help=Phrase("The folder for the results."))]
Model = Annotated[Path, Argument(metavar="MODEL", help=Phrase("The model.json that fit wrote."))]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help=Phrase("A setting, such as hidden=8. Repeatable.")),
]
Coordinates = Annotated[
    str,
    Option(metavar="LAT,LON", help=Phrase("The columns that place a home on the map, or none.")),
]
Unit = Annotated[
    str | None,
    Option(metavar="NAME", help=Phrase("The price's unit, if the file does not state it.")),
]
Workers = Annotated[
    int, Option(metavar="N", help=Phrase("Trials to run at once; -1 uses every core."))
]
Target = Annotated[
    str | None,
    Option(metavar="COL", help=Phrase("The price column: a header, or a number from 1.")),
]
Keep = Annotated[
    list[str] | None,
    Option(metavar="COL", help=Phrase("Use a column that would be left out. Repeatable.")),
]
Drop = Annotated[
    list[str] | None, Option(metavar="COL", help=Phrase("Leave a column out. Repeatable."))
]
Category = Annotated[
    list[str] | None,
    Option(
        "--category", metavar="COL", help=Phrase("Treat a column's numbers as labels. Repeatable.")
    ),
]
KeepRepeats = Annotated[bool, Option("--keep-repeats", help=Phrase("Keep repeated listings."))]
Sheet = Annotated[
    str | None, Option(metavar="NAME", help=Phrase("The sheet: a name, or a number from 1."))
]
Header = Annotated[
    int | None, Option(metavar="LINE", help=Phrase("The line of headers; 0 for none."))
]
Decimal = Annotated[
    str | None, Option(metavar="MARK", help=Phrase("The decimal mark: '.' or ','."))
]
Dates = Annotated[
    str | None, Option(metavar="ORDER", help=Phrase("How to read 01/02/2024: dmy or mdy."))
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help=Phrase("The text encoding, such as gbk."))
]
Coverage = Annotated[float, Option(metavar="SHARE", help=Phrase("The intervals' level."))]


def reading_options(context: Context) -> dict[str, Any]:
    """How to read the file: those of the five options that were given."""
    from housekit.valuation.fitting import READING

    return _given(context, READING)


def table_options(context: Context) -> dict[str, Any]:
    """How to read the table and choose its columns, which ``fit`` and ``compare`` share."""
    from housekit.valuation.fitting import PREPARING

    return reading_options(context) | _given(context, (*PREPARING, "unit"))


def _given(context: Context, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: context.params[name] for name in names if context.params[name] is not None}


def read_setting(text: str) -> tuple[str, Any]:
    """Read KEY=VALUE."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise ValueError(tr("--set takes KEY=VALUE, such as hidden=8; got {text!r}.", text=text))
    return key.replace("-", "_"), read_value(value)


def read_value(value: str) -> Any:
    """Read a number, a tuple, true, false, none or a word."""
    if value.lower() in ("true", "false", "none"):
        value = value.capitalize()
    try:
        return ast.literal_eval(value)
    except (ValueError, SyntaxError, TypeError):
        return value
