"""Tables as people save them give the same rows, or a message that names the cause."""

import io
from datetime import date, datetime

import numpy
import pandas
import pytest

import pacproof as pp
from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.certify import rows as limits
from pacproof.checks.tools.certify.rows import Scenarios, columns_of
from pacproof.checks.tools.certify.table import Reading, read_table

ROWS = [(1.5, -0.025), (3.0, 4e-7), (1200.25, 0.0)]
BODY = "1.5,-0.025\n3,4e-7\n1200.25,0\n"
CLEAN = "load,drift\n" + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def rows_of(data, columns=None):
    return Scenarios(columns_of(data, columns))


@pytest.fixture
def read(tmp_path):
    def rows(content, **options):
        path = tmp_path / "données été.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, Reading(**options)).rows

    return rows


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        BODY,
        BODY.rstrip(),
        "\ufeff" + BODY,
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\n,\n"),
        CLEAN.replace("\n", ",\n"),
        ",,,\n,," + CLEAN.rstrip().replace("\n", "\n,,"),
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
        ("0.125 200\n3.125 400\n", [(0.125, 200), (3.125, 400)]),
        ("Last (kW, netto)\n1,05\n2,5\n", [(1.05,), (2.5,)]),
        ("city\tx\nNew York\t1\nNA\t2\n", [("New York", 1), ("NA", 2)]),
        ('x,note\n1,"a, ""b""\nc"\n2,\n', [(1, 'a, "b"\nc'), (2, "")]),
        ("ok,x\nTRUE,1\nFALSE,2\n", [(1, 1), (0, 2)]),
        ("day,x\n2024-01-31,1\n", [(date(2024, 1, 31), 1)]),
        ("2024-01-31 08:30\n", [(datetime(2024, 1, 31, 8, 30),)]),
        ("day,x\n1 May 2024,1\n", [(date(2024, 5, 1), 1)]),
        ("Tag;x\n01.02.2024;0,5\n", [(date(2024, 2, 1), 0.5)]),
        ("day,x\n1/2/2024,1\n1/13/2024,2\n", [(date(2024, 1, 2), 1), (date(2024, 1, 13), 2)]),
        ("north,1\nsouth,2\n", [("north", 1), ("south", 2)]),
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
        (CLEAN + '1,"-1,037.75"\n', "name the decimal mark: --decimal ."),
        (GERMAN + "1;2\xa0037,25\n", "name the decimal mark: --decimal ,"),
        (CLEAN + "1,1_0\n", "is '1_0'"),
        (CLEAN + CLEAN, "row 4 (line 5), column 1 ('load') is 'load'"),
        (CLEAN + "1,2,3\n", "row 4 (line 5) has 3 cells, and the table has 2"),
        ("high,0.5\n" + BODY, "it has a word where the rows have numbers"),
        (",0.5\n" + BODY, "row 1 (line 1), column 1 is empty"),
        ("n/a,n/a\n" + BODY, "row 1 (line 1), column 1 is 'n/a'"),
        ("0.5-,0.25-\n" + BODY, "row 1 (line 1), column 1 is '0.5-'"),
        ("0.5 kN,2.5 mm\n" + BODY, "row 1 (line 1), column 1 is '0.5 kN'"),
        ("a,b\nhigh,low\n" + BODY, "row 1 (line 2), column 1 ('a') is 'high'"),
        ("a,b,c\n" + BODY, "row 1 (line 2) has 2 cells, and the table has 3"),
        ("day,x\n01/02/2024,1\n", "day and month cannot be told apart"),
        ("day,x\n2024-01-01,1\n2024-02-30,2\n", "row 2 (line 3), column 1 ('day')"),
        ("share,x\n5%,1\n12%,2\n", "is '5%'"),
        ("cost,x\n$5.50,1\n$12.00,2\n", "is '$5.50'"),
        ("a,b,c\n1,2,3\n4,6\n7,8,9\n", "row 2 (line 3) has 2 cells, and the table has 3"),
        ("a,b\nnorth,up\nsouth,down\n", "may be a header or a row of text"),
        ("site,x\nnorth,1\nsouth,2\nTotal,3\n", "a line of totals"),
        ("site,x\nnorth,1\nsouth,3\nAverage,2\nMax,3\n", "is 'Average'; a line of totals"),
        ("site,x\nTotal,30\n" + "north,1\nsouth,2\n" * 10, "is 'Total'; a line of totals"),
        ("x\n100\n" + "2\n3\n" * 20, "the sum of the cells below it"),
        ("home town\nNew York\nSan Jose\n", "line 1 may be a header or a row of text"),
        ("north,up\nsouth,none\neast,up\n", "line 1 may be a header or a row of text"),
        ("share\n,25\n,5\n,125\n", "or 1 with a decimal comma"),
        (",load\n,116,7\n,85,3\n", "'116,7' may be 2 numbers"),
        ("x\n" + "2\n3\n" * 20 + "100\n", "the sum of the cells above it"),
        ('load\n0.2\n"0.1"9\n0.3\n', "line 3: a separator expected after"),
        ("Last (kW, netto)\n116,7\n85,3\n", "--decimal , for one"),
        ("count\n950\n1.200\n", "give --decimal . for decimals"),
        ("count,price\n950,3\n1.200,4\n", "give --decimal . for decimals"),
        ("2021,2022,2023\n" + "5,700,80\n900,3,41\n" * 15, "since it counts up"),
        ("5000,7000,9900\n" + "5,700,80\n900,3,410\n" * 15, "it lies far from the rows"),
        ("450.5,550.5\n" + "0.5,0.7\n0.9,0.3\n" * 15, "it lies far from the rows"),
        (CLEAN.replace("load", "Größe").encode("cp1252"), "give the file's --encoding"),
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
        ("0,1\n" + BODY, "line 1, '0, 1', may be a header or a row"),
        ("0\n0.53\n0.71\n", "give --header or --no-header"),
        ("10,20,50\n" + "1.5,2.5,3\n" * 30, "give --header or --no-header"),
        ("", "no rows"),
        ("a,b\n", "no rows"),
        (b"PK\3\4\24\0\0\0", "save it as CSV"),
    ],
)
def test_a_fault_is_named(read, content, words):
    with pytest.raises(InputError) as error:
        read(content)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("content", "options", "rows"),
    [
        ("2021,2022\n1.5,2\n", {"header": True}, [(1.5, 2)]),
        ("0,1\n1.5,2\n", {"header": False}, [(0, 1), (1.5, 2)]),
        ("a,b\nc,d\n", {"header": False}, [("a", "b"), ("c", "d")]),
        ("a,b\nc,d\n", {"header": True}, [("c", "d")]),
        ("n\n950\n1.200\n", {"decimal": ","}, [(950,), (1200,)]),
        ("n\n950\n1.200\n", {"decimal": "."}, [(950,), (1.2,)]),
        ('n,m\n"1,234.5",1\n', {"decimal": "."}, [(1234.5, 1)]),
        ("n;m\n1.234,5;1\n", {"decimal": ","}, [(1234.5, 1)]),
        ("a, b\n116,7\n", {"decimal": ","}, [(116.7,)]),
        ("a, b\n116,7\n", {"decimal": "."}, [(116, 7)]),
        ("a:b\n1:2\n", {"separator": ":"}, [(1, 2)]),
        ("ö,x\n€,1\n".encode("cp1252"), {"encoding": "cp1252"}, [("€", 1)]),
        (",a,b\n0,n/a,0.5\n1,3,0.7\n", {"columns": ["b", 1]}, [(0.5, 0), (0.7, 1)]),
    ],
)
def test_an_option_settles_it(read, content, options, rows):
    assert read(content, **options) == rows


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": ["lod"]}, "no column 'lod'; give one of ('load', 'drift'), or a number"),
        ({"columns": [0]}, "a number from 1 to 2"),
        ({"columns": ["load", 1]}, "none twice"),
        ({"encoding": "klingon"}, "--encoding is 'klingon'"),
        ({"decimal": ";"}, "give . or ,"),
        ({"decimal": ",", "separator": ","}, "is '1.5'"),
    ],
)
def test_a_wrong_option_is_named(read, options, words):
    with pytest.raises(InputError) as error:
        read(CLEAN, **options)
    assert words in str(error.value)


