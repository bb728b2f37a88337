"""The folder of results that ``housekit compare`` leaves."""

import textwrap
from pathlib import Path

from housekit.files.folder import replace_files
from housekit.language import current, speaking
from housekit.reports import comparison_charts as charts
from housekit.reports import comparison_tables as tables
from housekit.reports import wording
from housekit.reports.latex import tabular
from housekit.reports.page import render
from housekit.reports.pictures import figure_files
from housekit.studies import Comparison
from housekit.studies.methods import RESTARTS
from housekit.tables.notes import one_line
from housekit.tables.writing import csv_bytes

NAMES = (
    "trials.csv",
    "summary.csv",
    "comparison.txt",
    "report.html",
    *(f"figures/{name}.{kind}" for name in charts.NAMES for kind in charts.KINDS),
    *(f"tables/{name}.csv" for name in (*tables.SHOWN, *tables.WHOLE)),
    *(f"tables/{name}.tex" for name in tables.SHOWN),
)


def write_comparison(result: Comparison, out: str | Path, command: str | None = None) -> Path:
    """Write the report, figures and tables of a comparison; return the report.

    The report gives ``command`` as the way to repeat it, or else the call of ``compare``. The files
    of an earlier comparison in the same folder are replaced, and no others are touched.
    """
    out, origin, command = Path(out), result.origin, command or result.origin.call
    drawn = charts.draw_comparison(result)
    with speaking("en"):  # the files of tables are the same in every language
        shown = tables.shown_tables(result)
    sheets = {name: table.cells for name, table in shown.items()} | tables.whole_tables(result)
    page = render(
        "comparison.html",
        origin.unit,
        drawn,
        result=result,
        origin=origin,
        tables=tables.shown_tables(result),
        account=_account(result),
        description=wording.description,
        restarts=RESTARTS,
        unsearched=charts.unsearched(result),
        most_points=charts.MOST_POINTS,
        most_houses=charts.MOST_HOUSES,
        command=command,
    )
    texts = {
        "comparison.txt": "\n".join([command, *outline(result), ""]),
        **{f"tables/{name}.tex": tabular(*table) for name, table in shown.items()},
        # Last, so that a folder with a report in it is complete.
        "report.html": page,
    }
    files = {
        "trials.csv": csv_bytes(result.trials),
        "summary.csv": csv_bytes(result.summary),
        **figure_files(drawn),
        **{f"tables/{name}.csv": csv_bytes(sheet) for name, sheet in sheets.items()},
        **{name: text.encode(errors="replace") for name, text in texts.items()},
    }
    replace_files(out, files, origin.path or out)
    return out / "report.html"


def outline(result: Comparison) -> list[str]:
    """Return the lines that ``housekit compare`` prints."""
    verdict = [str(result.verdict)]
    if current() == "en":  # Chinese may break anywhere, so the terminal can do it
        verdict = textwrap.wrap(result.verdict, 80, break_on_hyphens=False)
    lines = [*_account(result), "", *str(result).splitlines(), "", *verdict]
    return [one_line(line) for line in lines]


def _account(result: Comparison) -> list[str]:
    origin = result.origin
    return [*(wording.account(origin.prepared) if origin.prepared else ()), *origin.notes]
