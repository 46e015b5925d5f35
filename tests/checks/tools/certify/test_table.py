"""Tables as people save them give the same rows, or a message that names the cause."""

import numpy
import pandas
import pytest

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.certify import rows as limits
from pacproof.checks.tools.certify.rows import rows_of
from pacproof.checks.tools.certify.table import read_table

ROWS = [(1.5, -0.025), (3.0, 4e-7), (1200.25, 0.0)]
BODY = "1.5,-0.025\n3,4e-7\n1200.25,0\n"
CLEAN = "load,drift\n" + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def rows(content):
        path = tmp_path / "données été.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path).rows

    return rows


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        BODY,
        BODY.rstrip(),
        "\ufeff" + BODY,
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("load", "Größe").encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\n,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", "|"),
        CLEAN.replace("-0", "−0"),
        GERMAN,
        GERMAN.partition("\n")[2],
        GERMAN.replace(";", "\t"),
        "sep=;\n" + GERMAN,
        "Messungen, 2024;\n;\n" + GERMAN,
        "Loads of 2024\n" + CLEAN,
        "Loads of 2024\n" + BODY,
        "2024-01-31\n" + CLEAN,
        "Loads, daily\n\n" + CLEAN,
        "# load drift\n" + BODY.replace(",", " "),
        '"load, in kN","drift\n(mm)"\n' + BODY,
        '"a","b"\n"1,5","-0,025"\n"3","4e-7"\n"1200,25","0"\n',
        "1y,PM2.5\n" + BODY,
    ],
)
def test_the_same_rows(read, content):
    assert read(content) == ROWS


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("1\n2.5\n", [(1,), (2.5,)]),
        ("Daily losses\nloss\n1\n\n2.5\n", [(1,), (2.5,)]),
        ('Losses\n""\nloss\n1\n2.5\n', [(1,), (2.5,)]),
        ("loss\n1,05\n2,5\n", [(1.05,), (2.5,)]),
        ("a,b\n1,5\n2,5\n", [(1, 5), (2, 5)]),
        ("a,b\n1,234.5\n", [(1, 234.5)]),
        ("Loads\n1,234.5\n2,34.5\n", [(1, 234.5), (2, 34.5)]),
        ("1.125,2.25\n3.125,4.25\n", [(1.125, 2.25), (3.125, 4.25)]),
        ("1.125 200\n3.125 400\n", [(1.125, 200), (3.125, 400)]),
        ("120,340,560,780,900\n", [(120, 340, 560, 780, 900)]),
        ("0,1,2\n3,4,5\n", [(0, 1, 2), (3, 4, 5)]),
    ],
)
def test_narrow_tables(read, content, rows):
    assert read(content) == rows


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN + "1,\n", "row 4 (line 5), column 2 ('drift') is empty"),
        (CLEAN + "\nNaN,1\n", "row 4 (line 6), column 1 ('load') is 'NaN'"),
        (CLEAN + "1,1e999\n", "column 2 ('drift') is '1e999'"),
        (CLEAN + '1,"-1,037.75"\n', "no marks for thousands"),
        (GERMAN + "1;2\xa0037,25\n", "no marks for thousands"),
        (CLEAN + "1,1_0\n", "is '1_0'"),
        (CLEAN + CLEAN, "row 4 (line 5), column 1 ('load') is 'load'"),
        (CLEAN + "1,2,3\n", "row 4 (line 5) has 3 cells, and the table has 2"),
        ("high,0.5\n" + BODY, "row 1 (line 1), column 1 is 'high'"),
        (",0.5\n" + BODY, "row 1 (line 1), column 1 is empty"),
        ("n/a,n/a\n" + BODY, "row 1 (line 1), column 1 is 'n/a'"),
        ("0.5-,0.25-\n" + BODY, "row 1 (line 1), column 1 is '0.5-'"),
        ("0.5 kN,2.5 mm\n" + BODY, "row 1 (line 1), column 1 is '0.5 kN'"),
        ("a,b\nhigh,low\n" + BODY, "row 1 (line 2), column 1 ('a') is 'high'"),
        ("a,b,c\n" + BODY, "column 3 ('c') is empty"),
        ("day,x\n2024-01-01,0.5\n2024-01-02,0.7\n", "row 1 (line 2), column 1 ('day')"),
        ("loss\nhigh\n0.5\n", "row 1 (line 2), column 1 ('loss') is 'high'"),
        ('loss\n0.5\n""\n0.7\n', "row 2 (line 3), column 1 ('loss') is empty"),
        ("1,5\n2,25\n", "'1,5' may be 2 numbers, or 1 with a decimal comma"),
        ("load\n1,234.5\n2,345.25\n", "line 2: '1,234.5' may be 2 numbers, or 1"),
        ("load\n1.234,5\n2.345,25\n", "may be 2 numbers, or 1"),
        ("peak load in kN\n1 234.5\n-2 345.25\n", "may be 2 numbers, or 1"),
        ("1,234,567\n2,345,250\n", "may be 3 numbers, or 1"),
        ("a,b\n1,5,2,25\n3,75,-4,5\n", "may be 4 numbers, or 2"),
        ("a,b\n1,200.5,3.5\n2,300.5,4.5\n", "may be 3 numbers, or 2"),
        ("a;b\n1.200;3\n4;5\n", "whether the point marks decimals or thousands"),
        ("a\tb\n1,200\t3\n4\t5\n", "whether the comma marks decimals or thousands"),
        ("a;b\n1.200;3,5\n", "one decimal mark"),
        ("0,1\n" + BODY, "line 1 may be a header or a row"),
        ("0\n0.53\n0.71\n", "line 1 may be a header or a row"),
        ("10,20,50\n" + "1.5,2.5,3\n" * 30, "line 1 may be a header or a row"),
        (",a\n0,0.5\n1,0.7\n", "column 1 has no name"),
        ("", "no rows"),
        ("a,b\n", "no rows"),
        (b"PK\3\4\24\0\0\0", "save it as CSV"),
    ],
)
def test_a_fault_is_named(read, content, words):
    with pytest.raises(InputError) as error:
        read(content)
    assert words in str(error.value)


