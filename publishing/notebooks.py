"""The form in which a chapter is stored, and what its cell tags mean."""

from copy import deepcopy
from itertools import count

import nbformat
from nbformat import NotebookNode

# Progress bars depend on the clock, and the last digits of a sum on the number of threads.
KERNEL_ENVIRONMENT = {
    "TQDM_DISABLE": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "HOUSEKIT_LANG": "en",
}

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3", "file_extension": ".py"},
}
_WIDGET = "application/vnd.jupyter.widget-view+json"


def tags(cell: NotebookNode) -> set[str]:
    """Return a cell's tags."""
    return set(cell.metadata.get("tags", []))


def needs_download(notebook: NotebookNode) -> bool:
    """Say whether a notebook reads a data set that is not bundled."""
    return any("needs-download" in tags(cell) for cell in notebook.cells)


def normalise(notebook: NotebookNode) -> NotebookNode:
    """Return a copy that holds nothing of the machine or the moment it ran on.

    What the site folds or leaves out is marked so that JupyterLab folds it too.
    """
    notebook = deepcopy(notebook)
    notebook.metadata = nbformat.from_dict(_METADATA)
    notebook.nbformat_minor = 5
    runs = count(1)
    for number, cell in enumerate(notebook.cells):
        marks = tags(cell)
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": sorted(marks)} if marks else {}
        if marks & {"hide-input", "remove-input", "hide-cell", "remove-cell"}:
            cell.metadata["jupyter"] = {"source_hidden": True}
        if cell.get("execution_count") is not None:
            cell.execution_count = next(runs)
        for output in cell.get("outputs", []):
            if "execution_count" in output:
                output.execution_count = cell.execution_count
            # A widget dies with its kernel. Without it, Jupyter shows the output's HTML.
            output.get("data", {}).pop(_WIDGET, None)
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]
    return notebook
