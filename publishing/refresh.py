"""Run notebooks and store their outputs: ``python -m publishing.refresh chapters/NAME.ipynb``."""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from publishing.checks import with_checks, without_checks
from publishing.notebooks import KERNEL_ENVIRONMENT, normalise


def refresh(notebook: NotebookNode, path: Path) -> None:
    """Run a notebook and write it to ``path``, which stays as it was if a cell fails."""
    notebook = with_checks(notebook)
    client = NotebookClient(notebook, kernel_name="python3", coalesce_streams=True)
    client.execute(cwd=str(path.parent), env=os.environ | KERNEL_ENVIRONMENT)
    draft = path.with_suffix(".tmp")
    nbformat.write(normalise(without_checks(notebook)), draft)
    draft.replace(path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, flush=True)
        refresh(nbformat.read(name, as_version=4), Path(name))
