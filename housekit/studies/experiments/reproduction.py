"""Reading the recorded studies, and running them again."""

import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from housekit.estimators.parallel import check_workers
from housekit.language import tr
from housekit.studies.experiments.records import (
    Study,
    published_folder,
    read_record,
    record_path,
    write_record,
)
from housekit.studies.experiments.registry import STUDIES, study_named
from housekit.studies.experiments.staleness import agreement


def recorded(name: str, folder: str | Path | None = None) -> pd.DataFrame:
    """The results of a recorded study, as published with housekit or as kept in ``folder``.

    >>> recorded("evolution-paper").groupby("method").size()["ga-bp"].item()
    30
    """
    return read_record(record_path(study_named(name).name, folder)).table


@dataclass(frozen=True)
class Outcome:
    """How one rerun ended. Printing it gives one line."""

    name: str
    path: Path
    seconds: float
    moved: float | None = None
    """The share of rows that differ from the published record; None if there was none."""
    error: str | None = None
    """Why the study failed, in which case its file is as it was."""

    def __str__(self) -> str:
        if self.error:
            return tr("{name}: failed, and its record is unchanged. {error}", **vars(self))
        found = tr("a first record") if self.moved is None else tr("the same results")
        if self.moved:
            found = tr("{share:.1%} of the rows moved", share=self.moved)
        return tr(
            "{name}: {found}, in {seconds:.0f} s. Written to {path}", found=found, **vars(self)
        )


def reproduce(
    names: Iterable[str] = (), folder: str | Path | None = None, workers: int = -1
) -> Iterator[Outcome]:
    """Rerun recorded studies, one for each step of the iterator that is returned.

    A record is replaced only once its study has finished. A failure does not stop the others.

    Args:
        names: which studies; all of them if empty.
        folder: where the records go. None is ``data/studies`` in a checkout of the project, and
            otherwise ``studies`` in the current folder, so an installed copy is never altered.
        workers: how many trials run at once; -1 uses every core.
    """
    chosen = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    studies = [study_named(name) for name in chosen or STUDIES]
    check_workers(workers)
    target = _writable(_default_folder() if folder is None else Path(folder))
    return (_rerun(study, record_path(study.name, target), workers) for study in studies)


def _default_folder() -> Path:
    published = published_folder()
    return published if (published.parents[1] / "_toc.yml").exists() else Path("studies")


def _writable(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(
            tr(
                "Cannot make {folder} ({cause}). Name another folder.",
                folder=folder,
                cause=error.strerror,
            )
        ) from error
    if not os.access(folder, os.W_OK):
        raise ValueError(tr("Cannot write in {folder}. Name another folder.", folder=folder))
    return folder


def _rerun(study: Study, path: Path, workers: int) -> Outcome:
    start = time.monotonic()
    try:
        table = study.run(**study.settings, workers=workers)
        moved = _moved(study, table)
        write_record(study, table, path)
    except Exception as error:  # whatever stops one study, the others are still worth running
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return Outcome(study.name, path, time.monotonic() - start, error=cause)
    return Outcome(study.name, path, time.monotonic() - start, moved)


def _moved(study: Study, table: pd.DataFrame) -> float | None:
    try:
        published = read_record(record_path(study.name)).table
        return float(1 - agreement(study, table, published).mean())
    except (ValueError, KeyError):  # no record, or one with other keys
        return None