FRAME = pandas.DataFrame(
    {"day": pandas.to_datetime(["2024-01-31", "2024-02-01"]), "x": [1.125, 3], "site": ["a", "b"]},
    index=[7, 3],
)


def saved(save, **options):
    save(stream := io.BytesIO(), **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        lambda: FRAME.to_csv(index=False),
        lambda: saved(FRAME.to_excel, index=False, startrow=2),
        lambda: saved(FRAME.to_parquet),
        lambda: saved(numpy.save, arr=FRAME.to_records(False, column_dtypes={"site": "U1"})),
    ],
    ids=["csv", "xlsx", "parquet", "npy"],
)
def test_every_format_gives_named_rows_with_text_and_dates(read, content):
    rows = read(content())
    assert rows == [(date(2024, 1, 31), 1.125, "a"), (date(2024, 2, 1), 3, "b")]
    assert (rows[0]["x"], rows[0][1], rows[1]["site"], rows[0][1:]) == (
        1.125,
        1.125,
        "b",
        (1.125, "a"),
    )
    assert read(content(), columns=["site", 2]) == [("a", 1.125), ("b", 3)]
    assert rows_of(FRAME).rows == rows


def test_a_workbook_with_several_sheets(read):
    with pandas.ExcelWriter(stream := io.BytesIO()) as book:
        FRAME[["x"]].to_excel(book, sheet_name="one", index=False)
        pandas.DataFrame({"x": ["950", "1.200"]}).to_excel(book, sheet_name="two", index=False)
    assert read(stream.getvalue(), sheet="one") == [(1.125,), (3,)]
    with pytest.raises(InputError, match=r"sheets \('one', 'two'\) with --sheet"):
        read(stream.getvalue())
    with pytest.raises(InputError, match="decimals or thousands"):
        read(stream.getvalue(), sheet="two")


