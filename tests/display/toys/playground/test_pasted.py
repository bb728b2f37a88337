"""Columns as spreadsheets and people write them."""

import numpy as np
import pytest

from housekit.display.toys.playground.pasted import LONGEST, pasted_homes

AREA, PRICE = 60.5 + 7 * np.arange(12), 950 + 250_000 * np.arange(12)


def table(row, header=""):
    return header + "".join(row(area, price) for area, price in zip(AREA, PRICE, strict=True))


def plain(area, price):
    return f"{area}\t{price}\n"


@pytest.mark.parametrize(
    "row",
    [
        plain,
        lambda a, p: f"{a}\t${p:,}\t\r\n",
        lambda a, p: f'{a},"{p:,}"\n\n',
        lambda a, p: f"  {a}   {p:e}\n",
        lambda a, p: f"{a} {p:,}\n",
        lambda a, p: f"{a}，{p}\n",
        lambda a, p: f"{a};{p:,} €\n".translate(str.maketrans(".,", ",.")),
        lambda a, p: f"{a}\t{p:,}\n".translate(str.maketrans(".,", ",\u202f")),
    ],
)
def test_every_notation_gives_the_same_homes(row):
    homes = pasted_homes(table(row))
    np.testing.assert_array_equal([homes.x, homes.y], [AREA, PRICE])


def test_a_header_names_the_columns_and_a_long_table_is_sampled():
    homes = pasted_homes(table(lambda a, p: f"{a}\t{-a}\t{p}\n" * 100, "面积, m²\t\t总价\n"))
    assert (homes.names, homes.price_name) == (("面积, m²", "column 2"), "总价")
    assert homes.counted == "1,000 homes drawn at random from 1,200"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "Paste two or three columns"),
        ("1\n2\n", "not 1"),
        ("1\t2\t3\t4\n", "not 4"),
        ("area\tprice\n", "at least 10 homes"),
        (table(plain) + "80\t\n", "Row 13 has a gap"),
        (table(plain) + "80\n", "Row 13 does not have 2 cells"),
        (table(plain, "80\tnan\n"), "Row 1 has “nan”"),
        (table(plain, "1e999\t5\n"), "Row 1 has “1e999”"),
        (table(plain, "80,5\t5\n"), "Row 1 has “80,5”"),
        (table(lambda a, p: f"{a}\t5\n"), "'price' is the same for every home"),
        (table(lambda a, p: f"{a}\t{a}\t{p}\n", "x\tx\ty\n"), "same heading"),
        ("1" * LONGEST, "not a table"),
        ("1" * (LONGEST + 1), "fewer rows"),
    ],
    ids=lambda value: value[:25],
)
def test_bad_text_is_told_what_is_wrong(text, message):
    with pytest.raises(ValueError, match=message):
        pasted_homes(text)
