"""Tell a file's type by its content, and hand it to the reader for that type."""

import re
from pathlib import Path
from typing import AnyStr

from housekit.language import Phrase, tr
from housekit.tables.reading.decoding import decode
from housekit.tables.reading.delimited import text_grid
from housekit.tables.reading.grids import Grid
from housekit.tables.reading.notes import Read
from housekit.tables.reading.workbooks import workbook_grids

MAX_BYTES = 250_000_000
MAX_LINE_BYTES = 2_000_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = {
    rb"%PDF": Phrase("a PDF"),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": Phrase("an image"),
    rb"\x1f\x8b|Rar!|7z\xbc\xaf|BZh\d|\xfd7zXZ": Phrase("a compressed archive"),
    rb"PAR1|SQLite format|MATLAB \d|\x89HDF|\x93NUMPY|\x80[\x02-\x05]": Phrase(
        "a binary data file"
    ),
}
_OTHER_TEXTS = {
    r"(?i)<(!doctype|!--|\?xml|html|head|body|table|meta|div|svg)": Phrase("a web page or XML"),
    r'\[?\s*\{\s*"|\[\s*\[': Phrase("JSON"),
    r"\{\\rtf": Phrase("a word-processor document"),
}
# Python gives the system's errors in English, whatever the locale.
_CAUSES = Phrase("No such file or directory"), Phrase("Permission denied"), Phrase("Is a directory")


def _refuse(signatures: dict[AnyStr, Phrase], start: AnyStr) -> None:
    for signature, what in signatures.items():
        if re.match(signature, start, re.DOTALL):
            raise ValueError(
                tr("it is {what}, not a table. Save the table as CSV or xlsx.", what=what)
            )


def _check_lines(data: bytes) -> None:
    """Refuse an endless line before decoding and splitting it take twenty times its size."""
    start = 0
    while (end := start + MAX_LINE_BYTES) < len(data):
        start = max(data.rfind(b"\n", start, end), data.rfind(b"\r", start, end)) + 1
        if not start:
            raise ValueError(
                tr(
                    "it has a line of more than {limit} MB, which is the limit. "
                    "Save the table as CSV, with a line for each home.",
                    limit=MAX_LINE_BYTES // 10**6,
                )
            )


def read_grids(path: Path, sheet: str | int | None, encoding: str | None) -> list[Grid]:
    """Return a text file's grid, or one for each sheet of a workbook that has any cells."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(
                tr(
                    "it is over the limit of {limit} MB. Use a part of it.",
                    limit=MAX_BYTES // 10**6,
                )
            )
        data = path.read_bytes()
    except OSError as error:
        cause = next((known for known in _CAUSES if known == error.strerror), error.strerror)
        raise ValueError(
            tr("it cannot be opened ({cause}). Check the path.", cause=cause)
        ) from None
    if data.startswith(_WORKBOOKS):
        grids = workbook_grids(data, sheet)
    else:
        _refuse(_OTHER_FILES, data)
        _check_lines(data)
        text, encoding = decode(data, encoding)
        _refuse(_OTHER_TEXTS, text[:1000].lstrip())
        unicode = data.isascii() or encoding.lower().startswith("utf")
        data = text.replace("\0", "").rstrip("\x1a").encode()
        del text
        grids = [text_grid(data)]
        grids[0].notes += [] if unicode else [Read.ENCODING(encoding=encoding)]
    grids = [grid for grid in grids if grid.codes.any()]
    if not grids:
        raise ValueError(tr("it is empty. Save or export the table again."))
    return grids
