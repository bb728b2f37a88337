"""A long study, and the file that records its results with its settings and versions."""

import json
import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_info

from housekit.files.atomic import write_atomically
from housekit.language import tr

_PACKAGES = ("housekit", "numpy", "scipy", "pandas", "scikit-learn")


@dataclass(frozen=True, eq=False)
class Study:
    """An experiment that is too long for a chapter to run."""

    name: str
    question: str
    run: Callable[..., pd.DataFrame]
    """Takes the settings and ``workers`` as keywords, and gives a table of plain values."""
    settings: Mapping[str, Any]
    """All that the results depend on: plain values, estimators and named functions."""
    keys: tuple[str, ...] = ("method", "seed")
    """The columns that identify a row. The first names what is being measured."""
    samples: Sequence[Mapping[str, Any]] = ({},)
    """Changes to the settings, each of which gives a few of the same rows quickly."""
    tolerance: float = 1e-6
    """The relative change in a result that still counts as the same."""
    downloads: bool = False
    """Whether it needs a data set that is not bundled."""


@dataclass(frozen=True, eq=False)
class Record:
    """A study's results, and what they came from."""

    settings: dict[str, Any]
    versions: dict[str, str]
    table: pd.DataFrame


def described(value: Any) -> Any:
    """Settings as plain data, with every parameter of an estimator spelt out.

    >>> described({"seeds": range(3), "activation": np.tanh})
    {'seeds': [0, 1, 2], 'activation': 'tanh'}
    """
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(name): described(item) for name, item in value.items()}
    if isinstance(value, Sequence):
        return [described(item) for item in value]
    if hasattr(value, "get_params"):
        return {"estimator": type(value).__name__, **described(value.get_params(deep=False))}
    if getattr(value, "__name__", "").isidentifier():
        return value.__name__
    raise ValueError(
        tr("{value!r} cannot be recorded. Use a plain value or a named function.", value=value)
    )


def published_folder() -> Path:
    """Where the records that come with housekit are."""
    return Path(str(files("housekit_data"))) / "studies"


def record_path(name: str, folder: str | Path | None = None) -> Path:
    """The file that holds a study's record."""
    return Path(published_folder() if folder is None else folder) / f"{name}.json"


def _versions() -> dict[str, str]:
    libraries = {
        f"{pool['internal_api']} {pool['version']} {pool.get('architecture', '')}".strip()
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    return {
        "python": platform.python_version(),
        **{package: version(package) for package in _PACKAGES},
        "blas": ", ".join(sorted(libraries)),
        "system": f"{platform.system()} {platform.machine()}",
    }


def _stored(cell: Any) -> Any:
    if pd.isna(cell):
        return None
    return float(f"{cell:.9g}") if isinstance(cell, float) else described(cell)


def write_record(study: Study, table: pd.DataFrame, path: Path) -> None:
    """Replace the record in one step. Each row has a line, so that a change is easy to read."""
    if table.empty or table.duplicated(list(study.keys)).any():
        raise ValueError(
            tr(
                "{name} must give rows that differ in {keys:joined ,}.",
                name=study.name,
                keys=study.keys,
            )
        )
    head = {
        "study": study.name,
        "question": study.question,
        "versions": _versions(),
        "settings": described(study.settings),
        "columns": list(table.columns),
    }
    rows = ",\n".join(
        "  " + json.dumps([_stored(cell) for cell in row], ensure_ascii=False)
        for row in table.itertuples(index=False)
    )
    opening = json.dumps(head, indent=1, ensure_ascii=False).removesuffix("\n}")
    write_atomically(path, f'{opening},\n "rows": [\n{rows}\n ]\n}}\n'.encode())


def read_record(path: Path) -> Record:
    """A record from its file."""
    try:
        stored = json.loads(path.read_bytes())
        table = pd.DataFrame(stored["rows"], columns=stored["columns"])
        return Record(stored["settings"], stored["versions"], table)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ValueError(
            tr(
                "{path} is missing or damaged. Make it with: housekit reproduce {name}",
                path=path,
                name=path.stem,
            )
        ) from error
