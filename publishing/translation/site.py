"""The Sphinx hooks that the Chinese site needs, beyond those of the English one."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from publishing import searching
from publishing.translation.catalogues import translator
from publishing.translation.prose import MARKDOWN
from publishing.translation.sources import ROOT, SITE, reword, stays_english

_WORDS = Path("publishing/static/words.js")
_TOOLTIP = re.compile(r'(?:(?<= title=")|(?<= aria-label="))[^"]+')
# A browser would part a formula from the punctuation beside it, and start a line with a comma.
_FORMULA = re.compile(r'（?<span class="math [^>]*>[^<]*</span>[，。、；：？）]+')


def _headings(page: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = nbformat.reads(text, 4).cells
        text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    tokens = MARKDOWN.parse(text)
    return [
        "".join(part.content for part in words.children or [])
        for start, words in pairwise(tokens)
        if start.type == "heading_open"
    ]


class EnglishAnchors(SphinxTransform):
    """Give each heading the address of its English twin, so that one link serves both editions."""

    default_priority = 100  # before links within the page are resolved

    def apply(self, **_: Any) -> None:
        """Rename the sections, and the slugs under which MyST finds them."""
        english = _headings(ROOT / self.env.doc2path(self.env.docname, base=False))
        slugs = {}
        for section, heading in zip(self.document.findall(nodes.section), english, strict=True):
            name = nodes.make_id(heading)
            if self.document.ids.setdefault(name, section) is section:
                section["ids"] = [name]
                slugs[default_slugify(heading)] = (section.line, name, section[0].astext())
        self.document.myst_slugs = slugs
        self.env.metadata[self.env.docname]["myst_slugs"] = slugs


def _describe(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    context["untranslated"] = page in app.env.found_docs and stays_english(Path(page))
    context["colab_link"] = None  # Colab has no Chinese font for the figures


def _finish(app: Sphinx, error: Exception | None) -> None:
    """Translate the book's script and the tooltips that the theme writes, and bind the formulas."""
    translate = translator(SITE)
    Path(app.outdir, "_static", _WORDS.name).write_text(reword(_WORDS, translate), encoding="utf-8")
    for page in Path(app.outdir).rglob("*.html"):
        text = _TOOLTIP.sub(lambda words: translate(words[0], "message"), page.read_text("utf-8"))
        page.write_text(_FORMULA.sub(r'<span class="unbroken">\g<0></span>', text), "utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect the hooks."""
    app.add_search_language(searching.SearchPairs)
    app.add_transform(EnglishAnchors)
    app.connect("html-page-context", _describe, priority=600)
    app.connect("build-finished", _finish)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
