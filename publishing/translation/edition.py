"""Writes the Chinese edition's pages and notebooks: ``python -m publishing.translation.edition``.

Names after it, such as ``01-one-variable``, pick some of them.
"""

import shutil
import sys
from pathlib import Path

import nbformat
from joblib import Parallel, delayed
from nbclient.exceptions import CellExecutionError

from housekit.tables.downloads import DOWNLOADS, is_cached
from publishing.notebooks import needs_download
from publishing.refresh import refresh
from publishing.translation.catalogues import translator
from publishing.translation.sources import ROOT, SITE, catalogue_of, pages, reword

FOLDER = ROOT / "_build" / "zh"


def write_page(page: Path, folder: Path = FOLDER) -> None:
    """Translate a page. A notebook is run too, so that its outputs are in Chinese."""
    text, target = reword(page, translator(catalogue_of(page))), folder / page
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, encoding="utf-8")
    if page.suffix != ".ipynb":
        return
    notebook = nbformat.reads(text, 4)
    try:
        refresh(notebook, target, "zh")
    except CellExecutionError as error:
        if not needs_download(notebook) or all(map(is_cached, DOWNLOADS)):
            raise RuntimeError(f"{page} fails in Chinese: see {catalogue_of(page)}.") from error
        print(f"{page} keeps its English outputs, for lack of its data: run `make data`.")


def write_edition() -> None:
    """Write the whole source of the Chinese site, with the pages that stay in English."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(ROOT / "docs", FOLDER / "docs")
    for name in ("_config.yml", "_toc.yml"):
        (FOLDER / name).write_text(reword(Path(name), translator(SITE)), encoding="utf-8")
    Parallel(n_jobs=-1, prefer="threads")(map(delayed(write_page), pages()))


if __name__ == "__main__":
    if sys.argv[1:]:
        for page in pages():
            if page.stem in sys.argv[1:]:
                write_page(page)
    else:
        write_edition()
