"""What a translation has to keep of its English: formulas, code, links, placeholders, numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from publishing.translation.prose import MARKDOWN

_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_SENTENCE = re.compile(r"(?:\b[a-z]+ ){4}[a-z]")
_PLACEHOLDER = re.compile(
    r"\{(?:[^{}]|\{[^{}]*\})*\}|%\(\w+\)s|</?(?:a|b|code|em|i|strong)\b[^>]*>"
)
# These formats choose words, which each language does in its own way.
_WORDING = re.compile(r":(count|joined)\b[^}]*")
_NUMBER = re.compile(r"(\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)(?: ?(thousand|million|billion|千|万|亿))?")
_TIMES = {"thousand": 3, "million": 6, "billion": 9, "千": 3, "万": 4, "亿": 8}
_BARE_UNIT = re.compile(r"(?<![\d ])\s*(?=[千万](?:元|美元|平方英尺))")
# Numbers that only the Chinese has: a conversion in brackets, and a month.
_ASIDE = re.compile(r"（(?:约|即|合)[^（）]*）|\d+ 月")


def disagreements(english: str, chinese: str, kind: str) -> Iterator[str]:
    """Yield each way in which a translation departs from its English."""
    (kept, words), (given, translated) = (_split(text, kind) for text in (english, chinese))
    yield from (f"{part} is missing" for part in kept - given)
    yield from (f"{part} is not in the English" for part in given - kept)
    numbers = _numbers(words)
    for number in numbers - _numbers(translated) - _numbers(_BARE_UNIT.sub(" 1", translated)):
        yield f"the number {number:,f} is missing"
    for number in _numbers(_ASIDE.sub("", translated)) - numbers:
        yield f"the number {number:,f} is new: a conversion goes in （约 …） or （即 …）"
    if _SENTENCE.search(words) and not _CHINESE.search(chinese):
        yield "it is still in English"
    if kind == "prose" and "\n" in chinese:
        yield "a paragraph must be one line"


def _numbers(text: str) -> set[Decimal]:
    found = _NUMBER.findall(text)
    return {Decimal(digits.replace(",", "")).scaleb(_TIMES.get(unit, 0)) for digits, unit in found}


def _split(text: str, kind: str) -> tuple[Counter[str], str]:
    """Return the parts that must not change, and the words around them."""
    parts, words = [], []
    if kind != "prose" and not re.search(r"\]\(|\*\*\w|\$[^$\d{][^$]*\$", text):
        # A message may use a value twice in one language, and once in the other.
        fields = {_WORDING.sub(r":\1", field) for field in _PLACEHOLDER.findall(text)}
        return Counter(fields), _PLACEHOLDER.sub(" ", text)
    for token in MARKDOWN.parseInline(text)[0].children or []:
        if token.type == "math_inline":
            parts.append("$" + re.sub(r"\\text\{[^}]*\}", r"\\text{}", token.content) + "$")
        elif token.type == "code_inline":
            parts.append(f"`{token.content}`")
        elif token.type in ("link_open", "image"):
            parts.append(f"the link to {token.attrGet('href') or token.attrGet('src')}")
        elif token.type == "text":
            words.append(token.content)
    rest = " ".join(words)
    # Between Chinese punctuation and a character, Markdown does not take ** for emphasis.
    parts += ["a ** that shows as stars"] * rest.count("**")
    parts += ["a cell of the row"] * (text.count("|") * text.startswith("|"))
    parts += set(_PLACEHOLDER.findall(rest))
    return Counter(parts), _PLACEHOLDER.sub(" ", rest)
