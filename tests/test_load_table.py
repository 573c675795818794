"""Files as people save them. Every remedy that a message offers is taken from it, and applied."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from lspc_helpers import KNN, fit_model, load_table

RNG = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "bill length": RNG.integers(300, 600, 40) / 10 + 0.05,
        "mass": np.r_[1032, RNG.integers(700, 1900, 39)],
        "island": RNG.choice(["Île", "北岛"], 40),
        "kind": ["cat", "dog"] * 20,
    }
).round(2)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
FEATURES = CLEAN.drop(columns="kind").astype({"mass": float, "island": object})


@pytest.fixture
def load(tmp_path):
    def load(content, label="kind", **options):
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(index=False)
        path = tmp_path / "mine.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, label, **options)

    return load


def assert_clean(data):
    assert_frame_equal(data.X.set_axis(FEATURES.columns, axis=1), FEATURES)
    assert list(data.y) == list(CLEAN.kind)


def refusal(load, *arguments, **options):
    with pytest.raises(ValueError) as caught:
        load(*arguments, **options)
    assert len(str(caught.value)) < 1000
    return str(caught.value)


def offered(message, pattern):
    """Return each piece of Python that the message offers, as keyword arguments."""
    return [eval(f"dict({code})") for code in re.findall(pattern, message)]


def relabelings(message):
    return [eval(f"{{{code}}}") for code in re.findall(r"'[^']+': (?:None|'[^']+')", message)]


def changed(column, values):
    table = CLEAN.astype(object)
    table.loc[: len(values) - 1, column] = values
    return table


def grouped(mark):
    return CLEAN.assign(mass=[f"{mass:,}".replace(",", mark) for mass in CLEAN.mass])


def test_a_clean_file_needs_no_remark(load):
    assert_clean(data := load(TEXT))
    assert data.notes + data.warnings == []


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (TEXT.replace(",", ";"), "separator"),
        (TEXT.replace(",", "\t"), "separator"),
        (TEXT.replace(",", " , "), "Spaces"),
        (TEXT.replace("dog", "dog\u00a0", 3), "Spaces"),
        (TEXT.replace("kind", "KIND").replace("bill length", "Bill_Length"), "'KIND'"),
        (TEXT.replace("dog\n", "dog\n,,,\n\n", 2), "Empty rows were skipped: 4"),
        ("\n" + TEXT.replace("\n", ",\r\n"), ""),
        ("\ufeff" + CLEAN.to_csv(index=False, quoting=1), ""),
        (unicodedata.normalize("NFD", TEXT[:300]) + TEXT[300:], ""),
    ],
    ids=range(9),
)
def test_an_untidy_file_gives_the_clean_result(load, text, note):
    assert_clean(data := load(text))
    assert note in " ".join(data.notes)


def test_the_usual_marks_are_gaps_and_no_row_is_lost(load, capsys):
    marks = ["NA", "n/a", "?", "", "inf", "#N/A", "-", "NaN", "null"]
    data = load(changed("mass", marks))
    assert list(data.X.mass.isna()) == [True] * 9 + [False] * 31
    assert list(data.X.mass[9:]) == list(CLEAN.mass[9:])
    data.report()
    assert "| 9" in capsys.readouterr().out


@pytest.mark.parametrize("title", ["My results\n", "Results,,,\n\n", "Lab: 3\nDay: 4\n"])
def test_a_title(load, title):
    (remedy,) = offered(refusal(load, title + TEXT), r"skiprows=\d+")
    assert_clean(load(title + TEXT, **remedy))


def test_a_separator_that_pandas_mistakes(load):
    text = TEXT.replace(",", "|")
    (remedy,) = offered(refusal(load, text), r"sep='.'")
    assert_clean(load(text, **remedy))


def test_a_row_that_is_too_long(load):
    assert re.search("line 3.*quotes", refusal(load, TEXT.replace("dog", "dog, big", 1)))


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_an_old_encoding(load, encoding):
    content = TEXT.replace("Île", "南岛").replace("kind", "种类").encode(encoding)
    assert {"encoding": encoding} in offered(refusal(load, content, "种类"), r'encoding="[^"]+"')
    assert set(load(content, "种类", encoding=encoding).X.island) == {"南岛", "北岛"}


def test_chinese_read_as_western_text(load):
    content = "长度,种类\n1,猫\n".encode("gbk")
    assert 'encoding="gbk"' in refusal(load, content, "种类", encoding="cp1252")


MARKS = r"decimal='.', thousands=(?:None|'.')"


def test_a_comma_that_could_be_either_mark_gets_both_readings(load):
    message = refusal(load, grouped(","))
    assert "'1,032' in row 2" in message
    meanings = re.findall(r"means ([\d.]+),", message)
    assert meanings == ["1032", "1.032"]
    for meaning, remedy in zip(meanings, offered(message, MARKS)):
        assert load(grouped(",")[["mass", "kind"]], **remedy).X.mass[0] == float(meaning)
    assert_clean(load(grouped(","), thousands=","))


@pytest.mark.parametrize("thousands", ["", ".", "\u00a0"])
def test_following_the_first_remedy_leads_to_the_right_numbers(load, thousands):
    text = grouped(thousands).to_csv(index=False, sep=";", decimal=",")
    options = offered(refusal(load, text), MARKS)[0]
    if thousands:
        options = offered(refusal(load, text, **options), MARKS)[0]
    assert_clean(load(text, **options))


def test_points_that_may_mark_thousands(load):
    table = grouped(".")[["mass", "kind"]]
    (remedy,) = offered(load(table).warnings[0], r'decimal=",", thousands="\."')
    assert list(load(table, **remedy).X.mass) == list(CLEAN.mass)


@pytest.mark.parametrize("count", [1, 25])
def test_numbers_with_a_stray_word_are_never_taken_for_categories(load, count):
    table = changed("mass", ["lost"] * count)
    message = refusal(load, table)
    assert "'mass' has 'lost' in row 2" in message
    gap, codes = offered(message, r"\w+=\[.*?\]")
    assert load(table, **gap).X.mass.isna().sum() == count
    assert load(table, **codes).X.mass[0] == "lost"
    assert "mass" not in load(table, ignore=["mass"]).X


def test_numbers_with_units_are_never_taken_for_categories(load):
    assert "'1032 g'" in refusal(load, CLEAN.assign(mass=CLEAN.mass.astype(str) + " g"))


@pytest.mark.parametrize(("usual", "other"), [("cat", "Cat"), ("1", "1.0")])
def test_two_spellings_of_a_class(load, usual, other):
    table = changed("kind", [other, "dog"] * 5).replace("cat", usual)
    one, two = relabelings(refusal(load, table))
    assert list(load(table, relabel=one).y) == [usual, "dog"] * 20
    assert list(load(table, relabel=two).y) == list(table.kind)


def test_a_class_called_na(load):
    table = changed("kind", ["NA"] * 6)
    a_class, a_gap = relabelings(refusal(load, table))
    assert list(load(table, relabel=a_class).y) == list(table.kind)
    data = load(table, relabel=a_gap)
    assert list(data.X.mass) == list(CLEAN.mass[6:])
    assert "left out: 6. The first is row 2" in data.warnings[0]


def test_a_class_with_too_few_rows(load):
    table = changed("kind", ["catt", "dog", "catt"])
    merge, leave_out = relabelings(refusal(load, table))
    assert_clean(load(table, relabel=merge))
    assert len(load(table, relabel=leave_out).y) == 38
    assert len(load(table, folds=2).y) == 40


def test_columns_that_are_left_out_are_named(load):
    names = [f"bird{i}" for i in range(40)]
    table = CLEAN.assign(seen=pd.date_range("2025", periods=40), notes="", name=names)
    assert_clean(data := load(table.to_csv()))
    named = [warning.split("'")[1] for warning in data.warnings]
    assert named == ["Unnamed: 0", "seen", "notes", "name"]
    (remedy,) = offered(data.warnings[-1], r"categories=\[.*\]")
    assert list(load(table, **remedy).X.name) == names


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        (np.arange(200) * 7, "looks like an id"),
        (RNG.permutation(200), "looks like an id"),
        ([0, 1] * 100, "gives the label away"),
        (["meow", "woof"] * 99 + ["woof"] * 2, "gives the label away"),
        ([f"town {i // 4}" for i in range(200)], "50 categories"),
        (["male", "Male", "female", "female"] * 50, "'male', 'Male'"),
    ],
)
def test_a_suspect_column_is_kept_with_a_warning(load, values, warning):
    table = pd.concat([CLEAN] * 5).assign(extra=values)
    data = load(table)
    assert "extra" in data.X and len(data.warnings) == 1 and warning in data.warnings[0]
    assert load(table, ignore="extra").warnings == []


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (TEXT.replace("mass", "kind"), {}, "Two columns are named 'kind'"),
        (TEXT, {"label": "knid"}, "Did you mean 'kind'"),
        (TEXT, {"label": "mass"}, "If the column is a measurement"),
        (TEXT, {"relabel": {"cow": "cat"}}, "relabel names 'cow'"),
        (TEXT, {"groups": "island"}, "2 groups, too few for 5 folds"),
        (TEXT, {"groups": "kind", "folds": 2}, "occurs in only one group"),
        (changed("mass", [""]), {"groups": "mass"}, "Row 2 has no group"),
        (CLEAN.assign(kind="cat"), {}, "at least two classes"),
        (CLEAN[["kind"]], {}, "No feature is left"),
        (CLEAN[:0], {}, "no rows"),
        ("", {}, "no rows"),
    ],
    ids=range(11),
)
def test_a_refusal_names_its_cause(load, content, options, message):
    assert message in refusal(load, content, **options)


def test_messages_stay_short_on_a_wide_table(load):
    wide = pd.DataFrame("1,5", range(10), range(100)).assign(kind=CLEAN.kind)
    assert "96 more" in refusal(load, wide)
    assert "…" in refusal(load, wide, "species")


def test_a_workbook(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "mine.xlsx") as writer:
        pd.DataFrame({"Read me": ["Hello"]}).to_excel(writer, sheet_name="About", index=False)
        CLEAN.to_excel(writer, sheet_name="Birds", index=False, startrow=2, startcol=1)
    assert "set sheet to one of 'About', 'Birds'" in refusal(load_table, path, "kind")
    assert_clean(load_table(path, "kind", sheet="Birds", decimal=","))
    assert "no sheet 'Cats'" in refusal(load_table, path, "kind", sheet="Cats")
    path.write_text(TEXT, encoding="utf-8")
    assert "does not open as a workbook" in refusal(load_table, path, "kind")


def test_new_rows_in_another_order_with_gaps_and_strangers(load, tmp_path, capsys):
    data, new = load(TEXT), tmp_path / "new.csv"
    new.write_text("ISLAND,tag,mass,Bill Length\nîle,007,NA,40\nMars,,900,\n", encoding="utf-8")
    rows = data.read_new(new)
    assert list(rows) == ["island", "tag", "mass", "bill length"]
    assert (list(rows.island), list(rows.tag)) == (["Île", "Mars"], ["007", ""])
    assert re.search("features: 2.*never saw.*'Mars'", capsys.readouterr().out, re.DOTALL)
    prepared = fit_model(KNN(), data.X, data.y)[0].transform(rows[data.X.columns])
    assert prepared[:, 2:].tolist() == [[1, 0], [0, 0]]


def test_new_rows_in_which_whole_columns_are_empty(load, tmp_path):
    data, new = load(TEXT), tmp_path / "new.csv"
    new.write_text("island,mass,bill length\n,,40\n", encoding="utf-8")
    assert fit_model(KNN(), data.X, data.y).predict(data.read_new(new)).shape == (1,)


def test_a_new_file_has_options_and_messages_of_its_own(load, tmp_path):
    data, new = load("Title\n" + TEXT, skiprows=1), tmp_path / "new.csv"
    new.write_text(TEXT, encoding="utf-8")
    assert re.search("no column 'mass'.*new_options", refusal(data.read_new, new), re.DOTALL)
    assert_frame_equal(data.read_new(new, skiprows=0)[data.X.columns], data.X)
