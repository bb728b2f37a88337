"""Find rows that are the same home, and tell them from homes that merely look alike."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from housekit.tables.names import suggests
from housekit.tables.roles import kind_of

# One home is offered at a few prices at most. A description with more is a type of flat.
_MOST_PRICES = 6
# A description that this many other rows would fit by accident singles out no home.
_ACCIDENTS = 2
# More rows than this with one label and one price are a sale, however common the label.
_MOST_COINCIDENCES = 4


def row_numbers(table: pd.DataFrame) -> np.ndarray:
    """One number for each row, equal where the rows are equal, gaps included."""
    numbers = np.zeros(len(table), np.int64)
    for _, column in table.items():
        codes, values = pd.factorize(column, use_na_sentinel=False)
        numbers, seen = pd.factorize(numbers * len(values) + codes)
        if len(seen) == len(table):
            break
    return numbers


def seen_before(*columns: np.ndarray | pd.Series) -> np.ndarray:
    """Mark each row that equals an earlier one in all these columns."""
    return pd.DataFrame(dict(enumerate(map(np.asarray, columns)))).duplicated().to_numpy()


def filled_in(table: pd.DataFrame) -> np.ndarray:
    """Mark each row that is not all gaps."""
    return table.notna().any(axis=1).to_numpy()


def could_be_chance(homes: np.ndarray, price: pd.Series) -> bool:
    """Whether rows agree no more often than different homes would.

    With only rooms and district to go by, many homes agree by accident. But then about as many
    agree in everything except that the price is the next one up, whereas copying a row produces
    no such near misses. So the near misses measure the accidents.
    """
    prices, level = np.unique(price, return_inverse=True)
    rows, copies = np.unique(homes * len(prices) + level, return_counts=True)
    level = rows % len(prices)
    # Round prices are commoner, so the next price up must be about as common as this one.
    rarity = np.log2(np.bincount(level)).astype(int)
    following = np.full(len(prices), -1)
    for grade in np.unique(rarity):
        peers, own = np.flatnonzero(rarity >= grade), np.flatnonzero(rarity == grade)
        following[own] = np.append(peers, -1)[np.searchsorted(peers, own, side="right")]
    near = np.isin(rows - level + following[level], rows) & (following[level] >= 0)
    repeated = copies > 1
    return not (repeated.sum() > 2 * near.sum() or (repeated.all() and not near.all()))


def find_repeats(facts: pd.DataFrame, labels: pd.DataFrame, price: pd.Series) -> np.ndarray:
    """Mark each row that repeats an earlier one. ``labels`` are its identifiers and links."""
    home = row_numbers(facts)
    repeats = seen_before(home, price)
    if repeats.any() and could_be_chance(home, price):
        return seen_before(home, price, row_numbers(labels)) & filled_in(labels)
    return repeats


def lasting(X: pd.DataFrame) -> list[bool]:
    """Which columns would stay the same if a home were listed again, later and for less."""
    return [
        kind_of(column) != "date" and not suggests(str(name), "date", "fleeting", "price")
        for name, column in X.items()
    ]


def _singles_out(facts: pd.DataFrame, alike: np.ndarray, price: np.ndarray) -> np.ndarray:
    """Mark each row whose description, numbered in ``alike``, is that of one home."""
    rows = np.bincount(alike)[alike]
    others = np.maximum(len(alike) - rows, 1)
    # How many of the other rows would fit it, if each column were shuffled on its own.
    accidents = others.astype(float)
    for _, column in facts.items():
        codes = pd.factorize(column, use_na_sentinel=False)[0]
        accidents *= (np.bincount(codes)[codes] - rows) / others
    prices = np.bincount(alike, ~seen_before(alike, price))[alike]
    return (accidents < _ACCIDENTS) & (prices <= _MOST_PRICES) & (2 * rows < len(alike))


def find_homes(X: pd.DataFrame, price: np.ndarray) -> np.ndarray:
    """Number the homes from 0. Rows that agree in all but price and date are one home.

    But if a description fits many homes, as in a coarse table or a tower of identical flats, the
    date must agree too; and if that still fits many, the price.

    >>> X = pd.DataFrame({"area": [61, 75, 61, 90, 48], "rooms": [2, 3, 2, 3, 1]})
    >>> find_homes(X, np.array([300, 410, 295, 520, 240])).tolist()
    [0, 1, 0, 2, 3]
    """
    homes = np.full(len(X), -1)
    for step, facts in enumerate((X.loc[:, lasting(X)], X)):
        alike = row_numbers(facts)
        if alike.max() + 1 == len(X):
            break
        found = (homes < 0) & _singles_out(facts, alike, price)
        homes[found] = step * len(X) + alike[found]
    rest = pd.DataFrame({"alike": alike, "price": price})
    return pd.factorize(np.where(homes < 0, -1 - row_numbers(rest), homes))[0]


def first_with(numbers: np.ndarray) -> np.ndarray:
    """For each row, the first row that has the same number."""
    _, first, inverse = np.unique(numbers, return_index=True, return_inverse=True)
    return first[inverse]


def find_groups(X: pd.DataFrame, labels: pd.DataFrame, price: pd.Series) -> np.ndarray:
    """Number the rows so that those of one home, or of one sale, share a number."""
    rows, facts = np.arange(len(X)), X.loc[:, lasting(X)]
    links = [first_with(find_homes(X, price.to_numpy()))]
    for name in labels.columns:
        codes = pd.factorize(labels[name])[0]
        # One label and one price make one sale, however many lots it took in.
        sale = first_with(codes * len(X) + pd.factorize(price)[0])
        doubtful = codes < 0
        if not doubtful.all() and could_be_chance(codes[~doubtful], price[~doubtful]):
            # A label that many share, such as an agent's name, meets a price twice by accident.
            doubtful |= np.bincount(sale)[sale] <= _MOST_COINCIDENCES
        links.append(np.where(doubtful, rows, sale))
        first = np.where(codes < 0, rows, first_with(codes))
        again = np.flatnonzero(first != rows)[:1000]
        if len(again) and facts.shape[1]:
            # A label names a home only if the rows that share it describe much the same one.
            later, earlier = (facts.iloc[r].reset_index(drop=True) for r in (again, first[again]))
            same = later.eq(earlier).fillna(False) | (later.isna() & earlier.isna())
            if same.to_numpy(bool).mean() >= 0.7:
                links.append(first)
    edges = (np.tile(rows, len(links)), np.concatenate(links))
    graph = coo_array((np.ones(len(edges[0])), edges), shape=(len(X), len(X)))
    return connected_components(graph, directed=False)[1]
