"""Builds the Chinese site in ``_build/html/zh``: ``python -m publishing.translation.edition``.

Names after it, such as ``01-one-variable``, only write those pages, in ``_build/zh``.
"""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import nbformat
import yaml
from joblib import Parallel, delayed
from jupyter_book.cli.main import main as jupyter_book
from nbclient.exceptions import CellExecutionError

from housekit.display.style import chinese_fonts, font_advice
from housekit.tables.downloads import DOWNLOADS, is_cached
from publishing.notebooks import needs_download
from publishing.refresh import refresh
from publishing.translation.catalogues import translator
from publishing.translation.sources import ROOT, SITE, catalogue_of, pages, reword

FOLDER = ROOT / "_build" / "zh"


def write_pages(chosen: Iterable[Path], folder: Path) -> None:
    """Translate pages into a folder. A notebook is run too, so that its outputs are in Chinese."""
    Parallel(n_jobs=-1, prefer="threads")(delayed(_write)(page, folder) for page in chosen)


def _write(page: Path, folder: Path) -> None:
    print(f"Translating {page}", flush=True)
    text, target = reword(page, translator(catalogue_of(page))), folder / page
    target.parent.mkdir(parents=True, exist_ok=True)
    if page.suffix == ".ipynb":
        notebook = nbformat.reads(text, 4)
        try:
            return refresh(notebook, target)
        except CellExecutionError as error:
            if not needs_download(notebook) or all(map(is_cached, DOWNLOADS)):
                raise RuntimeError(f"{page} fails in Chinese: see {catalogue_of(page)}.") from error
            print(f"{page} keeps its English outputs, for lack of its data: run `make data`.")
    target.write_text(text, encoding="utf-8")


def complete(folder: Path) -> None:
    """Write whatever pages the folder lacks. Nothing is replaced."""
    write_pages([page for page in pages() if not (folder / page).exists()], folder)


def build_site(folder: Path) -> None:
    """Publish the pages with the English site's settings, and put them inside that site."""
    translate = translator(SITE)
    config = yaml.safe_load(reword(Path("_config.yml"), translate))
    config["execute"]["execute_notebooks"] = "off"
    config["html"]["favicon"] = str(ROOT / config["html"]["favicon"])
    # A Chinese font gives a curly apostrophe the width of a character.
    config["sphinx"]["config"] |= {"language": "zh_CN", "smartquotes": False}
    extensions = ("publishing.extension", "publishing.translation.site")
    config["sphinx"]["local_extensions"] = dict.fromkeys(extensions, str(ROOT))
    (folder / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    (folder / "_toc.yml").write_text(reword(Path("_toc.yml"), translate), encoding="utf-8")
    # Sphinx looks here for the words of the templates.
    words = folder / "locales" / "zh_CN" / "LC_MESSAGES"
    words.mkdir(parents=True, exist_ok=True)
    shutil.copy(SITE, words / "sphinx.po")
    jupyter_book(["build", str(folder), "--warningiserror", "--keep-going"], standalone_mode=False)
    shutil.rmtree(site := ROOT / "_build" / "html" / "zh", ignore_errors=True)
    shutil.copytree(folder / "_build" / "html", site)
    print(f"The Chinese edition is in {site}.")


if __name__ == "__main__":
    if names := sys.argv[1:]:
        write_pages([page for page in pages() if page.stem in names], FOLDER)
    elif not chinese_fonts():
        # Not a failure: the English site is whole, and may be all that is wanted.
        print(f"The Chinese edition was not built. {font_advice()}")
    else:
        shutil.rmtree(FOLDER, ignore_errors=True)
        complete(FOLDER)
        build_site(FOLDER)
