"""Finds the English that each catalogue has to translate."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import nbformat
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from housekit.language.code import Translate, reword_python, reword_script
from publishing.translation.prose import reword_markdown, reword_notebook

ROOT = Path(__file__).parents[2]
BOOK = ROOT / "translations" / "zh"
PACKAGE = ROOT / "housekit" / "language" / "zh"
SITE = BOOK / "site.po"

_SETTING = re.compile(
    r"^((?:title|author|\s*- caption|\s*nb_code_prompt_\w+|\s*search_bar_text): )(.+)", re.MULTILINE
)
# What matplotlib is told, and no reader sees.
_STYLE = re.compile(
    r"((upper|lower|center) )?(left|right|center)|top|bottom|white|none|off|log|equal|both"
    r"|(offset|axes|figure) (points|fraction)|(face|edge)?color|(box|arrow|line)style|#\w{6}"
)


class Message(NamedTuple):
    """A text to translate. One that is always shown has its own entry: its word may be a key."""

    english: str
    kind: str
    file: str

    @property
    def key(self) -> tuple[str | None, str]:
        """The entry's context and identifier."""
        return self.kind if self.kind in ("label", "formula") else None, self.english


def pages() -> list[Path]:
    """Return the book's pages and notebooks, relative to the project."""
    found = [*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("docs/*.ipynb"), *ROOT.glob("docs/**/*.md")]
    return sorted(path.relative_to(ROOT) for path in found)


def stays_english(page: Path) -> bool:
    """Say whether a page is for programmers, and has only its title translated."""
    return page.as_posix().startswith(("docs/api/", "docs/recipes/", "docs/contributing"))


def catalogue_of(page: Path) -> Path:
    """Return where a page's translations are kept."""
    return SITE if stays_english(page) else BOOK / page.with_suffix(".po")


def reword(path: Path, translate: Translate) -> str:
    """Return the text of a page, a notebook, a script or the book's settings, translated."""
    text = (ROOT / path).read_text(encoding="utf-8")
    match path.suffix:
        case ".ipynb":
            return nbformat.writes(reword_notebook(nbformat.reads(text, 4), translate))
        case ".md" if stays_english(path):
            title, body = text.split("\n", 1)
            return f"{reword_markdown(title, translate)}\n{body}"
        case ".md":
            return reword_markdown(text, translate)
        case ".js":
            return reword_script(text, lambda words: translate(words, "message"))
    return _SETTING.sub(lambda line: line[1] + translate(line[2], "message"), text)


def catalogues() -> dict[Path, Callable[[], Iterator[Message]]]:
    """Return each catalogue's path, with the function that yields its messages."""
    site = [Path("_config.yml"), Path("_toc.yml"), *_files("publishing/static")]
    found = {SITE: [*site, *_files("publishing/templates")]}
    for page in pages():
        found.setdefault(catalogue_of(page), []).append(page)
    for path in _files("housekit"):
        layer = path.parts[1].removesuffix(".py")
        found.setdefault(PACKAGE / f"{layer}.po", []).append(path)
    readers = {catalogue: partial(_messages, paths) for catalogue, paths in found.items()}
    return {**readers, PACKAGE / "listings.po": _listings}


def _files(folder: str) -> list[Path]:
    found = sorted(path.relative_to(ROOT) for path in (ROOT / folder).rglob("*"))
    return [p for p in found if p.suffix in (".py", ".js", ".html") and not p.match("housekit/_*")]


def _messages(paths: list[Path]) -> Iterator[Message]:
    for path in paths:
        if path.suffix in (".py", ".html"):
            read = _in_module if path.suffix == ".py" else _in_template
            yield from (Message(text, "message", path.as_posix()) for text in read(ROOT / path))
        else:
            yield from _heard(partial(reword, path), path)


def _heard(rewording: Callable[[Translate], str], path: Path) -> list[Message]:
    """Run a rewording that changes nothing, and return what it asked for."""
    asked = []

    def listen(text: str, kind: str) -> str:
        words = re.sub(r"\{[^{}]*\}", "", text) if kind in ("string", "label") else text
        # Between fields, even a comma has its Chinese form.
        worded = re.search("[A-Za-z]{2}" if words == text else "[A-Za-z]{2}|[,:;] | [(]", words)
        if kind == "message" or (worded and not _STYLE.fullmatch(text)):
            asked.append(Message(text, kind, path.as_posix()))
        return text

    rewording(listen)
    return asked


def _in_module(path: Path) -> Iterator[str]:
    """Yield the first argument of each ``tr`` and ``Phrase``, and the members of each ``Code``."""
    texts = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(ast.Name("tr" | "Phrase"), [text, *_]) if path.parent != PACKAGE.parent:
                texts.append(text)
            case ast.Call(ast.Name("tr"), [ast.Constant() as text, *_]):
                texts.append(text)
            case ast.ClassDef(bases=[ast.Name("Code")]):
                texts += [member.value for member in node.body if isinstance(member, ast.Assign)]
    for text in sorted(texts, key=lambda text: (text.lineno, text.col_offset)):
        if not isinstance(text, ast.Constant):
            raise ValueError(f"{path}:{text.lineno}: a message must be a plain string literal.")
        yield str(text.value)


def _in_template(path: Path) -> Iterator[str]:
    environment = Environment(extensions=["jinja2.ext.i18n"])
    environment.policies["ext.i18n.trimmed"] = True
    tree = environment.parse(path.read_text(encoding="utf-8"))
    for _, _, texts in extract_from_ast(tree):
        yield from filter(None, [texts] if isinstance(texts, str) else texts or ())


def _listings() -> Iterator[Message]:
    """Yield the comments and docstrings of the package's code that the chapters show."""
    for page in (page for page in pages() if page.suffix == ".ipynb"):
        cells = nbformat.read(ROOT / page, 4).cells
        for output in (output for cell in cells for output in cell.get("outputs", [])):
            text = output.get("data", {}).get("text/markdown", "")
            if text.startswith("````python\n"):
                code = re.sub(r"^(````|# housekit/).*", "", text, flags=re.MULTILINE)
                heard = _heard(partial(reword_python, code), page)
                yield from (each for each in heard if each.kind in ("comment", "docstring"))
