"""The catalogues, and the tools that keep them in step with the English."""

from collections import defaultdict
from functools import partial
from pathlib import Path

import polib
import pytest

from publishing.translation import catalogues, sources
from publishing.translation.agreement import disagreements
from publishing.translation.prose import reword_markdown

CATALOGUES = sources.catalogues()
PAGE = """# Title

- an item that
  runs on
  - and its child

> Quoted $x$.

| head | other |
|---|---|
| `code` | cell |

$$
P(\\text{new}) = s
$$

```sh
make book  # builds it
```

```python
print("said")
```"""


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_is_whole_current_and_true(path):
    if found := list(catalogues.faults(path, CATALOGUES[path]())):
        advice = "Run `make translations`, then translate these and clear their fuzzy marks."
        pytest.fail("\n".join([advice, *found]), pytrace=False)


def test_no_catalogue_has_outlived_its_page():
    assert {*sources.BOOK.rglob("*.po"), *sources.PACKAGE.glob("*.po")} <= set(CATALOGUES)


def test_the_package_gives_a_message_one_translation():
    translations = defaultdict(set)
    for path in sources.PACKAGE.glob("*.po"):
        for entry in polib.pofile(path):
            translations[entry.msgid].add(entry.msgstr)
    assert {english: each for english, each in translations.items() if len(each) > 1} == {}


def test_a_changed_paragraph_is_named_with_its_entry_and_stays_english_until_mended(tmp_path):
    page = Path("chapters/01-one-variable.ipynb")
    path = tmp_path / "chapter.po"
    path.write_bytes(sources.catalogue_of(page).read_bytes())
    messages = list(CATALOGUES[sources.catalogue_of(page)]())
    (old,) = [each for each in messages if each.english.startswith("Read them as a vote")]
    new = old._replace(english=old.english.replace("loudly", "firmly"))
    messages[messages.index(old)] = new

    (fault,) = catalogues.faults(path, messages)
    place, was, now, _ = fault.split("\n")
    assert (was, now) == (f"  was: {old.english}", f"  now: {new.english}")
    line = int(place.split("chapter.po:")[1].split(":")[0])
    assert old.english in "".join(path.read_text("utf-8").splitlines()[line - 1 : line + 3])

    chinese = catalogues.translator(path)(old.english, "prose")
    catalogues.merged(path, messages).save(path)
    assert catalogues.translator(path)(new.english, "prose") == new.english
    assert len(list(catalogues.faults(path, messages))) == 1
    catalogue = polib.pofile(path)
    (entry,) = catalogue.fuzzy_entries()
    entry.flags = []
    catalogue.save()
    assert list(catalogues.faults(path, messages)) == []
    assert catalogues.translator(path)(new.english, "prose") == chinese != old.english

    added = sources.Message("Something quite else.", "prose", str(page))
    assert "not translated" in "".join(catalogues.faults(path, [*messages, added]))
    assert "no longer in the English" in "".join(catalogues.faults(path, messages[1:]))


def test_a_page_is_reworded_in_pieces_and_keeps_its_structure():
    assert reword_markdown(PAGE, lambda text, kind: text.upper()).split("\n\n") == [
        "# TITLE",
        "- AN ITEM THAT RUNS ON\n  - AND ITS CHILD",
        "> QUOTED $X$.",
        "| HEAD | OTHER |\n|---|---|\n| `CODE` | CELL |",
        "$$\nP(\\text{NEW}) = s\n$$",
        "```sh\nmake book  # BUILDS IT\n```",
        '```python\nprint("SAID")\n```',
    ]


ENGLISH = "With $w = 1$, `fit` puts a home of about 2,000 sq ft at 131,000 dollars: [see](a.md#b)."
CHINESE = (
    "取 $w = 1$，2,000 平方英尺（约 186 平方米）的房子，`fit` 给出 13.1 万美元，见[此处](a.md#b)。"
)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("$w = 1$", "$w = -1$"),
        ("`fit`", "`fits`"),
        ("a.md#b", "a.md"),
        ("13.1 万", "131 万"),
        ("2,000 平方英尺", "很大"),
        ("的房子", "的 3 套房子"),
        ("的房子", "的**房子（home）**里"),
        ("的房子", "\n\n的房子"),
        (CHINESE, ENGLISH),
    ],
)
def test_a_planted_disagreement_is_found(right, wrong):
    found = partial(disagreements, ENGLISH, kind="prose")
    assert list(found(CHINESE)) == []
    assert list(found(CHINESE.replace(right, wrong)))


@pytest.mark.parametrize(
    ("english", "right", "wrong"),
    [
        (
            "{rows:count row}, {share:.0%}",
            "{rows:count} 行，{share:.0%}",
            "{rows:count} 行，{share}",
        ),
        ("<b>%(n)s</b> homes", "<b>%(n)s</b> 套", "<b>%(m)s</b> 套"),
        ("price (10,000 yuan)", "价格（万元）", "价格（千元）"),
    ],
)
def test_a_message_keeps_its_placeholders_and_units(english, right, wrong):
    assert list(disagreements(english, right, "message")) == []
    assert list(disagreements(english, wrong, "message"))
