"""The commands. Each imports its own work, so that help is instant."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from housekit.cli.help import Command, Program
from housekit.cli.options import (
    Category,
    Coordinates,
    Coverage,
    Dates,
    Decimal,
    Drop,
    Encoding,
    Folder,
    Header,
    Keep,
    KeepRepeats,
    Model,
    Settings,
    Sheet,
    Target,
    Unit,
    Workers,
    read_setting,
    read_value,
    reading_options,
    table_options,
)
from housekit.language import Phrase, tr
from housekit.tables.notes import one_line

# Typer's rich help takes longer to import than everything else here.
app = typer.Typer(
    cls=Program,
    help=Phrase("Fit a price model to a table of homes, and price other homes with it."),
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
command = partial(app.command, cls=Command)


@command(help=Phrase("Fit a model to a table of homes, and write a report."))
def fit(
    context: typer.Context,
    file: Annotated[
        Path, Argument(metavar="FILE", help=Phrase("A CSV, TSV, text, xlsx or xls table."))
    ],
    out: Folder,
    target: Target = None,
    method: Annotated[
        str,
        Option(
            metavar="NAME",
            help=Phrase(
                "ensemble, least-squares, gd, sgd, bp, rbf, ga-bp, pso-bp, aga-bp, cs-aga-bp, "
                "ssa-bp or gwo-bp."
            ),
        ),
    ] = "ensemble",
    settings: Settings = None,
    seed: Annotated[int, Option(metavar="N", help=Phrase("Seeds the split and the method."))] = 0,
    test_share: Annotated[
        float, Option(metavar="SHARE", help=Phrase("The share to hold out."))
    ] = 0.2,
    split: Annotated[
        str,
        Option(
            metavar="HOW", help=Phrase("Hold out later sales, where dates allow, or random homes.")
        ),
    ] = "later",
    coverage: Coverage = 0.9,
    keep: Keep = None,
    drop: Drop = None,
    categories: Category = None,
    keep_repeats: KeepRepeats = False,
    coordinates: Coordinates = "auto",
    sale_date: Annotated[
        str, Option(metavar="COL", help=Phrase("The date of sale: a column, YEAR,MONTH or none."))
    ] = "auto",
    unit: Unit = None,
    sheet: Sheet = None,
    header: Header = None,
    decimal: Decimal = None,
    dates: Dates = None,
    encoding: Encoding = None,
) -> None:
    from housekit.files.folder import check_folder
    from housekit.reports.results import NAMES, write_results
    from housekit.reports.wording import outline
    from housekit.valuation.fitting import fit_file

    check_folder(out, NAMES, file)
    result = fit_file(
        file,
        method=method,
        settings=dict(map(read_setting, settings or ())),
        seed=seed,
        test_share=test_share,
        split=split,
        coverage=coverage,
        sale_date=sale_date,
        **table_options(context),
    )
    report = write_results(result, out)
    _print(outline(result), report)


@command(help=Phrase("Price each home in a file, with an interval."))
def predict(
    context: typer.Context,
    model: Model,
    file: Annotated[Path, Argument(metavar="FILE", help=Phrase("The homes to price."))],
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help=Phrase("Write a .csv or .xlsx file instead of printing.")),
    ] = None,
    sheet: Sheet = None,
    header: Header = None,
    decimal: Decimal = None,
    dates: Dates = None,
    encoding: Encoding = None,
) -> None:
    from housekit.files.folder import check_file
    from housekit.reports.prices import SUFFIXES, for_people, write_prices
    from housekit.tables.writing import csv_text

    if out:
        check_file(out, SUFFIXES, file)
    valuer = _valuer(model)
    prices, notes = valuer.price_file(file, **reading_options(context))
    table = for_people(prices, valuer.unit_)
    if out:
        write_prices(table, out, file)
    else:
        typer.echo(csv_text(table).encode(), nl=False)
    for note in notes:
        say(note)
    priced = prices["predicted"].notna()
    if not priced.all():
        say(
            tr(
                "Warning: no price for {some:,} of {homes:,} homes. The column 'warning' says why.",
                some=(~priced).sum(),
                homes=len(prices),
            )
        )
    if warned := (priced & (prices["warning"] != "")).sum():
        say(
            tr(
                "{some:,} of {homes:,} homes lie outside what the model has seen, and their "
                "intervals allow for that. The column 'warning' says how.",
                some=warned,
                homes=len(prices),
            )
        )
    if valuer.interval_.margin is None:
        say(tr("Warning: the model had too few homes to bound its intervals."))


@command(help=Phrase("Write a page for each home: its price, the reasons, and comparable sales."))
def explain(
    context: typer.Context,
    model: Model,
    file: Annotated[
        Path, Argument(metavar="FILE", help=Phrase("The homes to explain: at most 100."))
    ],
    out: Annotated[Path, Option(metavar="PAGE", help=Phrase("The .html file to write."))],
    sheet: Sheet = None,
    header: Header = None,
    decimal: Decimal = None,
    dates: Dates = None,
    encoding: Encoding = None,
) -> None:
    from housekit.files.folder import check_file
    from housekit.reports.explanation import SUFFIXES, write_explanation
    from housekit.valuation.explaining import explain_file

    check_file(out, SUFFIXES, file)
    result = explain_file(_valuer(model), file, **reading_options(context))
    write_explanation(result, out)
    for note in result.notes:
        say(note)
    if unpriced := result.prices["predicted"].isna().sum():
        say(
            tr(
                "Warning: no price for {some} of {homes} homes. The page says why.",
                some=unpriced,
                homes=len(result.prices),
            )
        )
    print(one_line(tr("The page is {path}", path=out)))


@command(help=Phrase("Compare methods over many seeds at equal cost, and write a report."))
def compare(
    context: typer.Context,
    data: Annotated[
        Path,
        Argument(
            metavar="FILE|NAME", help=Phrase("A table of homes, or a data set such as boston.")
        ),
    ],
    out: Folder,
    target: Target = None,
    methods: Annotated[
        str,
        Option(
            metavar="A,B", help=Phrase("Methods, or your FILE.py:NAME; the first is the baseline.")
        ),
    ] = "least-squares,bp,ensemble",
    settings: Settings = None,
    budget: Annotated[
        str,
        Option(metavar="EPOCHS", help=Phrase("What each search, and restarts, spend; or none.")),
    ] = "auto",
    seeds: Annotated[
        int, Option(metavar="N", help=Phrase("How many paired splits and seeds."))
    ] = 30,
    test_share: Annotated[
        float | None, Option(metavar="SHARE", help=Phrase("The share to hold out.  [default: 0.2]"))
    ] = None,
    test_last: Annotated[
        int | None, Option(metavar="N", help=Phrase("Test on the last N rows."))
    ] = None,
    workers: Workers = -1,
    keep: Keep = None,
    drop: Drop = None,
    categories: Category = None,
    keep_repeats: KeepRepeats = False,
    coordinates: Coordinates = "auto",
    unit: Unit = None,
    sheet: Sheet = None,
    header: Header = None,
    decimal: Decimal = None,
    dates: Dates = None,
    encoding: Encoding = None,
) -> None:
    from housekit.files.folder import check_folder
    from housekit.reports.comparison import NAMES, outline, write_comparison
    from housekit.studies.from_file import compare_file
    from housekit.valuation.fitting import command_line

    check_folder(out, NAMES, data)
    result = compare_file(
        data,
        [name.strip() for name in methods.split(",") if name.strip()],
        settings=dict(map(read_setting, settings or ())),
        budget=read_value(budget),
        seeds=seeds,
        test_share=test_share,
        test_last=test_last,
        workers=workers,
        **table_options(context),
    )
    report = write_comparison(result, out, command_line(context.obj))
    _print([*outline(result), ""], report)


@command(help=Phrase("Forecast a series of prices, with a backtest and intervals."))
def forecast(
    context: typer.Context,
    file: Annotated[
        Path, Argument(metavar="FILE", help=Phrase("A price for each year, quarter or month."))
    ],
    ahead: Annotated[int, Option(metavar="N", help=Phrase("How many periods to forecast."))],
    out: Folder,
    target: Target = None,
    coverage: Coverage = 0.9,
    sheet: Sheet = None,
    header: Header = None,
    decimal: Decimal = None,
    dates: Dates = None,
    encoding: Encoding = None,
) -> None:
    from housekit.files.folder import check_folder
    from housekit.forecasting import outlook
    from housekit.reports.forecast import NAMES, outline, write_forecast

    check_folder(out, NAMES, file)
    result = outlook.forecast(
        file, ahead, target=target, coverage=coverage, **reading_options(context)
    )
    report = write_forecast(result, out)
    _print(outline(result), report)


@command(help=Phrase("Turn Lianjia list pages into a table for fit."))
def collect(
    sources: Annotated[
        list[str],
        Argument(
            metavar="PAGE...|URL",
            help=Phrase("Saved list pages, a folder of them, or one address."),
        ),
    ],
    out: Annotated[Path, Option(metavar="CSV", help=Phrase("The table to write."))],
    delay: Annotated[
        float, Option(metavar="SECONDS", help=Phrase("The wait between requests."))
    ] = 3.0,
    pages: Annotated[int, Option(metavar="N", help=Phrase("The most pages to fetch."))] = 100,
) -> None:
    from housekit.tables.lianjia import collecting

    homes = collecting.collect(sources, out, delay=delay, pages=pages, say=say)
    print(tr("Wrote {homes:,} homes to {path}", homes=len(homes), path=out))


@command(help=Phrase("Rerun the studies that the book records."))
def reproduce(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[STUDY]...", help=Phrase("Which studies. By default, all.")),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="DIR", help=Phrase("By default data/studies in a checkout, and else ./studies.")
        ),
    ] = None,
    workers: Workers = -1,
    only_list: Annotated[bool, Option("--list", help=Phrase("Name the studies and stop."))] = False,
) -> None:
    from housekit import studies

    if only_list:
        for name, study in studies.STUDIES.items():
            print(f"{name}: {study.question}")
        return
    failed = []
    for outcome in studies.reproduce(names or (), out, workers):
        print(outcome, flush=True)
        failed += [outcome.name] if outcome.error else []
    if failed:
        raise ValueError(
            tr("These studies failed, for the reasons above: {names:joined ,}.", names=failed)
        )


def _valuer(model: Path) -> Any:
    from housekit.valuation.model_file import load_model

    return load_model(model / "model.json" if model.is_dir() else model)


def _print(outline: list[str], report: Path) -> None:
    for line in [*outline, tr("The report is {path}", path=report)]:
        print(one_line(line))


def say(message: object) -> None:
    """Print one line on stderr."""
    print(one_line(message), file=sys.stderr)
