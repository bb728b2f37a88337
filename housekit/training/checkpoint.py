"""Saving training as it goes, so that an interrupted fit resumes to the same result."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from housekit.files.atomic import write_atomically
from housekit.language import tr
from housekit.training.history import Run

FORMAT, VERSION = "housekit-checkpoint", 2


class Checkpoint:
    """A JSON file with the state of every training in one fit.

    A search is not stored: from the same seed it asks for the same chromosomes, and finds their
    trainings here.

    Args:
        path: the file. If it exists, it must come from a fit with the same ``fingerprint``.
        fingerprint: any text that identifies the data and the settings.
        seed: the fit's seed. The file's own seed replaces it.
        seconds: the least time between two writes.
    """

    def __init__(
        self, path: str | os.PathLike[str], fingerprint: str, seed: int, seconds: float = 1.0
    ) -> None:
        self.path, self.fingerprint, self.seed, self.seconds = (
            Path(path),
            fingerprint,
            seed,
            seconds,
        )
        self._runs: dict[str, dict[str, Any]] = {}
        self._due = 0.0
        if self.path.exists():
            self._read()
        elif not self.path.parent.is_dir():
            raise ValueError(
                tr(
                    "The checkpoint's folder {folder} is missing. Create it.",
                    folder=self.path.parent,
                )
            )

    def watcher(self, name: str) -> Callable[[Run], None]:
        """A ``watch`` for ``train``: it resumes the training of this name, and stores it."""

        def watch(run: Run) -> None:
            if len(run.loss) == 1 and not run.stopped and name in self._runs:
                _restore(run, self._runs[name])
            elif run.stopped or time.monotonic() >= self._due:
                self._runs[name] = _state(run)
                if time.monotonic() >= self._due:
                    self.write()

        return watch

    def write(self) -> None:
        """Replace the file with everything stored so far."""
        content = {"format": FORMAT, "version": VERSION, "fingerprint": self.fingerprint}
        text = json.dumps(content | {"seed": self.seed, "runs": self._runs}, default=_plain)
        write_atomically(self.path, text.encode())
        self._due = time.monotonic() + self.seconds

    def _read(self) -> None:
        try:
            content = json.loads(self.path.read_bytes(), object_hook=_array)
            header = content["format"], content["version"]
            fingerprint, self.seed, self._runs = (
                content[k] for k in ("fingerprint", "seed", "runs")
            )
        except (ValueError, KeyError, TypeError):
            header = None, None
        if header not in ((FORMAT, 1), (FORMAT, VERSION)):
            raise ValueError(
                tr(
                    "{path} is not a checkpoint that this housekit can read. Name another file.",
                    path=self.path,
                )
            )
        if fingerprint != self.fingerprint:
            raise ValueError(
                tr(
                    "{path} is the checkpoint of a fit with other data or settings. Delete it, or "
                    "name another file.",
                    path=self.path,
                )
            )
        if header == (FORMAT, 1):
            for state in self._runs.values():
                _migrate_momentum(state["rule"])


def _migrate_momentum(rule: dict[str, Any]) -> None:
    """Version 1's ``Descent`` stepped by β·Δ - (1 - β)·η·g. A lower rate takes the same steps."""
    descent = {"learning_rate", "batch_size", "momentum", "anneal", "velocity", "epochs_done"}
    if rule.keys() == descent:
        rule["learning_rate"] *= 1 - rule["momentum"]


def _state(run: Run) -> dict[str, Any]:
    lists = {name: list(value) for name, value in vars(run).items() if isinstance(value, list)}
    return vars(run) | lists | {"rule": dict(vars(run.rule)), "rng": run.rng.bit_generator.state}


def _restore(run: Run, state: dict[str, Any]) -> None:
    vars(run.rule).update(state["rule"])
    run.rng.bit_generator.state = state["rng"]
    for name in state.keys() - {"rule", "rng"}:
        value = state[name]
        setattr(run, name, list(value) if isinstance(value, list) else value)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"array": value.tolist(), "dtype": value.dtype.name}
    if isinstance(value, np.generic):
        return value.item()
    raise ValueError(
        tr(
            "A checkpoint cannot store the rule's {kind}. Fit without one.",
            kind=type(value).__name__,
        )
    )


def _array(entry: dict[str, Any]) -> Any:
    return np.array(entry["array"], entry["dtype"]) if "array" in entry else entry
