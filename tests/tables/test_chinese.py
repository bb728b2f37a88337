"""In Chinese the reader decides the same things, and says them in Chinese throughout."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

from housekit.files.folder import check_file
from housekit.language import speaking
from housekit.tables.lianjia.collecting import collect
from housekit.tables.preparing import prepare
from housekit.tables.preparing.series import find_series
from housekit.tables.reading import read_file, read_frame

SAMPLES = sorted(p for name in ("saved", "hard") for p in Path(__file__).with_name(name).iterdir())


def account(path, language):
    """The tables, what is stored of them, and the sentences as they are shown."""
    tables, stored, notes = [], [], []
    with speaking(language):
        try:
            reading = read_file(path)
            tables += [reading.table]
            stored += [reading.layout, reading.units]
            notes += reading.notes
            homes = prepare(reading)
            tables += [homes.X, homes.y.to_frame()]
            stored += [homes.roles, homes.dropped, homes.rows_dropped, homes.groups.tolist()]
            notes += [*homes.notes, *homes.dropped.values()]
            refusal = []
        except ValueError as error:
            refusal = [str(error)]
        stored += [notes, [note.code.name for note in notes], len(refusal)]
        return tables, json.dumps(stored), [*map(str, notes), *refusal]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_only_the_wording_depends_on_the_language(path):
    tables, stored, _ = account(path, "en")
    chinese_tables, chinese_stored, sentences = account(path, "zh")
    assert chinese_stored == stored
    for table, twin in zip(tables, chinese_tables, strict=True):
        pd.testing.assert_frame_equal(table, twin)
    for sentence in sentences:
        ours = re.sub(r"“.*?”|已拆分为 [^；。]*", "", sentence)  # less the cells and column names
        assert re.search("[\u4e00-\u9fff]", ours), sentence
        assert not re.search("[a-z]+ [a-z]+ [a-z]", ours), sentence


def test_a_note_within_a_note_is_translated_with_its_kind():
    (note,) = read_frame(pd.DataFrame({"area": [*range(50, 70), "ask"]})).notes
    with speaking("zh"):
        assert str(note) == "“area”列：1 个单元格无法读作数值，按缺失值处理（“ask”；第 21 行）。"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "打不开（.+）。请检查路径。"),
        ("%PDF-1.7", "这是 PDF 文件，不是表格。"),
        ("1," * 600, "表格的范围超过了上限 500 列。"),
        (
            "sold,price\n01/02/2024,5\n03/04/2024,6\n",
            "“01/02/2024”（“sold”列，第 2 行）可能是日在前",
        ),
    ],
)
def test_a_refusal_is_chinese_in_all_its_parts(tmp_path, content, message):
    if content:
        (tmp_path / "a.csv").write_text(content)
    with speaking("zh"), pytest.raises(ValueError, match=f"^无法读取 a.csv：{message}"):
        read_file(tmp_path / "a.csv")


def test_too_few_homes_are_accounted_for():
    homes = pd.DataFrame({"area": range(50, 62), "price": [0, 0, 0, *range(100, 109)]})
    with (
        speaking("zh"),
        pytest.raises(ValueError, match="共 12 行，其中 9 行可用；价格为零或负数：3 行。"),
    ):
        prepare(homes)


def test_a_gap_in_a_series_names_its_period():
    prices = pd.DataFrame({"period": ["2017Q1", "2017Q2", "2017Q4"], "price": [5, 6, 8]})
    with speaking("zh"), pytest.raises(ValueError, match="“2017Q3”。请补齐每季度的价格"):
        find_series(read_frame(prices))


def test_a_captcha_is_named(tmp_path):
    (tmp_path / "a.html").write_text("<title>captcha</title>")
    with speaking("zh"), pytest.raises(ValueError, match="是人机验证页面"):
        collect(tmp_path / "a.html")


def test_a_misleading_name_for_the_output(tmp_path):
    with speaking("zh"), pytest.raises(ValueError, match=r"以 \.csv 或 \.xlsx 结尾"):
        check_file(tmp_path / "a.txt", [".csv", ".xlsx"], tmp_path / "homes.csv")
