"""The book's Sphinx extension."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from publishing import assets, cells, colab, exercises, figures, moved, printing, runtime, searching
from publishing.notebooks import KERNEL_ENVIRONMENT

# Each may use those before it.
_SCRIPTS = ("housekit", "words", "python/runtime", "answers", "exercises", "reading", "excerpts")


def _deal_pages(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Spread the chapters among the workers, which each take a run of consecutive pages."""
    pages[:] = [page for worker in range(app.parallel) for page in pages[worker :: app.parallel]]


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect the book's hooks."""
    os.environ.update(KERNEL_ENVIRONMENT)
    app.config.html_static_path.append(str(Path(__file__).parent / "static"))
    app.config.templates_path.insert(0, str(Path(__file__).parent / "templates"))
    app.add_css_file("book.css")
    app.add_css_file("exercises.css")
    for script in _SCRIPTS:
        app.add_js_file(f"{script}.js", loading_method="defer")
    app.add_search_language(searching.SearchSpellings)
    app.add_post_transform(printing.PrintLayout)
    # Jupyter Book has no option for Sphinx's --jobs, and running the chapters is most of a build.
    app.parallel = os.cpu_count() or 1
    # This extension only numbers chapters, after all are read, but does not declare itself safe.
    app.setup_extension("sphinx_multitoc_numbering")
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    app.connect("env-before-read-docs", _deal_pages)
    app.connect("source-read", cells.prepare)
    # Before Sphinx collects the page's images and figure numbers.
    app.connect("doctree-read", figures.join_captions, priority=100)
    app.connect("env-updated", exercises.list_exercises)
    app.connect("html-collect-pages", moved.forwarding_pages)
    app.connect("html-page-context", assets.drop_thebe, priority=900)
    app.connect("html-page-context", colab.add_link)
    app.connect("build-finished", assets.copy_mathjax)
    app.connect("build-finished", assets.wrap_notebooks)
    app.connect("build-finished", runtime.copy_runtime)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
