"""A workbook's sheets as grids."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from housekit.language import tr
from housekit.tables.notes import Note
from housekit.tables.reading.cells import as_cell
from housekit.tables.reading.grids import MAX_CELLS, Grid, check_size, factorise
from housekit.tables.reading.notes import Read

MAX_UNPACKED_BYTES = 500_000_000

_HIDDEN_ROW = re.compile(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"[^>/]*><c')
# A formula whose result is the empty text has t="str".
_NO_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def _open_archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(
            tr(
                "it unpacks to more than {limit} MB, which is the limit. "
                "Save the sheet that you need as CSV.",
                limit=MAX_UNPACKED_BYTES // 10**6,
            )
        )
    return archive


def _inspect(archive: zipfile.ZipFile, names: list[str]) -> dict[str, list[Note]]:
    """Refuse xlsx sheets that would not fit in memory, and note what their cells will not show."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): link.get("Target", "").removeprefix("/xl/") for link in links}
    notes: dict[str, list[Note]] = {}
    cells = 0
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if (name := sheet.get("name", "")) not in names:
            continue
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        xml = archive.read("xl/" + paths[link])
        if (cells := cells + _extent(xml)) > MAX_CELLS:
            raise ValueError(
                tr(
                    "with sheet '{name}' it spans more than {limit:,} cells, which is the limit. "
                    "Delete any stray cell far from a table, or choose one sheet with --sheet.",
                    name=name,
                    limit=MAX_CELLS,
                )
            )
        notes[name] = []
        if hidden := re.search(rb'hidden="[1t]', xml) and _HIDDEN_ROW.findall(xml):
            notes[name].append(Read.HIDDEN_ROWS(lines=list(map(int, hidden))))
        if blank := b"</f>" in xml and _NO_VALUE.findall(xml):
            notes[name].append(Read.NOT_CALCULATED(cells=[cell.decode() for cell in blank]))
    return notes


def _extent(xml: bytes) -> int:
    """How many cells a sheet spans."""
    stated = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml[:4096])
    if stated and (cells := int(stated[2]) * _column_number(stated[1])) < len(xml):
        return cells
    # Formatting alone can stretch the stated size, so ask the cells that hold something.
    rows, letters = 0, {b"A"}
    for cell in re.finditer(rb'<c r="([A-Z]+)(\d+)"[^>/]*><[vfi]', xml):
        rows = int(cell[2])
        letters.add(cell[1])
    return rows * max(map(_column_number, letters))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def workbook_grids(data: bytes, sheet: str | int | None) -> list[Grid]:
    """The grid of the sheet asked for, or else of each visible sheet."""
    try:
        archive = _open_archive(data) if data.startswith(b"PK") else None
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = _sheet_names(book, sheet)
        notes = _inspect(archive, names) if archive else {}
        merges = b"opendocument" not in data[:200]
        return [replace(_sheet_grid(book, n, merges), notes=notes.get(n, [])) for n in names]
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        RuntimeError,
        KeyError,
        ElementTree.ParseError,
    ):
        raise ValueError(
            tr(
                "it is not a workbook that can be read: it is damaged, cut short, locked with a "
                "password or another kind of document. Save the table as CSV or xlsx."
            )
        ) from None


def _sheet_names(book: CalamineWorkbook, sheet: str | int | None) -> list[str]:
    sheets = [item for item in book.sheets_metadata if item.typ == SheetTypeEnum.WorkSheet]
    names = [item.name for item in sheets]
    if sheet is None:
        return [item.name for item in sheets if item.visible == SheetVisibleEnum.Visible]
    if isinstance(sheet, str) and sheet in names:
        return [sheet]
    if str(sheet).isdecimal() and 1 <= int(sheet) <= len(names):
        return [names[int(sheet) - 1]]
    raise ValueError(
        tr(
            "it has no sheet {sheet!r}. Its sheets are {names:joined ,}.",
            sheet=sheet,
            names=map(repr, names),
        )
    )


def _sheet_grid(book: CalamineWorkbook, name: str, merges: bool) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    if sheet.start is None or sheet.end is None:
        return Grid(*factorise([]), np.empty(0, int), sheet=name)
    check_size(sheet.height, sheet.width)
    codes, words, widths = factorise(
        [cell if type(cell) in (str, float) else as_cell(cell) for cell in row]  # type: ignore[misc]
        for row in sheet.iter_rows()
    )
    # Rows come from the top of the sheet, but columns from the first one in use.
    top, left = sheet.end[0] + 1 - len(codes), sheet.end[1] + 1 - codes.shape[1]
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        # A cell merged downwards holds for each of its rows; one merged across is only a heading.
        if 0 <= first - top < len(codes) and 0 <= column - left < codes.shape[1]:
            codes[first - top : last - top + 1, column - left] = codes[first - top, column - left]
    return Grid(codes, words, widths, np.arange(len(codes)) + top + 1, sheet=name)