def test_too_many_rows_are_refused_before_they_are_read(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 1_000)
    with pytest.raises(InputError, match="limit of 1,000 rows"):
        read("1.5\n" * 300 + "text\n" + "1.5\n" * 2_000)
    with pytest.raises(InputError, match="limit of 1,000 rows"):
        rows_of(iter(int, 1))


@pytest.mark.parametrize(
    "data", [ROWS, iter(ROWS), numpy.array(ROWS), pandas.DataFrame(ROWS, index=[7, 8, 9])]
)
def test_rows_from_python(data):
    rows = rows_of(data).rows
    assert rows == ROWS
    assert {type(cell) for row in rows for cell in row} == {float}


@pytest.mark.parametrize("data", [[1, 2], numpy.array([1, 2]), pandas.Series([1, 2])])
def test_single_numbers_are_rows_of_one(data):
    assert rows_of(data).rows == [(1.0,), (2.0,)]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (pandas.DataFrame({"a": [1, None]}), "row 2, column 1 ('a') of the data is nan"),
        (numpy.ma.masked_equal([[1, 2]], 2), "row 1, column 2 of the data is None"),
        ([(1, "2")], "row 1, column 2 of the data is '2'"),
        ([(1, 2), (3,)], "row 2 of the data has 1 value, and row 1 has 2"),
        (numpy.zeros((2, 2, 2)), "row 1, column 1 of the data is [0.0, 0.0]"),
        ({"a": [1]}, "of type dict"),
        (numpy.array(1.0), "of type ndarray"),
        ([], "no rows"),
    ],
)
def test_a_fault_from_python_is_named(data, words):
    with pytest.raises(InputError) as error:
        rows_of(data)
    assert words in str(error.value)
