"""The report itself: one HTML page that needs no other file."""

import base64
import re
from functools import partial
from importlib.metadata import version
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from housekit.language import current, gettext
from housekit.reports import wording
from housekit.reports.charts import MOST_BARS, MOST_POINTS, WORST
from housekit.reports.pictures import Pictures
from housekit.reports.sheets import leading_terms
from housekit.valuation.fitting import BASELINE, FitResult
from housekit.valuation.importance import homes_used


def render(name: str, unit: str | None, charts: Pictures, /, **values: Any) -> str:
    """Fill in one of the reports' templates, with its figures. Whatever fills it is escaped."""
    environment = Environment(
        loader=PackageLoader("housekit.reports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.filters |= {
        "amount": wording.amount,
        "price": partial(wording.price, unit=unit),
        "whole": "{:,}".format,
        "percent": "{:.1%}".format,
        "word": wording.word,
    }
    environment.globals |= {
        "housekit": version("housekit"),
        "gettext": gettext,
        "ngettext": lambda one, many, number: gettext(one if number == 1 else many),
        "language": {"zh": "zh-CN"}.get(current(), current()),
        "in_unit": wording.in_unit(unit),
        "pictures": {key: base64.b64encode(files["svg"]).decode() for key, files in charts.items()},
    }
    page = environment.get_template(name).render(**values)
    # A browser shows a line break as a space, and Chinese has none between its sentences.
    return re.sub(r"(?<=[。\n])\n+", "", page).lstrip()


def render_page(
    result: FitResult,
    summary: dict[str, Any],
    charts: Pictures,
    sheets: dict[str, pd.DataFrame],
) -> str:
    """Fill in the report of ``housekit fit``."""
    homes, ranking = result.held_out, result.importance
    misses = result.misses.abs()
    return render(
        "report.html",
        result.unit,
        charts,
        **summary,
        result=result,
        sheets=sheets,
        is_baseline=result.options.method == BASELINE,
        description=wording.description(result.options.method),
        split_sentence=wording.split_sentence(result),
        interval_sentence=wording.interval_sentence(result),
        median_miss=misses.median(),
        worst=homes.assign(miss=result.misses).loc[misses.nlargest(WORST).index],
        coverage_caution=wording.coverage_caution(result),
        shuffled=min(len(homes), homes_used(len(ranking))),
        leading_terms=partial(leading_terms, result),
        warned=homes.actual.between(homes.low, homes.high)[homes.warning != ""],
        leading=ranking[ranking["importance"] > ranking["spread"]].head(3)["importance"],
        most_points=MOST_POINTS,
        most_bars=MOST_BARS,
    )
