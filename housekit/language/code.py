"""Rewords the strings and comments of a program, and leaves the rest of it as it is."""

import ast
import inspect
import io
import json
import re
import textwrap
import tokenize
from collections.abc import Callable, Iterator
from itertools import accumulate

Translate = Callable[[str, str], str]
"""Takes a text and its kind: ``comment``, ``docstring``, ``label`` or ``string``."""

_LABELS = {"label", "xlabel", "ylabel", "title", "caption", "alt"}
_MESSAGE = re.compile(r'\btr\(\s*("(?:[^"\\]|\\.)*")')


def reword_script(script: str, translate: Callable[[str], str]) -> str:
    """Translate each ``tr("...")`` of some JavaScript, whose own ``tr`` only fills in values."""
    return _MESSAGE.sub(lambda call: f"tr({_literal(translate(json.loads(call[1])))}", script)


def reword_python(code: str, translate: Translate) -> str:
    """Translate Python's comments and strings. An f-string is one text, with its fields in braces.

    >>> reword_python('print(f"cost {c:.1f}")  # cost', lambda text, _: text.replace("cost", "RMB"))
    'print(f"RMB {c:.1f}")  # RMB'
    """
    source = code.encode()  # the parser counts columns in bytes
    starts = [0, *accumulate(map(len, source.splitlines(True)))]
    edits = []
    for node, kind in _strings(ast.parse(code)):
        if literal := _reworded(node, kind, translate):
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            edits.append((starts[node.lineno - 1] + node.col_offset, end, literal))
    for start, end, literal in sorted(edits, reverse=True):
        source = source[:start] + literal.encode() + source[end:]
    return _reword_comments(source.decode(), translate)


def _strings(parent: ast.AST) -> Iterator[tuple[ast.expr, str]]:
    """Yield each outermost string, with its kind."""
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, ast.JoinedStr | ast.Constant):
            yield from _strings(node)
        elif isinstance(getattr(node, "value", ""), str):
            label = isinstance(parent, ast.keyword) and parent.arg in _LABELS
            kind = "label" if label else "string"
            yield node, "docstring" if isinstance(parent, ast.Expr) else kind


def _reworded(node: ast.expr, kind: str, translate: Translate) -> str | None:
    """Return the translated literal, or None if it stays as it is."""
    text, fields = "", {}
    for part in node.values if isinstance(node, ast.JoinedStr) else [node]:
        if isinstance(part, ast.FormattedValue):
            text += (field := _field(part))
            fields[field] = _field(part, translate)
        elif isinstance(part, ast.Constant):
            text += str(part.value)
    if kind == "docstring":
        text = inspect.cleandoc(text)
    elif kind == "label":
        text = re.sub(r"\n +", " ", text)  # a caption that runs over several lines of code
    words = translate(text, kind)
    if words == text and all(field == new for field, new in fields.items()):
        return None
    if kind == "docstring":
        block = textwrap.indent(f'"""{words}', " " * node.col_offset).lstrip()
        return block + ("\n" + " " * node.col_offset) * ("\n" in words) + '"""'
    if not fields:
        return _literal(words)
    parts = re.split(f"({'|'.join(map(re.escape, fields))})", words)
    body = "".join(fields.get(p) or re.sub("[{}]", r"\g<0>\g<0>", _literal(p)[1:-1]) for p in parts)
    quote = '"""' if '"' in "".join(fields.values()) else '"'
    return f"f{quote}{body}{quote}"


def _field(field: ast.FormattedValue, translate: Translate | None = None) -> str:
    """Write ``{expression:format}``. A string inside it may be a key, translated elsewhere."""
    expression = ast.unparse(field.value)
    if translate:
        # In a list, a lone string is not taken for a docstring.
        expression = ast.unparse(ast.parse(reword_python(f"[{expression}]", translate)))[1:-1]
    conversion = f"!{chr(field.conversion)}" if field.conversion > 0 else ""
    spec = f":{ast.unparse(field.format_spec)[2:-1]}" if field.format_spec else ""
    return f"{{{expression}{conversion}{spec}}}"


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _reword_comments(code: str, translate: Translate) -> str:
    """Translate each comment. Those on lines of their own, one under another, are one comment."""
    runs: list[list[tokenize.TokenInfo]] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            if runs and runs[-1][-1].start == (row - 1, column) and token.line.lstrip()[0] == "#":
                runs[-1].append(token)
            else:
                runs.append([token])
    texts = [" ".join(token.string.lstrip("# ") for token in run) for run in runs]
    translations = [translate(text, "comment") for text in texts]
    lines = code.split("\n")
    for run, text, words in reversed(list(zip(runs, texts, translations, strict=True))):
        (first, column), last = run[0].start, run[-1].start[0]
        if words != text:
            comment = f"\n{' ' * column}".join(f"# {line}" for line in words.split("\n"))
            lines[first - 1 : last] = [lines[first - 1][:column] + comment]
    return "\n".join(lines)
