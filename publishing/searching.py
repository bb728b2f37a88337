"""The words under which the site's search finds a page."""

import re

from sphinx.search.en import SearchEnglish

_CHARACTER = "[\u4e00-\u9fff]"


class SearchSpellings(SearchEnglish):
    """Also indexes "back-propagation" as one word, and "optimiser" with a z."""

    def split(self, input: str) -> list[str]:
        """Return a text's words, and their other spellings."""
        joined = [word.replace("-", "") for word in re.findall(r"\b\w+(?:-\w+)+", input)]
        words = [*super().split(input), *joined]
        return words + [re.sub(r"(?<=\w{4})is(?=e|ing|ation)", "iz", word) for word in words]


class SearchPairs(SearchSpellings):
    """Indexes each Chinese character and each pair of them, as no dictionary knows every term."""

    lang = "zh"
    # A query needs all its pairs. A character is looked up only if it stands alone.
    js_splitter_code = """
    var splitQuery = (query) => (query.match(/\\p{sc=Han}+|\\w+/gu) ?? []).flatMap((word) =>
      /^\\w|^.$/u.test(word) ? word : [...word].slice(1).map((second, at) => word[at] + second));
    """

    def split(self, input: str) -> list[str]:
        """Return a text's characters, its pairs of characters, and its other words."""
        pairs = re.findall(f"(?=({_CHARACTER}{{2}}))", input)
        others = super().split(re.sub(_CHARACTER, " ", input))
        return [*re.findall(_CHARACTER, input), *pairs, *others]
