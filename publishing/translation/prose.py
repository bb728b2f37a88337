"""Rewords a page or a notebook piece by piece, and leaves its structure as it is."""

import re
from collections.abc import Iterator
from copy import deepcopy

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from housekit.language.code import Translate, reword_python
from publishing.checks import CHECK
from publishing.notebooks import tags

MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin)

_COMMENT = re.compile(r"(?:(?<=^[#%] )|(?<= [#%] )).+", re.MULTILINE)
_FOLD = re.compile(r"(?<=<summary>).+(?=</summary>)")
_WORDS_IN_FORMULA = re.compile(r"(?<=\\text\{)[^{}]+(?=\})")


def reword_notebook(notebook: NotebookNode, translate: Translate) -> NotebookNode:
    """Return a translated copy, without the checks of the English prose. Its outputs are stale."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = reword_python(cell.source, translate)
        else:
            text = CHECK.sub("", cell.source)
            cell.source = reword_markdown(text, translate, is_run="solution" in tags(cell))
    return notebook


def reword_markdown(text: str, translate: Translate, *, is_run: bool = False) -> str:
    """Translate each paragraph, heading, list item and row of a table, and the words in code.

    With ``is_run``, a block of plain text is what the code printed, and will be written anew.
    """
    lines = text.split("\n")
    for start, end, piece in reversed(list(_pieces(text, translate, is_run))):
        lines[start:end] = [piece]
    return "\n".join(lines)


def _pieces(text: str, translate: Translate, is_run: bool) -> Iterator[tuple[int, int, str]]:
    """Yield runs of lines, each with what replaces it."""
    lines, tokens = text.split("\n"), MARKDOWN.parse(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        start, end = token.map or (0, 0)
        block, code = "\n".join(lines[start:end]), "\n".join(lines[start + 1 : end - 1])
        match token.type, token.info:
            case "inline", _ if before and before.tag not in ("td", "th"):
                # What comes before the words is the mark of a heading, an item or a quotation.
                mark = block[: block.index(token.content.split("\n")[0])]
                yield start, end, mark + translate(" ".join(token.content.split()), "prose")
            case "tr_open", _:
                yield start, end, translate(block, "prose")
            case "html_block", _:
                yield start, end, _FOLD.sub(lambda words: translate(words[0], "prose"), block)
            case "math_block", _:
                yield start, end, _WORDS_IN_FORMULA.sub(lambda w: translate(w[0], "formula"), block)
            case "fence", "python":
                yield start + 1, end - 1, reword_python(code, translate)
            case "fence", "text":
                yield start + 1, end - 1, code if is_run else translate(code, "output")
            case "fence", _:
                yield start + 1, end - 1, _COMMENT.sub(lambda w: translate(w[0], "comment"), code)