def test_an_array_of_objects_is_not_unpickled(read):
    with pytest.raises(InputError, match="allow_pickle"):
        read(saved(numpy.save, arr=numpy.array([{}])))


WIDE = pandas.DataFrame(numpy.ones((300, 50))).add_prefix("x")


@pytest.mark.parametrize(
    "content",
    [
        lambda: WIDE.to_csv(index=False),
        lambda: WIDE.to_csv(index=False, sep=" "),
        lambda: WIDE[:30].to_csv(index=False),
        lambda: "1," * 2_000 + "1\n",
        lambda: saved(WIDE.to_excel, index=False),
        lambda: saved(WIDE.to_parquet),
    ],
)
def test_a_wide_table_is_refused_before_it_is_loaded(read, monkeypatch, content):
    content = content()
    monkeypatch.setattr(limits, "MAX_CELLS", 1_000)
    for loader in ("pandas.read_csv", "pandas.ExcelFile.parse", "pyarrow.parquet.ParquetFile.read"):
        monkeypatch.setattr(loader, None)
    with pytest.raises(InputError, match="1,000 cells"):
        read(content)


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
        ([(1, "2")], "row 1, column 2 of the data is '2', a number written as text"),
        ([1, "high"], "row 2, column 1 of the data is 'high'"),
        (pandas.DataFrame({"a": pandas.to_datetime(["2024-01-01", None])}), "is NaT"),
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


@pytest.mark.parametrize("reader", ["pandas.read_parquet", "pyarrow.parquet.ParquetFile"])
def test_a_program_may_read_any_parquet_file_but_the_table(tmp_path, reader):
    table, other, program = (tmp_path / name for name in ("a.parquet", "b.parquet", "plan.py"))
    for file in (table, other):
        pandas.DataFrame({"load": [3, 1, 2]}).to_parquet(file)

    def certified(reading):
        program.write_text(
            f"import pandas, pyarrow.parquet\n{reader}({str(reading)!r})\n"
            "decide = max\ndef satisfies(top, row): return row <= top\n"
        )
        return pp.certify(program, table, beta=0.5)

    assert certified(other).decision == (3,)
    with pytest.raises(pp.InputError, match="opened the table"):
        certified(table)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("odd", ["Oslo", "None", "7"])
def test_no_row_of_text_is_taken_for_a_title(read, gap, odd):
    towns = ["New York", "San Jose", odd, "Paris", "Rome"]
    assert read(gap.join(["home town", *towns]), header=True) == [(town,) for town in towns]


def test_a_leading_comma_is_a_margin_or_a_decimal_mark(read):
    assert read(",load\n,25\n,5\n") == read(",25\n,5\n", decimal=".") == [(25,), (5,)]
    assert read("share\n,25\n,5\n", decimal=",") == [(0.25,), (0.5,)]
    assert read("share\n,25\n,05\n") == [(0.25,), (0.05,)]
