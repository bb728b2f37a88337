"""The keys of a study's tables that are also words for a reader.

The tables hold plain strings. pandas would drop a ``Phrase`` where it has pyarrow, and numpy and
``to_excel`` would turn one into Chinese, which is no longer a key.
"""

from housekit.language import Phrase, gettext

_FORECASTS = {
    Phrase("last value"),
    Phrase("drift"),
    Phrase("trend line"),
    Phrase("growth"),
    Phrase("BP network"),
}
_VERDICTS = {
    Phrase("baseline"),
    Phrase("better"),
    Phrase("better here"),
    Phrase("unclear"),
    Phrase("worse here"),
    Phrase("worse"),
}


def shown(key: str) -> str:
    """A forecast's name or a verdict in the reader's language. Any other label stays as it is.

    Give it to ``rename`` for a table's labels, or to ``map`` for a column.
    """
    return gettext(key) if key in _FORECASTS or key in _VERDICTS else key
