"""The folder of results that ``housekit fit`` leaves."""

import json
from pathlib import Path

from housekit.files.folder import replace_files
from housekit.language import speaking
from housekit.reports import charts, sheets
from housekit.reports.page import render_page
from housekit.reports.pictures import figure_files
from housekit.tables.writing import csv_bytes
from housekit.valuation.fitting import FitResult
from housekit.valuation.model_file import model_files

NAMES = (
    "summary.json",
    "model.json",
    "model.sales.csv",
    "blank.csv",
    "report.html",
    *(f"figures/{name}.{kind}" for name in charts.NAMES for kind in charts.KINDS),
    *(f"tables/{name}.csv" for name in sheets.NAMES),
)


def write_results(result: FitResult, out: str | Path) -> Path:
    """Write the model, summary, report, figures and tables of ``fit_file``; return the report.

    The files of an earlier run in the same folder are replaced, and no others are touched.
    """
    out = Path(out)
    drawn, tables = charts.draw_charts(result), sheets.make_sheets(result)
    summary = result.summary() | {"command": result.command(out)}
    with speaking("en"):  # these files are for programs, and the same in every language
        files = {
            **model_files(result.valuer),
            "blank.csv": csv_bytes(sheets.blank_table(result)),
            **figure_files(drawn),
            **{f"tables/{name}.csv": csv_bytes(table) for name, table in tables.items()},
        }
    summary["files"] = [*files, "summary.json", "report.html"]
    text = json.dumps(summary, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
    files["summary.json"] = text.encode(errors="replace")
    # Last, so that a folder with a report in it is complete.
    files["report.html"] = render_page(result, summary, drawn, tables).encode(errors="replace")
    replace_files(out, files, result.path)
    return out / "report.html"
