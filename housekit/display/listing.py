"""Listings taken from the source that really runs."""

import ast
import inspect
import re
import textwrap
from typing import Any

from IPython.display import display

from housekit.language import gettext
from housekit.language.code import reword_python

# From an "Examples" heading or the first prompt to the end of the docstring.
_EXAMPLES = re.compile(r'\s*^ *(Examples?:?\n( *-+\n)?\s*)?>>>.*(?=""")', re.DOTALL | re.MULTILINE)


def listing(definition: Any, *, docstring: bool = True) -> str:
    """Return the source of a function, method, property or class, without doctest examples."""
    if isinstance(definition, property):
        definition = definition.fget
    code = textwrap.dedent(inspect.getsource(definition))
    lines = code.splitlines()
    strings = [
        node.body[0]
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node)
    ]
    # Last first, so that an edit does not move the lines still to be edited.
    for string in sorted(strings, key=lambda node: -node.lineno):
        span = slice(string.lineno - 1, string.end_lineno)
        text = _EXAMPLES.sub("", "\n".join(lines[span]))
        lines[span] = [text] if docstring else []
    return "\n".join(lines)


def _explanations(text: str, kind: str) -> str:
    return gettext(text) if kind in ("comment", "docstring") else text


def source(*definitions: Any, docstring: bool = True) -> None:
    """Show functions, methods or classes in a notebook, highlighted and named by their file.

    ``docstring=False`` leaves out the docstrings.
    """
    blocks = []
    for definition in definitions:
        named: Any = definition.fget if isinstance(definition, property) else definition
        place = f"# {named.__module__.replace('.', '/')}.py: {named.__qualname__}"
        code = reword_python(listing(definition, docstring=docstring), _explanations)
        blocks.append(f"{place}\n{code}")
    display({"text/markdown": "````python\n" + "\n\n\n".join(blocks) + "\n````"}, raw=True)
