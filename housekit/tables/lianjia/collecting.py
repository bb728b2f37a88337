"""Gather Lianjia pages, saved or fetched, into one table of distinct homes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from glob import glob
from itertools import islice
from pathlib import Path

import pandas as pd

from housekit.language import tr
from housekit.tables.lianjia.crawling import LARGEST_PAGE, crawl
from housekit.tables.lianjia.pages import Listing, Page, Skipped, listings_table, read_page
from housekit.tables.writing import write_csv


@dataclass
class _Collection:
    homes: dict[object, Listing] = field(default_factory=dict)
    skipped: Counter[Skipped] = field(default_factory=Counter)

    def add(self, page: Page) -> int:
        """Take in a page, and return how many of its homes are new."""
        before = len(self.homes)
        for listing in page.listings:
            self.homes.setdefault(listing["listing_id"] or tuple(listing.items()), listing)
        new = len(self.homes) - before
        self.skipped += page.skipped + Counter({Skipped.REPEAT: len(page.listings) - new})
        return new

    def table(self) -> pd.DataFrame:
        return listings_table(self.homes.values())


def collect(
    sources: str | Path | Sequence[str | Path],
    out: str | Path | None = None,
    *,
    delay: float = 3.0,
    pages: int = 100,
    say: Callable[[str], None] = lambda message: None,
) -> pd.DataFrame:
    """Return the homes on saved Lianjia list pages, or on the pages from one address onward.

    Args:
        sources: Saved pages, folders of them, patterns such as ``*.html``, or one address.
        out: A CSV file to write. When fetching, it is written after every page. A file that is
            already there is replaced only by a finished run; until then the rows go to
            ``NAME.partial.csv``.
        delay: Seconds between requests, at least 1. The site may ask for more.
        pages: The most pages to fetch.
        say: Called with each line of progress.
    """
    names = [str(name) for name in ([sources] if isinstance(sources, str | Path) else sources)]
    path = None if out is None else Path(out)
    if path and (path.is_dir() or path.suffix.lower() != ".csv"):
        raise ValueError(
            tr("The table cannot be written to {path}. Name a file ending in .csv.", path=path)
        )
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)

    found, draft = _Collection(), None
    if not any(name.lower().startswith(("http://", "https://")) for name in names):
        for file in _files(names):
            found.add(read_page(file.read_bytes(), str(file)))
    elif len(names) > 1:
        raise ValueError(tr("Give either saved pages or one address."))
    elif pages < 1:
        raise ValueError(tr("The number of pages must be at least 1."))
    else:
        draft = _unused(path) if path else None
        _fetch(found, names[0], draft, delay, pages, say)

    if not found.homes:
        raise ValueError(tr("There are no homes on these pages. Use a search that has results."))
    for reason, count in found.skipped.items():
        say(reason(count=count))
    table = found.table()
    if path:
        write_csv(table, path)
        if draft and draft != path:
            draft.unlink()
    return table


def _files(names: list[str]) -> list[Path]:
    files = []
    for name in names:
        # Windows leaves * and ? to the program. A bracket is only a part of a name.
        for path in map(Path, sorted(glob(name.replace("[", "[[]"))) or [name]):
            files += sorted(path.glob("*.htm*")) if path.is_dir() else [path]
    for file in files:
        if not file.is_file():
            raise ValueError(
                tr("There is no file {file}. Give saved pages, or a full address.", file=file)
            )
        if file.stat().st_size > LARGEST_PAGE:
            raise ValueError(
                tr("{file} is too large to be a list of homes. Save it as HTML only.", file=file)
            )
    return files


def _unused(path: Path) -> Path:
    """Return ``path``, or if that is taken a free name beside it."""
    free, number = path, 1
    while free.exists():
        free = path.with_suffix(f".partial{number if number > 1 else ''}.csv")
        number += 1
    return free


def _fetch(
    found: _Collection,
    address: str,
    draft: Path | None,
    delay: float,
    pages: int,
    say: Callable[[str], None],
) -> None:
    def stopped(cause: str) -> str:
        if not (draft and draft.exists()):
            return cause
        return tr(
            "{cause} The {homes:,} homes so far are in {draft}.",
            cause=cause,
            homes=len(found.homes),
            draft=draft,
        )

    try:
        for number, page in enumerate(islice(crawl(address, delay, say), pages), start=1):
            if page.listings and not found.add(page):
                say(
                    tr(
                        "Page {number} only repeats earlier homes, so collecting stopped there.",
                        number=number,
                    )
                )
                return
            if not page.listings:
                found.skipped += page.skipped
                if not page.skipped:
                    return
            elif draft:
                write_csv(found.table(), draft)
            say(tr("Page {number}: {homes:,} homes so far.", number=number, homes=len(found.homes)))
    except ValueError as error:
        raise ValueError(stopped(str(error))) from None
    except KeyboardInterrupt:
        say(stopped(tr("Interrupted.")))
        raise
