"""Bytes to text, for tables and pages alike."""

import codecs
import io
import re
from itertools import islice

import chardet

from housekit.language import tr

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252"),
)
# The first form is a four-byte GB18030 character, two bytes of which look like digits.
_WORD = re.compile(rb"(?:[\x81-\xfe]\d[\x81-\xfe]\d|[\x40-\xff])+")


def _evidence(data: bytes) -> bytes:
    """The distinct words outside ASCII, which chardet misses among a table's digits and repeats."""
    if data.isascii() or b"\0" in data[:4096]:
        return data
    lines = islice((line for line in io.BytesIO(data) if not line.isascii()), 5000)
    words = _WORD.findall(b"".join(lines), 0, 1_000_000)
    # Parted by spaces, Chinese words would look Korean.
    return b",".join(dict.fromkeys(word for word in words if not word.isascii()))


def decode(data: bytes, encoding: str | None = None, errors: str = "strict") -> tuple[str, str]:
    """The text, and the encoding that it was read in: the one given, or else chardet's choice."""
    if not encoding:
        found = chardet.detect(_evidence(data), prefer_superset=True, include_encodings=_ENCODINGS)
        if not (encoding := found["encoding"]):
            raise ValueError(
                tr("it is neither text nor a workbook. Save the table as CSV or xlsx.")
            )
    try:
        # Unlike bytes.decode, this passes over half a character at the end of a file cut short.
        return codecs.getincrementaldecoder(encoding)(errors).decode(data).lstrip(
            "\ufeff"
        ), encoding
    except LookupError:
        raise ValueError(
            tr("there is no encoding {encoding!r}. Try utf-8 or gb18030.", encoding=encoding)
        ) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            tr(
                "line {line} is not {encoding} text: the file is damaged or in another encoding. "
                "Save it again as UTF-8, or name its encoding with --encoding.",
                line=line,
                encoding=encoding,
            )
        ) from None
