"""Every recorded study. One that is listed here is rerun by ``reproduce`` and checked by a test."""

from housekit.language import tr
from housekit.studies.experiments import (
    ensemble_ideas,
    evolution,
    hidden_size,
    shanghai_backtest,
    transfer,
)
from housekit.studies.experiments.records import Study

STUDIES: dict[str, Study] = {
    study.name: study
    for study in (
        *evolution.STUDIES,
        hidden_size.STUDY,
        transfer.STUDY,
        shanghai_backtest.STUDY,
        ensemble_ideas.STUDY,
    )
}


def study_named(name: str) -> Study:
    """The study, or a ValueError that lists them."""
    if name not in STUDIES:
        raise ValueError(
            tr("Unknown study {name!r}. Choose from {names:joined ,}.", name=name, names=STUDIES)
        )
    return STUDIES[name]
